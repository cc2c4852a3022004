"""What `chatguard doctor` says about the desktop."""

import os
import sys
from contextlib import closing

from app.platform.factory import create_desktop

_LABELS = ("Clipboard", "Tray", "Hotkeys")


def describe_desktop() -> list[tuple[str, str, bool]]:
    """(label, text, ok) for the clipboard, the tray and hotkeys. It reads no clip."""
    try:
        from PySide6.QtWidgets import QSystemTrayIcon

        has_display = _start_qt()
    except ImportError as error:
        return [(label, f"Qt could not be loaded: {error}", False) for label in _LABELS]
    if not has_display:
        return [(label, "Qt could not open a display.", False) for label in _LABELS]
    with closing(create_desktop()) as desktop:
        no_tray = "None found, so ChatGuard opens its window instead."
        faults = (
            desktop.clipboard.why_not_watching,
            None if QSystemTrayIcon.isSystemTrayAvailable() else no_tray,
            desktop.hotkeys.why_unavailable(),
        )
        fine = (f"Can be watched in the background ({desktop.name}).", "Available.", "Available.")
    return [
        (label, fault or text, fault is None)
        for label, fault, text in zip(_LABELS, faults, fine, strict=True)
    ]


def _start_qt() -> bool:
    from PySide6.QtCore import qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    if QApplication.instance() is None:
        linux = "wayland;xcb" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
        usual = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform, linux)
        # Qt aborts the process when no platform loads; offscreen always does.
        platforms = f"{os.environ.get('QT_QPA_PLATFORM') or usual};offscreen"
        previous = qInstallMessageHandler(lambda *message: None)
        QApplication(["chatguard", "-platform", platforms])
        qInstallMessageHandler(previous)
    return QApplication.platformName() != "offscreen"
