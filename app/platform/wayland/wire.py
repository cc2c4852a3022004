"""As much of the Wayland wire format as data-control needs.

Qt speaks only the older data-control protocol and reads on the UI thread; wl-copy offers one
format at a time and keeps it in a temporary file.
"""

import os
import socket
import struct
import threading
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from app.platform.board import PATIENCE_SECONDS

_HEADER = struct.Struct("=II")  # object; size << 16 | opcode
_WORD = struct.Struct("=I")
_DISPLAY = 1
_SYNC, _GET_REGISTRY, _DELETE_ID = 0, 1, 1  # wl_display
_BIND, _GLOBAL = 0, 0  # wl_registry
_MAX_FDS = 28  # the most that libwayland sends at once


class Event:
    """Its arguments are taken in order."""

    def __init__(self, opcode: int, body: bytes) -> None:
        self.opcode = opcode
        self._body = body

    def number(self) -> int:
        (value,), self._body = _WORD.unpack_from(self._body), self._body[4:]
        return int(value)

    def string(self) -> str:
        size = self.number()
        value, self._body = self._body[:size], self._body[size + -size % 4 :]
        return value[:-1].decode(errors="surrogateescape")


class Wire:
    """One connection. Any thread may `send`; the rest is for the UI thread. Raises OSError."""

    def __init__(self) -> None:
        self.globals: dict[str, int] = {}
        self.handlers: dict[int, Callable[[Event], None]] = {_DISPLAY: self._on_display}
        self.fds: deque[int] = deque()
        self.lock = threading.RLock()
        self._unread = b""
        self._last_id = _DISPLAY
        self._free_ids: list[int] = []
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.settimeout(PATIENCE_SECONDS)
        name = os.environ.get("WAYLAND_DISPLAY", "wayland-0")
        try:
            self._socket.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
            self._registry = self.new(self._on_registry)
            self.send(_DISPLAY, _GET_REGISTRY, self._registry)
            self.roundtrip()
        except OSError:
            self.close()
            raise

    def fileno(self) -> int:
        return self._socket.fileno()

    def new(self, handler: Callable[[Event], None] = lambda event: None) -> int:
        if not self._free_ids:
            self._last_id += 1
            self._free_ids.append(self._last_id)
        identifier = self._free_ids.pop()
        self.handlers[identifier] = handler
        return identifier

    def bind(self, interface: str) -> int:
        identifier = self.new()
        self.send(self._registry, _BIND, self.globals[interface], interface, 1, identifier)
        return identifier

    def send(self, to: int, opcode: int, *arguments: int | str, fds: Sequence[int] = ()) -> None:
        body = b"".join(map(_packed, arguments))
        message = _HEADER.pack(to, (_HEADER.size + len(body)) << 16 | opcode) + body
        with self.lock:
            socket.send_fds(self._socket, [message], fds)

    def roundtrip(self) -> None:
        """Handle every event that the compositor has for us so far."""
        done: list[Event] = []
        self.send(_DISPLAY, _SYNC, self.new(done.append))
        while not done:
            self._receive()

    def close(self) -> None:
        with self.lock:
            self._socket.close()

    def _receive(self) -> None:
        data, fds, _, _ = socket.recv_fds(self._socket, 65536, _MAX_FDS)
        if not data:
            raise ConnectionResetError
        self.fds.extend(fds)
        self._unread += data
        while len(self._unread) >= _HEADER.size:
            sender, word = _HEADER.unpack_from(self._unread)
            size, opcode = divmod(word, 1 << 16)
            if len(self._unread) < size:
                return
            body, self._unread = self._unread[_HEADER.size : size], self._unread[size:]
            if handler := self.handlers.get(sender):
                handler(Event(opcode, body))

    def _on_display(self, event: Event) -> None:
        if event.opcode == _DELETE_ID:
            self._free_ids.append(identifier := event.number())
            del self.handlers[identifier]

    def _on_registry(self, event: Event) -> None:
        if event.opcode == _GLOBAL:
            name = event.number()
            self.globals.setdefault(event.string(), name)


def _packed(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return _WORD.pack(argument)
    data = argument.encode(errors="surrogateescape") + b"\0"
    return _WORD.pack(len(data)) + data + bytes(-len(data) % 4)
