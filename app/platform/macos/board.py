"""The general pasteboard. It sends no notifications, so its change count is polled."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from AppKit import NSAutoreleasePool, NSData, NSPasteboard, NSPasteboardContentsCurrentHostOnly
from PySide6.QtCore import QTimer

from app.platform.board import Dialect, Offer
from app.platform.errors import TooLargeError, UnreachableError

_POLL_MILLISECONDS = 250
_TEXT = "public.utf8-plain-text"
_CONCEALED = frozenset({"org.nspasteboard.ConcealedType", "org.nspasteboard.TransientType"})
_ASK, _ALWAYS_DENY = 1, 3  # NSPasteboardAccessBehavior, from macOS 15.4


class MacBoard:
    dialect = Dialect(
        text={_TEXT: "utf-8"},
        html="public.html",
        is_concealed=lambda offer: not _CONCEALED.isdisjoint(offer.names),
        holds_files=lambda offer: "public.file-url" in offer.names,
        formats_for=lambda text: {_TEXT: text.encode(errors="replace")},
    )

    def __init__(self) -> None:
        self._pasteboard = NSPasteboard.generalPasteboard()
        self._on_change: Callable[[], None] | None = None
        self._timer = QTimer(interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)

    @property
    def why_not_watching(self) -> str | None:
        can_ask = self._pasteboard.respondsToSelector_("accessBehavior")
        if can_ask and self._pasteboard.accessBehavior() in (_ASK, _ALWAYS_DENY):
            return (
                "macOS does not let ChatGuard read what you copy. "
                "Allow it to paste from other apps under Privacy & Security in System Settings."
            )
        return None

    def serial(self) -> int:
        return int(self._pasteboard.changeCount())

    def notify(self, on_change: Callable[[], None] | None) -> None:
        self._on_change = on_change
        if on_change:
            self._timer.start()
        else:
            self._timer.stop()

    @contextmanager
    def offer(self) -> Iterator[Offer]:
        pool = NSAutoreleasePool.alloc().init()  # a worker thread has none of its own
        try:
            yield _Contents(self._pasteboard)
        finally:
            del pool

    def put(self, formats: Mapping[str, bytes]) -> int:
        board = self._pasteboard
        serial = board.prepareForNewContentsWithOptions_(NSPasteboardContentsCurrentHostOnly)
        board.addTypes_owner_(list(formats), None)
        for name, data in formats.items():
            if not board.setData_forType_(NSData.dataWithBytes_length_(data, len(data)), name):
                raise UnreachableError
        return int(serial)

    def close(self) -> None:
        self._timer.stop()

    def _poll(self) -> None:
        # The count changes when a program clears the pasteboard, before it has added its types.
        if self._on_change and self.why_not_watching is None and self._pasteboard.types():
            self._on_change()


class _Contents:
    def __init__(self, pasteboard: Any) -> None:
        self._pasteboard = pasteboard
        self.names = [str(name) for name in pasteboard.types() or ()]

    def get(self, name: str, limit: int) -> bytes | None:
        data = self._pasteboard.dataForType_(name)
        if data is not None and data.length() > limit:
            raise TooLargeError
        return None if data is None else bytes(data)
