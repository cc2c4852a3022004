"""The parts of one desktop, put together."""

from collections.abc import Callable
from dataclasses import dataclass

from app.platform.clipboard import SystemClipboard
from app.platform.desktop import Autostart, Hotkeys, ReviewShortcut


@dataclass(frozen=True)
class Adapter:
    """Implements `Desktop`."""

    name: str
    clipboard: SystemClipboard
    hotkeys: Hotkeys
    autostart: Autostart
    review_shortcut: ReviewShortcut | None = None
    keep_focus_from: Callable[[str], None] = lambda title: None

    def close(self) -> None:
        self.hotkeys.register([], lambda hotkey, reason: None)
        self.clipboard.close()
