"""The way back from a worker thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

T = TypeVar("T")


class UiThread(QObject):
    """Runs calls on the thread that made it, until it is closed."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._closed = False
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)

    def post(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # Qt has been torn down: the program is ending
            self._posted.emit(call)

    def after(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do `work` on a thread that cannot hold up quitting, and `then` here."""

        def run() -> None:
            result = work()
            self.post(lambda: then(result))

        threading.Thread(target=run, daemon=True).start()

    def ask(self, call: Callable[[], T], timeout: float) -> T:
        """For a worker thread: wait for the result of `call`, or raise TimeoutError."""
        answer: Future[T] = Future()
        self.post(lambda: answer.set_result(call()))
        return answer.result(timeout)

    def close(self) -> None:
        self._closed = True

    @Slot(object)
    def _run(self, call: Callable[[], None]) -> None:
        if not self._closed:
            call()
