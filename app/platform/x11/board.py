"""The CLIPBOARD selection. Qt serves our writes, but its reads would block the UI thread."""

import select
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any

from PySide6.QtGui import QGuiApplication
from xcffib import xfixes, xproto

from app.platform.board import PATIENCE_SECONDS, Offer
from app.platform.errors import TooLargeError, UnreachableError
from app.platform.freedesktop.formats import DIALECT, put_through_qt
from app.platform.x11.connection import Connection

_MAX_TARGETS_BYTES = 40_000
_SLICE_BYTES = 128 * 1024  # xcffib holds the GIL while it unpacks a reply
# These targets are not content: they describe the selection, act on it or name a resource.
_NOT_CONTENT = frozenset(
    {"TARGETS", "MULTIPLE", "TIMESTAMP", "SAVE_TARGETS", "DELETE", "PIXMAP", "BITMAP"}
    | {"INSERT_PROPERTY", "INSERT_SELECTION"}
)


class X11Board:
    dialect = DIALECT
    why_not_watching = None

    def __init__(self) -> None:
        self._serial = 0
        self._on_change: Callable[[], None] | None = None
        self._x = Connection()
        self._x.clipboard_window()
        self._x.when_readable(self._count_changes)

    def serial(self) -> int:
        self._x.sync()
        self._count_changes()
        return self._serial

    def notify(self, on_change: Callable[[], None] | None) -> None:
        self._on_change = on_change

    @contextmanager
    def offer(self) -> Iterator[Offer]:
        # Each transfer has its own connection, so that a late answer cannot reach the next one.
        with closing(Connection()) as x:
            yield _Selection(x)

    def put(self, formats: Mapping[str, bytes]) -> int:
        before = self.serial()
        put_through_qt(formats)
        if not QGuiApplication.clipboard().ownsClipboard() or self.serial() == before:
            raise UnreachableError
        return before + 1

    def close(self) -> None:
        self._x.close()

    def _count_changes(self) -> None:
        changes = sum(isinstance(event, xfixes.SelectionNotifyEvent) for event in self._x.events())
        self._serial += changes
        if changes and self._on_change:
            self._on_change()


class _Selection:
    """The requestor's side of ICCCM section 2."""

    def __init__(self, x: Connection) -> None:
        self._x = x
        self._deadline = time.monotonic() + PATIENCE_SECONDS
        self._window = x.clipboard_window()
        self._clipboard, self._incr = x.atom("CLIPBOARD"), x.atom("INCR")
        self._property = x.atom("CHATGUARD_TRANSFER")
        owned = x.core.GetSelectionOwner(self._clipboard).reply().owner
        self.names = self._targets() if owned else []

    def get(self, name: str, limit: int) -> bytes | None:
        target = self._x.atom(name)
        self._x.core.ConvertSelection(
            self._window, self._clipboard, target, self._property, xproto.Time.CurrentTime
        )
        if not self._wait_for(lambda e: isinstance(e, xproto.SelectionNotifyEvent)).property:
            return None
        kind, data = self._take_property(limit)
        if kind != self._incr:
            return data if kind else None
        whole = bytearray()
        while True:
            self._wait_for(self._is_next_piece)
            _, piece = self._take_property(limit - len(whole))
            if not piece:
                return bytes(whole)
            whole += piece

    def _targets(self) -> list[str]:
        atoms = self.get("TARGETS", _MAX_TARGETS_BYTES)
        if atoms is None:
            raise UnreachableError
        cookies = [self._x.core.GetAtomName(atom) for atom in memoryview(atoms).cast("I") if atom]
        names = dict.fromkeys(cookie.reply().name.buf().decode("latin-1") for cookie in cookies)
        return [name for name in names if name not in _NOT_CONTENT]

    def _take_property(self, limit: int) -> tuple[int, bytes]:
        data = bytearray()
        while True:
            # The server deletes the property with its last slice, which asks the owner for more.
            reply = self._x.core.GetProperty(
                *(True, self._window, self._property, xproto.GetPropertyType.Any),
                *(len(data) // 4, _SLICE_BYTES // 4),
            ).reply()
            data += reply.value.buf()
            if len(data) + reply.bytes_after > limit:
                raise TooLargeError
            if not reply.bytes_after:
                return reply.type, bytes(data)

    def _is_next_piece(self, event: Any) -> bool:
        is_property = isinstance(event, xproto.PropertyNotifyEvent)
        return is_property and (event.atom, event.state) == (
            self._property,
            xproto.Property.NewValue,
        )

    def _wait_for(self, is_wanted: Callable[[Any], bool]) -> Any:
        while True:
            for event in self._x.events():
                if isinstance(event, xfixes.SelectionNotifyEvent):
                    raise UnreachableError  # the owner died, or another took its place
                if is_wanted(event):
                    return event
            left = self._deadline - time.monotonic()
            if left <= 0 or not select.select([self._x], [], [], left)[0]:
                raise UnreachableError
