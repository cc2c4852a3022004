"""The Win32 clipboard. Qt tells us of changes, but its reads would block the UI thread."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from app.platform.board import PATIENCE_SECONDS, Offer
from app.platform.errors import ClipChangedError, TooLargeError, UnreachableError
from app.platform.windows.api import gdi32, kernel32, message_window, user32
from app.platform.windows.formats import DIALECT, METAFILE, OUR_MARKS, UNICODE_TEXT

_GMEM_MOVEABLE = 2
# Programs often copy in several steps, and a step fails while we have the clipboard open.
_SETTLE_MILLISECONDS = 30
_WRITE_PATIENCE_SECONDS = 0.25  # spent on the UI thread
# Handles that mean nothing once their owner has let go. Windows remakes the bitmap, the palette
# and the old metafile from the formats that we do keep.
_HANDLES = {f"#{number}" for number in (2, 3, 9, 0x80, 0x82, 0x83, 0x8E, *range(0x200, 0x400))}
_OLE_BOOKKEEPING = {"DataObject", "Ole Private Data", "Wine Marshalled DataObject"}
# An owner that dies before it renders its text leaves the text's locale behind.
_REMAINS = {"#16", *_OLE_BOOKKEEPING}


class WindowsBoard:
    dialect = DIALECT
    why_not_watching = None

    def __init__(self) -> None:
        self._on_change: Callable[[], None] | None = None
        self._turn = threading.Lock()  # Windows would let our threads all open it at once
        self._window = message_window()
        self._settled = QTimer(singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._settled.timeout.connect(self._changed)
        QGuiApplication.clipboard().dataChanged.connect(self._settled.start)

    def serial(self) -> int:
        return int(user32.GetClipboardSequenceNumber())

    def notify(self, on_change: Callable[[], None] | None) -> None:
        self._on_change = on_change

    @contextmanager
    def offer(self) -> Iterator[Offer]:
        with self._opened(PATIENCE_SECONDS):
            yield _OpenClipboard()

    def put(self, formats: Mapping[str, bytes]) -> int:
        before = self.serial()
        with self._opened(_WRITE_PATIENCE_SECONDS):
            if self.serial() != before:  # the program that we waited for was copying
                raise ClipChangedError
            if not user32.EmptyClipboard():
                raise UnreachableError
            for name, data in {**OUR_MARKS, **formats, **OUR_MARKS}.items():  # marks go first
                _set(name, data)
        return self.serial()

    def close(self) -> None:
        QGuiApplication.clipboard().dataChanged.disconnect(self._settled.start)
        self._settled.stop()
        user32.DestroyWindow(self._window)

    def _changed(self) -> None:
        if self._on_change:
            self._on_change()

    @contextmanager
    def _opened(self, patience: float) -> Iterator[None]:
        deadline = time.monotonic() + patience
        if not self._turn.acquire(timeout=patience):
            raise UnreachableError
        try:
            while not user32.OpenClipboard(self._window):
                if time.monotonic() > deadline:
                    raise UnreachableError
                time.sleep(0.01)
            try:
                yield
            finally:
                user32.CloseClipboard()
        finally:
            self._turn.release()


class _OpenClipboard:
    def __init__(self) -> None:
        self.names: dict[str, int] = {}
        number, buffer = 0, ctypes.create_unicode_buffer(256)
        while number := user32.EnumClipboardFormats(number):
            is_named = user32.GetClipboardFormatNameW(number, buffer, len(buffer))
            self.names[buffer.value if is_named else f"#{number}"] = number
        if self.names.keys() <= _REMAINS:
            self.names.clear()

    def get(self, name: str, limit: int) -> bytes | None:
        if name in _HANDLES or name in _OLE_BOOKKEEPING:
            return None
        if not (handle := user32.GetClipboardData(self.names[name])):
            return None
        if name == METAFILE:
            return _metafile_bytes(handle, limit)
        if (size := kernel32.GlobalSize(handle)) > limit:
            raise TooLargeError
        if not (address := kernel32.GlobalLock(handle)):
            return None
        data = ctypes.string_at(address, size)
        kernel32.GlobalUnlock(handle)
        return _up_to_terminator(data) if name == UNICODE_TEXT else data


def _up_to_terminator(data: bytes) -> bytes:
    """The block may be longer than its text, and is then filled with leftovers."""
    text = data[: len(data) // 2 * 2].decode("utf-16-le", "surrogatepass").partition("\0")[0]
    return (text + "\0").encode("utf-16-le", "surrogatepass")


def _metafile_bytes(handle: int, limit: int) -> bytes:
    if (size := gdi32.GetEnhMetaFileBits(handle, 0, None)) > limit:
        raise TooLargeError
    buffer = ctypes.create_string_buffer(size)
    gdi32.GetEnhMetaFileBits(handle, size, buffer)
    return buffer.raw


def _set(name: str, data: bytes) -> None:
    is_standard = name.startswith("#") and name[1:].isdecimal()
    number = int(name[1:]) if is_standard else user32.RegisterClipboardFormatW(name)
    handle = gdi32.SetEnhMetaFileBits(len(data), data) if name == METAFILE else _global(data)
    if not handle or not user32.SetClipboardData(number, handle):
        if name != METAFILE:
            kernel32.GlobalFree(handle)
        raise UnreachableError


def _global(data: bytes) -> int | None:
    handle: int | None = kernel32.GlobalAlloc(_GMEM_MOVEABLE, len(data))
    if address := kernel32.GlobalLock(handle):
        ctypes.memmove(address, data, len(data))
        kernel32.GlobalUnlock(handle)
    return handle
