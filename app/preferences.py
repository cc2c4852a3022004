"""The settings as the UI uses them: changes are signalled, and the keyring never blocks it."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from app.checking.errands import Errands
from guard.errors import GuardError
from guard.settings import Setting, Settings

T = TypeVar("T")

_PAUSE_POLL_MS = 20_000  # one long timer would stand still while the computer sleeps


class Preferences(QObject):
    changed = Signal()
    refused = Signal(str)
    forgotten = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.settings = settings
        self._keyring = Errands(self)
        self._pause_poll = QTimer(self, interval=_PAUSE_POLL_MS)
        self._pause_poll.timeout.connect(self._notice_end_of_pause)
        if self.paused:
            self._pause_poll.start()

    @property
    def paused(self) -> bool:
        return self.settings.paused_until is not None

    def set(self, setting: Setting[T], value: T) -> None:
        self._save(partial(self.settings.set, setting, value))

    def pause(self, duration: timedelta | None) -> None:
        self._save(partial(self.settings.state.pause, duration))
        self._pause_poll.start()

    def resume(self) -> None:
        self._save(self.settings.state.resume)

    def finish_first_run(self) -> None:
        self._save(self.settings.state.finish_first_run)

    def load_terms(self) -> None:
        self.with_keyring(self.settings.load_terms)

    def forget_everything(self, done: Callable[[], object]) -> None:
        self.forgotten.emit()
        self.with_keyring(self.settings.forget_everything, done)

    def with_keyring(
        self, change: Callable[[], None], done: Callable[[], object] = lambda: None
    ) -> None:
        def succeeded(_: None) -> None:
            self.changed.emit()
            done()

        def failed(reason: str) -> None:
            self.changed.emit()
            self.refused.emit(reason)

        self._keyring.run(change, succeeded, failed)

    def _save(self, change: Callable[[], None]) -> None:
        try:
            change()
        except GuardError as error:
            self.refused.emit(str(error))
        self.changed.emit()

    def _notice_end_of_pause(self) -> None:
        if not self.paused:
            self._pause_poll.stop()
            self.changed.emit()
