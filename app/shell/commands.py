"""The commands of the tray's menu. The window has the same, as some desktops have no tray."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from PySide6.QtCore import QCoreApplication, QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from app.clips.responder import Responder
from app.services import Services
from app.shell.window import Tab, Window
from guard.settings import ALLOW_PAUSE, MANAGED


class Commands(QObject):
    def __init__(self, services: Services, window: Window, responder: Responder) -> None:
        super().__init__(window)
        self._preferences, self._clips = services.preferences, services.clips
        self._window, self._responder = window, responder
        pause = self._preferences.pause
        self.review = self._action("&Review the clipboard", self._review)
        self.mask = self._action("&Mask the clipboard", self._mask)
        self.undo = self._action("U&ndo masking the clipboard", responder.undo)
        self.undo.setVisible(False)
        responder.undoable.connect(self.undo.setVisible)
        self.restore = self._action("Res&tore a reply…", self._restore, "Ctrl+R")
        self.check_file = self._action("Check a &file…", window.choose_file, "Ctrl+O")
        self.pause_hour = self._action("Pause for an &hour", partial(pause, timedelta(hours=1)))
        self.pause = self._action("", partial(pause, None))
        self.resume = self._action("Res&ume watching", self._preferences.resume)
        self.settings = self._action("&Settings", self._open_settings, "Ctrl+,")
        self.quit = self._action("&Quit ChatGuard", QCoreApplication.exit, "Ctrl+Q")
        self._preferences.changed.connect(self._refresh)
        self._refresh()

    def fill(self, menu: QMenu) -> None:
        for group in (
            (self.review, self.mask, self.undo, self.restore, self.check_file),
            (self.pause_hour, self.pause, self.resume),
            (self.settings, self.quit),
        ):
            menu.addSeparator()
            menu.addActions(group)

    def _action(self, words: str, run: Callable[[], object], keys: str = "") -> QAction:
        action = QAction(words, self)
        action.setShortcut(QKeySequence(keys))
        action.triggered.connect(lambda: run())
        self._window.addAction(action)
        return action

    def _when_readable(self, read: Callable[[], None]) -> None:
        """Where the clipboard cannot be watched, only the window with the focus may read it."""
        if self._clips.clipboard.why_not_watching:
            self._window.present(read)
        else:
            read()

    def _review(self) -> None:
        self._when_readable(partial(self._clips.read, self._window.review_clip))

    def _mask(self) -> None:
        self._when_readable(self._responder.mask_clipboard)

    def _restore(self) -> None:
        self._window.present()
        self._when_readable(self._window.compose.open_restore)

    def _open_settings(self) -> None:
        self._window.open_tab(Tab.SETTINGS)
        self._window.present()

    def _refresh(self) -> None:
        settings, paused = self._preferences.settings, self._preferences.paused
        watching = not paused and not self._clips.clipboard.why_not_watching
        forbidden = not settings[ALLOW_PAUSE] and settings.is_locked(ALLOW_PAUSE)
        self.pause_hour.setVisible(watching and settings[ALLOW_PAUSE])
        self.pause.setVisible(watching and (settings[ALLOW_PAUSE] or forbidden))
        self.pause.setEnabled(settings[ALLOW_PAUSE])
        self.pause.setText(f"Pausing is {MANAGED}" if forbidden else "&Pause until resumed")
        self.resume.setVisible(paused)
