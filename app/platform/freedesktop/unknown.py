"""A session that is neither X11 nor Wayland, such as Qt's offscreen platform."""

from app.platform.adapter import Adapter
from app.platform.clipboard import SystemClipboard
from app.platform.freedesktop.autostart import XdgAutostart
from app.platform.freedesktop.focused import FocusedBoard
from app.platform.keys import NoHotkeys

_REASON = "No X11 or Wayland display was found."


def create() -> Adapter:
    clipboard = SystemClipboard(FocusedBoard(_REASON))
    return Adapter("No display", clipboard, NoHotkeys(_REASON), XdgAutostart())
