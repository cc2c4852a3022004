"""X11: XFixes for watching, selections for reading, and key grabs for hotkeys."""

from app.platform.adapter import Adapter
from app.platform.clipboard import SystemClipboard
from app.platform.freedesktop.autostart import XdgAutostart
from app.platform.keys import GrabbedHotkeys
from app.platform.x11.board import X11Board
from app.platform.x11.hotkeys import grab


def create() -> Adapter:
    return Adapter("X11", SystemClipboard(X11Board()), GrabbedHotkeys(grab), XdgAutostart())
