"""RegisterEventHotKey, which needs no Accessibility permission."""

from collections.abc import Callable

from quickmachotkey import constants, mask, quickHotKey

from app.platform.errors import DesktopError
from app.platform.keys import Chord, Release

# On macOS, Qt's Ctrl is the Command key and its Meta is the Control key.
_MODIFIERS = {
    "Ctrl": constants.cmdKey,
    "Meta": constants.controlKey,
    "Alt": constants.optionKey,
    "Shift": constants.shiftKey,
}


def grab(chord: Chord, on_press: Callable[[], None]) -> Release:
    if not {"Ctrl", "Meta"} & set(chord.modifiers):
        raise DesktopError("On macOS a hotkey needs the Command or the Control key.")
    name = f"kVK_ANSI_{chord.key}" if len(chord.key) == 1 else f"kVK_{chord.key}"
    modifiers = mask(*(_MODIFIERS[modifier] for modifier in chord.modifiers))
    register = quickHotKey(virtualKey=getattr(constants, name), modifierMask=modifiers)
    # The library sets attributes on its handler, which a bound method would not allow.
    release: Release = register(lambda: on_press()).unregister
    return release
