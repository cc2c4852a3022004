"""Wayland: data-control where the compositor has it, and the portal for hotkeys."""

import os

from app.platform.adapter import Adapter
from app.platform.board import Board
from app.platform.clipboard import SystemClipboard
from app.platform.freedesktop.autostart import XdgAutostart
from app.platform.freedesktop.focused import FocusedBoard
from app.platform.wayland.board import MANAGERS, DataControlBoard
from app.platform.wayland.gnome import GnomeShortcut
from app.platform.wayland.portal import PortalHotkeys
from app.platform.wayland.sway import keep_focus_from
from app.platform.wayland.wire import Wire

_FOCUS_ONLY = (
    "This desktop does not let programs watch the clipboard, "
    "so ChatGuard checks it only when you open its window."
)


def create() -> Adapter:
    """Raises OSError if no compositor answers."""
    is_gnome = "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")
    shortcut = GnomeShortcut() if is_gnome else None
    clipboard = SystemClipboard(_board())
    return Adapter("Wayland", clipboard, PortalHotkeys(), XdgAutostart(), shortcut, keep_focus_from)


def _board() -> Board:
    wire = Wire()
    manager = next((name for name in MANAGERS if name in wire.globals), None)
    if manager and "wl_seat" in wire.globals:
        return DataControlBoard(wire, manager)
    wire.close()
    return FocusedBoard(_FOCUS_ONLY)
