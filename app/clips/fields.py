"""Qt's own copy from a field or a list lacks the mark that keeps it from cloud clipboards."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from app.clips.watch import ClipWatch
from app.platform import DesktopError

_Keys = QKeySequence.StandardKey


def take_over_copying(page: QWidget, clips: ClipWatch) -> None:
    for field in page.findChildren(QLineEdit):
        _Copier(field, clips)
    for view in page.findChildren(QAbstractItemView):
        _Copier(view, clips)


class _Copier(QObject):
    def __init__(self, widget: QLineEdit | QAbstractItemView, clips: ClipWatch) -> None:
        super().__init__(widget)
        self._clips = clips
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QContextMenuEvent) and isinstance(watched, QLineEdit):
            self._open_menu(watched, event)
            return True
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if is_copying := event.matches(_Keys.Copy) or event.matches(_Keys.Cut):
            self._copy(cut=event.matches(_Keys.Cut))
        return is_copying

    def _open_menu(self, field: QLineEdit, event: QContextMenuEvent) -> None:
        menu = field.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        ours: dict[str, Callable[[], None]] = {
            "edit-copy": lambda: self._copy(cut=False),
            "edit-cut": lambda: self._copy(cut=True),
        }
        for action in menu.findChildren(QAction):
            if action.objectName() in ours:
                action.triggered.disconnect()
                action.triggered.connect(ours[action.objectName()])
        menu.popup(event.globalPos())

    def _copy(self, *, cut: bool) -> None:
        widget = self.parent()
        with suppress(DesktopError):  # as in any program, a copy that fails changes nothing
            if isinstance(widget, QAbstractItemView) and (text := widget.currentIndex().data()):
                self._clips.write_and_check(str(text))
            elif isinstance(widget, QLineEdit) and widget.hasSelectedText():
                self._clips.write_and_check(widget.selectedText())
                if cut:
                    widget.del_()
