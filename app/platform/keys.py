"""Reads Qt's portable text for a key combination, and registers it with a system's grab."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from string import ascii_uppercase, digits

from PySide6.QtGui import QKeySequence

from app.platform.desktop import Hotkey
from app.platform.errors import DesktopError

FUNCTION_KEYS = tuple(f"F{number}" for number in range(1, 13))
_KEYS = frozenset((*ascii_uppercase, *digits, *FUNCTION_KEYS, "Space"))
_MODIFIERS = frozenset(("Ctrl", "Alt", "Shift", "Meta"))


@dataclass(frozen=True)
class Chord:
    """Modifiers and one key, by Qt's names."""

    modifiers: tuple[str, ...]
    key: str

    @classmethod
    def parse(cls, keys: str) -> "Chord":
        *modifiers, key = QKeySequence(keys).toString().split("+")
        if key not in _KEYS or not _MODIFIERS.issuperset(modifiers):
            raise DesktopError("A hotkey is one combination with a letter, digit, F1-F12 or Space.")
        if key not in FUNCTION_KEYS and not set(modifiers) - {"Shift"}:
            raise DesktopError("A hotkey needs Ctrl, Alt or Meta, or it would take over typing.")
        return cls(tuple(modifiers), key)

    @property
    def keysym_name(self) -> str:
        return self.key if self.key in FUNCTION_KEYS else self.key.lower()

    def __str__(self) -> str:
        return "+".join((*self.modifiers, self.key))


class TakenError(DesktopError):
    def __init__(self, chord: Chord) -> None:
        super().__init__(f"{chord} is already in use. Choose other keys.")


Release = Callable[[], object]


class GrabbedHotkeys:
    """Implements `Hotkeys` where the system grants or refuses each combination at once."""

    def __init__(self, grab: Callable[[Chord, Callable[[], None]], Release]) -> None:
        self._grab = grab
        self._held = ExitStack()

    def why_unavailable(self) -> str | None:
        return None

    def register(
        self, hotkeys: Sequence[Hotkey], on_failure: Callable[[Hotkey, str], None]
    ) -> None:
        self._held.close()
        for hotkey, chord in usable(hotkeys, on_failure):
            try:
                self._held.callback(self._grab(chord, hotkey.on_press))
            except DesktopError as error:
                on_failure(hotkey, str(error))


@dataclass(frozen=True)
class NoHotkeys:
    """Implements `Hotkeys` where there are none."""

    reason: str

    def why_unavailable(self) -> str | None:
        return self.reason

    def register(
        self, hotkeys: Sequence[Hotkey], on_failure: Callable[[Hotkey, str], None]
    ) -> None:
        for hotkey, _ in usable(hotkeys, on_failure):
            on_failure(hotkey, self.reason)


def usable(
    hotkeys: Sequence[Hotkey], on_failure: Callable[[Hotkey, str], None]
) -> list[tuple[Hotkey, Chord]]:
    """Parse each hotkey. Empty keys switch one off; bad or repeated keys are failures."""
    chords: dict[Chord, Hotkey] = {}
    for hotkey in hotkeys:
        if not hotkey.keys:
            continue
        try:
            chord = Chord.parse(hotkey.keys)
            if chord in chords:
                raise TakenError(chord)
            chords[chord] = hotkey
        except DesktopError as error:
            on_failure(hotkey, str(error))
    return [(hotkey, chord) for chord, hotkey in chords.items()]
