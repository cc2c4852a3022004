"""`chatguard` with no command: start the app, or raise the one that is running."""

import argparse
import os
import signal
import sys

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from app.checking.failures import keep_messages_out_of_tracebacks
from app.look.theme import follow_system
from app.shell.instance import Instance, Wish
from guard.errors import GuardError

# The UI thread waits this long for Python's lock after each call into Qt, while the engine runs.
_SWITCH_SECONDS = 0.0005
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def run(options: argparse.Namespace) -> int:
    return launch(Wish.TRAY if options.tray else Wish.WINDOW)


def launch(wish: Wish) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise GuardError("there is no display to open the app on; try chatguard --help")
    keep_messages_out_of_tracebacks()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler waits for Qt's loop to return
    qt = QApplication(["chatguard"])
    instance = Instance()
    if not instance.claim_or_pass_on(wish):
        return 0
    # A second launch, such as a hotkey's, is over before these slower imports.
    from app.application import Application
    from app.platform import create_desktop
    from guard.settings import Settings

    prepare(qt)
    application = Application(create_desktop(), Settings())
    instance.wished.connect(application.grant)
    try:
        QTimer.singleShot(0, lambda: application.start(wish))
        return qt.exec()
    finally:
        instance.release()
        application.stop()


def prepare(qt: QApplication) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    qt.setApplicationName("ChatGuard")
    qt.setDesktopFileName("chatguard")
    qt.setQuitOnLastWindowClosed(False)
    follow_system(qt)
