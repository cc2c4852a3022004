"""The tray icon, which shows how the clipboard stands."""

from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from app.clips.watch import ClipWatch
from app.look.theme import icon
from app.shell.commands import Commands
from app.shell.window import Window


class Tray(QSystemTrayIcon):
    def __init__(self, clips: ClipWatch, window: Window, commands: Commands) -> None:
        super().__init__(window)
        self._clips, self._window = clips, window
        self.icon_name = ""
        menu = QMenu(window)
        self._status = menu.addAction("")
        self._status.setEnabled(False)
        menu.setDefaultAction(menu.addAction("&Open ChatGuard", lambda: window.present()))
        commands.fill(menu)
        self.setContextMenu(menu)
        self.activated.connect(self._open)
        clips.changed.connect(self._refresh)
        self._refresh()

    def _open(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._window.present()

    def _refresh(self) -> None:
        if self.icon_name != self._clips.icon_name:
            self.icon_name = self._clips.icon_name
            self.setIcon(icon(self.icon_name))
        self._status.setText(self._clips.summary)
        self.setToolTip(f"ChatGuard\n{self._clips.summary}")
