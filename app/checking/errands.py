"""Calls that may block for long, such as to the keyring, run in order on a thread of their own."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from guard.errors import describe

T = TypeVar("T")


class Errands(QObject):
    _answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._queue: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        # A daemon, so that an unanswered keyring prompt cannot keep the app from quitting.
        threading.Thread(target=self._serve, name="errands", daemon=True).start()

    def run(
        self, call: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object]
    ) -> None:
        """Exactly one of `done` and `failed` is called, on the UI thread."""

        def errand() -> None:
            try:
                answer = partial(done, call())
            except Exception as error:
                answer = partial(failed, describe(error))
            with suppress(RuntimeError):  # the app has ended meanwhile
                self._answered.emit(answer)

        self._queue.put(errand)

    def _serve(self) -> None:
        while True:
            self._queue.get()()

    def _deliver(self, answer: Callable[[], object]) -> None:
        answer()
