"""A passive grab: the server tells us of this one combination, and of no other key."""

from collections.abc import Callable

from xcffib import xproto

from app.platform.errors import DesktopError
from app.platform.keys import FUNCTION_KEYS, Chord, Release, TakenError
from app.platform.x11.connection import Connection

_MASK = xproto.ModMask
_MODIFIERS = {"Shift": _MASK.Shift, "Ctrl": _MASK.Control, "Alt": _MASK._1, "Meta": _MASK._4}
_CAPS_AND_NUM_LOCK = (0, _MASK.Lock, _MASK._2, _MASK.Lock | _MASK._2)
_KEYSYM_F1 = 0xFFBE


def grab(chord: Chord, on_press: Callable[[], None]) -> Release:
    x = Connection()
    try:
        _grab_key(x, chord)
    except DesktopError:
        x.close()
        raise
    released_at = None

    def dispatch() -> None:
        nonlocal released_at
        pressed = False
        for event in x.events():
            if isinstance(event, xproto.KeyReleaseEvent):
                released_at = event.time
            # A held key repeats as a release and a press with the same time.
            elif isinstance(event, xproto.KeyPressEvent) and event.time != released_at:
                pressed = True
        if pressed:
            on_press()

    def release() -> None:
        # The server may notice a closed connection only after the next grab of these keys.
        x.core.UngrabKey(xproto.Grab.Any, x.root, _MASK.Any)
        x.sync()
        x.close()

    x.when_readable(dispatch)
    return release


def _grab_key(x: Connection, chord: Chord) -> None:
    keycode, mode = _keycode(x, chord), xproto.GrabMode.Async
    modifiers = sum(_MODIFIERS[name] for name in chord.modifiers)
    try:
        for locks in _CAPS_AND_NUM_LOCK:
            x.core.GrabKeyChecked(False, x.root, modifiers | locks, keycode, mode, mode).check()
    except xproto.AccessError:
        raise TakenError(chord) from None


def _keycode(x: Connection, chord: Chord) -> int:
    if chord.key in FUNCTION_KEYS:
        keysym = _KEYSYM_F1 + FUNCTION_KEYS.index(chord.key)
    else:
        keysym = ord(" " if chord.key == "Space" else chord.key.lower())
    first: int = x.setup.min_keycode
    mapping = x.core.GetKeyboardMapping(first, x.setup.max_keycode - first + 1).reply()
    keysyms, width = list(mapping.keysyms), mapping.keysyms_per_keycode
    for column in range(width):  # unshifted keys of the first layout come first
        if keysym in keysyms[column::width]:
            return first + keysyms[column::width].index(keysym)
    raise DesktopError(f"This keyboard layout has no {chord.key} key.")
