"""What the app may ask of a desktop. Every call and every callback is on the UI thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from app.platform.clips import Clip, Snapshot


class Clipboard(Protocol):
    @property
    def why_not_watching(self) -> str | None:
        """A sentence for the user if copies cannot be seen in the background, else None."""

    @property
    def is_receiving(self) -> bool:
        """While watching: something has been copied, and its owner has yet to hand it over."""

    def watch(
        self,
        on_clip: Callable[[Clip], None] | None,
        on_receiving: Callable[[], None] = lambda: None,
    ) -> None:
        """Report each clip copied from now on, but for our own. None stops all reading.

        `on_receiving` is called when a transfer starts, and when one ends with no clip to report.
        """

    def read(self, on_clip: Callable[[Clip], None]) -> None:
        """Report the current clip, our own included, once and later.

        Where watching is impossible, call this when one of our windows has the focus.
        """

    def write(self, text: str, *, replacing: Clip | None = None) -> Clip:
        """Replace every format with `text`, and return the new clip.

        Raises ClipChangedError if `replacing` is no longer the current clip, and DesktopError
        if the clipboard cannot be written.
        """

    def snapshot(self, clip: Clip, on_snapshot: Callable[[Snapshot | None], None]) -> None:
        """Collect every format of `clip`. None means that it is gone or cannot be kept whole."""

    def restore(self, snapshot: Snapshot, *, replacing: Clip | None = None) -> None:
        """Put a snapshot back. Raises as `write` does."""


@dataclass(frozen=True)
class Hotkey:
    name: str  # stays the same between runs: "review"
    description: str  # the desktop may show it: "Review the clipboard"
    keys: str  # Qt's portable text: "Ctrl+Alt+R"
    on_press: Callable[[], None]


class Hotkeys(Protocol):
    def why_unavailable(self) -> str | None:
        """A sentence for the user if this desktop has no global hotkeys, else None."""

    def register(
        self, hotkeys: Sequence[Hotkey], on_failure: Callable[[Hotkey, str], None]
    ) -> None:
        """Make these the only hotkeys. A failure is reported with a sentence, now or later."""


class Autostart(Protocol):
    def is_enabled(self) -> bool: ...

    def set_enabled(self, enabled: bool, arguments: Sequence[str] = ()) -> None:
        """Start `chatguard ARGUMENTS` at login, or stop doing so. Raises DesktopError."""


class ReviewShortcut(Protocol):
    """An entry in the desktop's own keyboard settings that runs `chatguard review`."""

    def is_installed(self) -> bool: ...

    def install(self, keys: str) -> None:
        """Add or change the entry. `keys` is Qt's portable text. Raises DesktopError."""

    def remove(self) -> None: ...


class Desktop(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def clipboard(self) -> Clipboard: ...

    @property
    def hotkeys(self) -> Hotkeys: ...

    @property
    def autostart(self) -> Autostart: ...

    @property
    def review_shortcut(self) -> ReviewShortcut | None:
        """None where we cannot add one; the user can still bind the command by hand."""

    @property
    def keep_focus_from(self) -> Callable[[str], None]:
        """Call with a window's title, for desktops that ignore Qt's flag. Raises DesktopError."""

    def close(self) -> None:
        """Release the hotkeys and the clipboard. No callback comes afterwards."""
