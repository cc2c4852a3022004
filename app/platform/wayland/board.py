"""The clipboard through data-control, which needs no focus."""

import os
import select
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress

from PySide6.QtCore import QSocketNotifier

from app.platform.board import PATIENCE_SECONDS, Offer
from app.platform.errors import ClipChangedError, TooLargeError, UnreachableError
from app.platform.freedesktop.formats import DIALECT
from app.platform.wayland.wire import Event, Wire

# The standard protocol is the wlroots one renamed, with the same opcodes.
MANAGERS = ("ext_data_control_manager_v1", "zwlr_data_control_manager_v1")
_CREATE_SOURCE, _GET_DEVICE = 0, 1  # manager requests
_SET_SELECTION = 0  # device request
_DATA_OFFER, _SELECTION, _FINISHED, _PRIMARY_SELECTION = range(4)  # device events
_OFFER, _RECEIVE, _DESTROY = 0, 0, 1  # source and offer requests
_SEND = 0  # source event; the other one is "cancelled"


class DataControlBoard:
    dialect = DIALECT

    def __init__(self, wire: Wire, manager: str) -> None:
        self.why_not_watching: str | None = None
        self._wire = wire
        self._serial = 0
        self._on_change: Callable[[], None] | None = None
        self._selection = self._announced = _Offer(wire, 0)
        self._source = 0
        self._manager, seat = wire.bind(manager), wire.bind("wl_seat")
        self._device = wire.new(self._on_device)
        wire.send(self._manager, _GET_DEVICE, self._device, seat)
        self._notifier = QSocketNotifier(wire.fileno(), QSocketNotifier.Type.Read)
        self._notifier.activated.connect(lambda: self.serial())

    def serial(self) -> int:
        if self.why_not_watching is None:
            try:
                self._wire.roundtrip()
            except TimeoutError:
                self._changed()  # the compositor is busy, so no clip can count as current
            except OSError:
                self._lose_connection()
        return self._serial

    def notify(self, on_change: Callable[[], None] | None) -> None:
        self._on_change = on_change

    def offer(self) -> AbstractContextManager[Offer]:
        return nullcontext(self._selection)

    def put(self, formats: Mapping[str, bytes]) -> int:
        def serve(event: Event) -> None:
            if event.opcode == _SEND:
                job = (self._wire.fds.popleft(), formats.get(event.string(), b""))
                threading.Thread(target=_pour, args=job, daemon=True).start()
                return
            self._wire.send(source, _DESTROY)
            if self._source == source:
                self._source = 0

        source = self._source = self._wire.new(serve)
        try:
            self._wire.send(self._manager, _CREATE_SOURCE, source)
            for name in formats:
                self._wire.send(source, _OFFER, name)
            self._wire.send(self._device, _SET_SELECTION, source)
            self._wire.roundtrip()
        except OSError:
            raise UnreachableError from None
        if self._source != source:
            raise ClipChangedError
        return self._serial

    def close(self) -> None:
        self._notifier.setEnabled(False)
        self._wire.close()

    def _on_device(self, event: Event) -> None:
        if event.opcode == _FINISHED:
            raise ConnectionResetError
        identifier = event.number()
        if event.opcode == _DATA_OFFER:
            self._announced = _Offer(self._wire, identifier)
        elif event.opcode == _SELECTION:
            self._selection.destroy()
            self._selection = self._announced if identifier else _Offer(self._wire, 0)
            self._changed()
        elif event.opcode == _PRIMARY_SELECTION and identifier:
            self._announced.destroy()

    def _lose_connection(self) -> None:
        self.why_not_watching = "The connection to the desktop was lost. Restart ChatGuard."
        self._selection = _Offer(self._wire, 0)
        self._selection.names.extend(DIALECT.text)  # so that reads fail, and do not find it empty
        self.close()
        self._changed()

    def _changed(self) -> None:
        self._serial += 1
        if self._on_change:
            self._on_change()


class _Offer:
    """Identifier 0 stands for no offer, or for one that has been withdrawn."""

    def __init__(self, wire: Wire, identifier: int) -> None:
        self.names: list[str] = []
        self._wire = wire
        self._id = identifier
        if identifier:
            wire.handlers[identifier] = lambda event: self.names.append(event.string())

    def get(self, name: str, limit: int) -> bytes | None:
        read_end, write_end = os.pipe()
        with os.fdopen(read_end, "rb", buffering=0) as pipe:
            with os.fdopen(write_end, "wb"), self._wire.lock:
                if not self._id:
                    raise UnreachableError
                self._wire.send(self._id, _RECEIVE, name, fds=[write_end])
            data, deadline = bytearray(), time.monotonic() + PATIENCE_SECONDS
            while select.select([pipe], [], [], max(0, deadline - time.monotonic()))[0]:
                if not (piece := pipe.read(1 << 16)):
                    return bytes(data) or None
                data += piece
                if len(data) > limit:
                    raise TooLargeError
        raise UnreachableError

    def destroy(self) -> None:
        with self._wire.lock:
            if self._id:
                self._wire.send(self._id, _DESTROY)
                del self._wire.handlers[self._id]
                self._id = 0


def _pour(fd: int, data: bytes) -> None:
    os.set_blocking(fd, True)
    with suppress(OSError), os.fdopen(fd, "wb") as pipe:  # the reader may leave early
        pipe.write(data)
