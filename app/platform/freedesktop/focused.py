"""Qt's own clipboard, for desktops that show it only to the window with the focus."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QGuiApplication

from app.platform.board import PATIENCE_SECONDS, Offer
from app.platform.errors import DesktopError, TooLargeError, UnreachableError
from app.platform.freedesktop.formats import DIALECT, put_through_qt
from app.platform.threads import UiThread

_CONFIRM_MILLISECONDS = 1000
_FOCUS_WAIT_SECONDS = 1.0  # a new window's focus comes, goes and comes again
_NEEDS_A_CLICK = "This desktop lets ChatGuard copy only after a click or key press in its window."


class FocusedBoard:
    dialect = DIALECT

    def __init__(self, why_not_watching: str) -> None:
        self.why_not_watching = why_not_watching
        self._serial = 0
        self._on_change: Callable[[], None] | None = None
        self._ui = UiThread()
        QGuiApplication.clipboard().dataChanged.connect(self._changed)

    def serial(self) -> int:
        return self._serial

    def notify(self, on_change: Callable[[], None] | None) -> None:
        self._on_change = on_change

    @contextmanager
    def offer(self) -> Iterator[Offer]:
        yield _QtOffer(self._ui)

    def put(self, formats: Mapping[str, bytes]) -> int:
        if QGuiApplication.focusWindow() is None:
            raise DesktopError(_NEEDS_A_CLICK)
        put_through_qt(formats)
        if QGuiApplication.platformName().startswith("wayland"):
            self._confirm_write()
        self._serial += 1
        return self._serial

    def close(self) -> None:
        self._ui.close()
        QGuiApplication.clipboard().dataChanged.disconnect(self._changed)

    def _confirm_write(self) -> None:
        """A compositor announces a write that it takes, and ignores one that follows no input."""
        clipboard, waiting = QGuiApplication.clipboard(), QEventLoop()
        clipboard.dataChanged.connect(waiting.quit)
        QTimer.singleShot(_CONFIRM_MILLISECONDS, waiting, lambda: waiting.exit(1))
        ignored = waiting.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        clipboard.dataChanged.disconnect(waiting.quit)
        if not clipboard.ownsClipboard():
            raise DesktopError(_NEEDS_A_CLICK)
        if ignored:
            clipboard.clear()  # or Qt would go on reading our text back to us
            raise DesktopError(_NEEDS_A_CLICK)

    def _changed(self) -> None:
        if QGuiApplication.clipboard().ownsClipboard():
            return
        self._serial += 1
        if self._on_change:
            self._on_change()


class _QtOffer:
    """QClipboard belongs to the UI thread, so each step is handed back to it."""

    def __init__(self, ui: UiThread) -> None:
        self._ui = ui
        deadline = time.monotonic() + _FOCUS_WAIT_SECONDS
        while (names := ui.ask(_visible_formats, PATIENCE_SECONDS)) is None:
            if time.monotonic() > deadline:
                raise UnreachableError
            time.sleep(0.02)
        self.names = names

    def get(self, name: str, limit: int) -> bytes | None:
        data = self._ui.ask(partial(_data, name), PATIENCE_SECONDS)
        if not data:  # all that Qt says of an owner that hangs
            raise UnreachableError
        if len(data) > limit:
            raise TooLargeError
        return data


def _visible_formats() -> list[str] | None:
    if QGuiApplication.focusWindow() is None:
        return None
    content = QGuiApplication.clipboard().mimeData()
    return content.formats() if content else []


def _data(name: str) -> bytes:
    content = QGuiApplication.clipboard().mimeData()
    return bytes(content.data(name).data()) if content else b""
