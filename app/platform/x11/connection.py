"""Connections of our own to the X server, beside Qt's."""

from collections.abc import Callable, Iterator
from typing import Any, cast

import xcffib
from PySide6.QtCore import QSocketNotifier
from xcffib import xfixes, xproto


class Connection:
    def __init__(self) -> None:
        self._xcb: Any = cast(Any, xcffib).connect()  # its annotations are incomplete
        self.core = self._xcb.core
        self.setup = self._xcb.get_setup()
        self.root: int = self.setup.roots[self._xcb.pref_screen].root
        self._notifier: QSocketNotifier | None = None

    def fileno(self) -> int:
        return int(self._xcb.get_file_descriptor())

    def atom(self, name: str) -> int:
        encoded = name.encode("latin-1")
        return int(self.core.InternAtom(False, len(encoded), encoded).reply().atom)

    def clipboard_window(self) -> int:
        """An unseen window that hears of its own properties and of the clipboard's owners."""
        window: int = self._xcb.generate_id()
        self.core.CreateWindow(
            *(0, window, self.root),
            *(0, 0, 1, 1, 0),
            *(xproto.WindowClass.InputOnly, 0),
            *(xproto.CW.EventMask, [xproto.EventMask.PropertyChange]),
        )
        extension, mask = self._xcb(xfixes.key), xfixes.SelectionEventMask
        extension.QueryVersion(1, 0).reply()
        changes = mask.SetSelectionOwner | mask.SelectionWindowDestroy | mask.SelectionClientClose
        extension.SelectSelectionInput(window, self.atom("CLIPBOARD"), changes)
        return window

    def sync(self) -> None:
        """After this, `events` has all that happened before it."""
        self.core.GetInputFocus().reply()

    def events(self) -> Iterator[Any]:
        self._xcb.flush()
        return iter(self._xcb.poll_for_event, None)

    def when_readable(self, call: Callable[[], None]) -> None:
        self._notifier = QSocketNotifier(self.fileno(), QSocketNotifier.Type.Read)
        self._notifier.activated.connect(lambda: call())

    def close(self) -> None:
        if self._notifier is not None:
            self._notifier.setEnabled(False)
        self._xcb.disconnect()
