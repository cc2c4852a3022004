"""Puts the parts together, starts them and stops them."""

from contextlib import suppress

from PySide6.QtCore import QCoreApplication, QObject, QTimer
from PySide6.QtWidgets import QSystemTrayIcon

from app.checking.worker import Lane, Urgency, Worker
from app.clips.popup import Popup
from app.clips.responder import Responder
from app.clips.watch import ClipWatch
from app.look.notice import Offer
from app.masking.names import Originals
from app.platform import Desktop, DesktopError
from app.preferences import Preferences
from app.services import Services
from app.shell.commands import Commands
from app.shell.instance import Wish
from app.shell.integration import Integration
from app.shell.tray import Tray
from app.shell.window import Window
from guard.settings import Settings

TRAY_WAIT_MS = 3000  # at login, the panel may start after the app


class Application(QObject):
    def __init__(self, desktop: Desktop, settings: Settings) -> None:
        super().__init__()
        self._desktop = desktop
        self._told_of_background = False
        preferences, worker = Preferences(settings, self), Worker(self)
        clips = ClipWatch(desktop.clipboard, preferences, Lane(worker, Urgency.OTHER))
        self.services = Services(preferences, worker, Originals(), clips)
        self.popup = Popup()
        self.window = Window(self.services, desktop.hotkeys)
        responder = Responder(self.services, self.popup)
        self.commands = Commands(self.services, self.window, responder)
        self.commands.fill(self.window.menu)
        self.integration = Integration(desktop, preferences, self.window, self.commands)
        self.tray = Tray(clips, self.window, self.commands)
        responder.review_requested.connect(self.window.review_clip)
        preferences.forgotten.connect(self.services.originals.forget)
        preferences.forgotten.connect(worker.forget)
        self.window.closed.connect(self._carry_on_or_quit)

    def start(self, wish: Wish) -> None:
        """The window is painted first, as loading the engine would hold that up."""
        self.tray.show()
        if wish is Wish.WINDOW:
            self.window.present()
            QCoreApplication.processEvents()
        self.services.worker.start()
        with suppress(DesktopError):  # a popup that takes the focus is better than none
            self._desktop.keep_focus_from(self.popup.windowTitle())
        self.services.clips.follow_settings()
        self.integration.follow_settings()
        self.services.preferences.load_terms()
        if wish is Wish.TRAY:
            QTimer.singleShot(TRAY_WAIT_MS, self, self._open_unless_in_tray)
        elif wish is not Wish.WINDOW:
            self.grant(wish)

    def grant(self, wish: Wish) -> None:
        match wish:
            case Wish.WINDOW:
                self.window.present()
            case Wish.REVIEW:
                self.commands.review.trigger()
            case Wish.MASK:
                self.commands.mask.trigger()

    def stop(self) -> None:
        self.tray.hide()
        self.popup.hide()
        self.window.hide()
        self._desktop.close()
        self.services.worker.stop()

    def _open_unless_in_tray(self) -> None:
        if not QSystemTrayIcon.isSystemTrayAvailable():
            self.window.present()

    def _carry_on_or_quit(self) -> None:
        if QSystemTrayIcon.isSystemTrayAvailable():
            return
        if self._desktop.clipboard.why_not_watching:
            self.commands.quit.trigger()
        elif not self._told_of_background:
            self._told_of_background = True
            self.popup.tell(
                "chatguard",
                "ChatGuard is still running",
                "Start it again to open its window.",
                Offer("OK", self.popup.hide),
                Offer("Quit", self.commands.quit.trigger),
            )
