"""Chooses the adapter, and imports no other: each needs libraries of its own system."""

import os
import sys
from contextlib import suppress

from app.platform.desktop import Desktop


def create_desktop() -> Desktop:
    """The adapter for this session. The QApplication must exist."""
    if sys.platform == "win32":
        from app.platform import windows

        return windows.create()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy skips other systems only in this form)
        from app.platform import macos

        return macos.create()
    else:
        return _create_freedesktop()


def _create_freedesktop() -> Desktop:
    from PySide6.QtGui import QGuiApplication

    plugin = QGuiApplication.platformName()
    # Qt may be running through XWayland, whose clipboard misses what Wayland programs copy.
    if plugin.startswith("wayland") or (plugin == "xcb" and os.environ.get("WAYLAND_DISPLAY")):
        from app.platform import wayland

        with suppress(OSError):  # the variable has outlived its compositor
            return wayland.create()
    if plugin == "xcb":
        from app.platform import x11

        return x11.create()
    from app.platform.freedesktop import unknown

    return unknown.create()
