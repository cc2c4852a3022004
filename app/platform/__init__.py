"""The clipboard, global hotkeys and autostart of each desktop, behind one Protocol."""

from app.platform.clips import Clip, Snapshot, Unread
from app.platform.desktop import Autostart, Clipboard, Desktop, Hotkey, Hotkeys, ReviewShortcut
from app.platform.errors import ClipChangedError, DesktopError
from app.platform.factory import create_desktop

__all__ = [
    "Autostart",
    "Clip",
    "ClipChangedError",
    "Clipboard",
    "Desktop",
    "DesktopError",
    "Hotkey",
    "Hotkeys",
    "ReviewShortcut",
    "Snapshot",
    "Unread",
    "create_desktop",
]
