"""One app for each user. A second launch hands its request to the first, and ends."""

import sys
import time
from enum import StrEnum
from functools import partial

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from guard.errors import GuardError

_PATIENCE_SECONDS = 20
_WAIT_MS = 500


class Wish(StrEnum):
    TRAY = "tray"
    WINDOW = "window"
    REVIEW = "review"
    MASK = "mask"


class Instance(QObject):
    wished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        places = QStandardPaths.StandardLocation
        # Both are private to the user: elsewhere than on Linux, the temporary folder is.
        place = places.RuntimeLocation if sys.platform == "linux" else places.TempLocation
        folder = QStandardPaths.writableLocation(place)
        self._address = f"{folder}/chatguard.socket"
        self._lock = QLockFile(f"{folder}/chatguard.lock")
        self._lock.setStaleLockTime(0)  # stale only once its process has gone
        self._has_folder = bool(folder)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def claim_or_pass_on(self, wish: Wish) -> bool:
        """True if this process is to be the app."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._has_folder:
            if self._lock.tryLock(0):
                QLocalServer.removeServer(self._address)  # left by a crash
                self._server.listen(self._address)
                break
            if self._lock.error() != QLockFile.LockError.LockFailedError:
                break  # with nowhere to write, a second app is better than none
            if self._pass_on(wish):
                return False
            if time.monotonic() > deadline:
                raise GuardError("ChatGuard is already running, but does not answer")
            time.sleep(0.05)  # the other is still starting, or just quitting
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _pass_on(self, wish: Wish) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._address)
        if not socket.waitForConnected(_WAIT_MS):
            return False
        socket.write(f"{wish}\n".encode())
        socket.flush()
        return socket.waitForReadyRead(_PATIENCE_SECONDS * 1000)

    def _accept(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.disconnected.connect(socket.deleteLater)
            socket.readyRead.connect(partial(self._hear, socket))
            self._hear(socket)

    def _hear(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            word = bytes(socket.readLine().data()).decode(errors="replace").strip()
            socket.write(b"\n")
            socket.flush()
            if word in list(Wish):
                self.wished.emit(Wish(word))
