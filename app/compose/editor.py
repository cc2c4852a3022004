"""A plain-text editor that speaks in code points, and underlines what it is told to."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QTextEdit

from app.compose.edits import Edit
from app.compose.folds import Displayed, for_display, keep_out_of_fold, skip_fold
from app.compose.marks import Underline, Wash, strokes
from app.look.widgets import transient_menu
from guard.masking.masker import Replacement

_Keys = QKeySequence.StandardKey


class _Step(NamedTuple):
    """Something to undo that left the text alone. It is due while the text is as it was then."""

    moment: tuple[int, int]
    undo: Callable[[], object]
    redo: Callable[[], object]


def dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Editor(QPlainTextEdit):
    edited = Signal(object)
    copy_requested = Signal(int, int)
    files_pasted = Signal(object)
    view_changed = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.text = ""
        self.underlined: list[tuple[QTextCursor, QPen]] = []  # cursors follow the user's edits
        self._displayed = Displayed("")
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self.setProperty("role", "editor")
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(8)
        self.document().contentsChange.connect(self._follow_change)
        self.cursorPositionChanged.connect(lambda: keep_out_of_fold(self))
        self.verticalScrollBar().valueChanged.connect(self.view_changed)

    @property
    def caret(self) -> int:
        return self._displayed.to_point(self.textCursor().position())

    def move_caret(self, point: int) -> None:
        self.setTextCursor(self._cursor(point, point))
        self.ensureCursorVisible()

    def point_at(self, position: QPoint) -> int:
        return self._displayed.to_point(self.cursorForPosition(position).position())

    def rect_at(self, point: int) -> QRect:
        return self.cursorRect(self._cursor(point, point))

    def visible_range(self) -> tuple[int, int]:
        return self.point_at(QPoint(0, 0)), self.point_at(self.viewport().rect().bottomRight())

    def underline(self, underlines: Iterable[Underline]) -> None:
        self.underlined = [(self._cursor(line.start, line.end), line.pen) for line in underlines]
        self.viewport().update()

    def wash(self, washes: Iterable[Wash]) -> None:
        selections = []
        for start, end, colour in washes:
            selection, look = QTextEdit.ExtraSelection(), QTextCharFormat()
            look.setBackground(colour)
            selection.cursor, selection.format = self._cursor(start, end), look
            selections.append(selection)
        self.setExtraSelections(selections)

    def apply(self, replacements: Sequence[Replacement]) -> None:
        """Make replacements, given in order, as one undo step."""
        block = QTextCursor(self.document())
        block.beginEditBlock()
        for each in reversed(replacements):  # which leaves the earlier offsets as they are
            self._cursor(each.start, each.end).insertText(for_display(each.text))
        block.endEditBlock()

    def replace_all(self, text: str) -> None:
        self.apply([Replacement(0, len(self.text), text)])

    def start_over(self, text: str = "") -> None:
        """Unlike `replace_all`, this leaves nothing to undo."""
        self._done.clear()
        self._undone.clear()
        # Qt reports this one change several times, and following each reads the whole text.
        changes = self.document().contentsChange
        changes.disconnect(self._follow_change)
        self.setPlainText(for_display(text))
        changes.connect(self._follow_change)
        self._follow_change(0, self._displayed.to_position(len(self.text)), len(text))

    def record_step(self, undo: Callable[[], object], redo: Callable[[], object]) -> None:
        self._done.append(_Step(self._moment(), undo, redo))
        self._undone.clear()

    def step_back(self) -> None:
        if self._is_due(self._done):
            self._undone.append(self._done.pop())
            self._undone[-1].undo()
        else:
            self.undo()

    def step_forward(self) -> None:
        if self._is_due(self._undone):
            self._done.append(self._undone.pop())
            self._done[-1].redo()
        else:
            self.redo()

    def add_edit_actions(self, menu: QMenu) -> None:
        for words, keys, action, enabled in self._commands():
            added = menu.addAction(words, action)
            added.setShortcut(keys)
            added.setEnabled(enabled)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = transient_menu(self)
        self.add_edit_actions(menu)
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        for _, keys, action, enabled in self._commands():
            if event.matches(keys):
                if enabled:
                    action()
                return
        skip_fold(self, event.key())
        super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.underlined:
            return
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            block = self.firstVisibleBlock()
            origin = self.contentOffset()
            while block.isValid() and origin.y() <= event.rect().bottom():
                for cursor, pen in self.underlined:
                    for stroke in strokes(cursor, block, origin):
                        painter.setPen(pen)
                        painter.drawLine(stroke)
                origin.setY(origin.y() + self.blockBoundingRect(block).height())
                block = block.next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.view_changed.emit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self.view_changed.emit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or bool(dropped_files(source))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.ignore()  # the window takes it
        else:
            super().dragEnterEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := dropped_files(source):
            self.files_pasted.emit(files)
        else:
            self.insertPlainText(for_display(source.text()))
            self.ensureCursorVisible()

    def _commands(self) -> list[tuple[str, _Keys, Callable[[], None], bool]]:
        # Copying is ours: Qt's would add HTML, and not keep the clip from cloud clipboards.
        selected, writable = self.textCursor().hasSelection(), not self.isReadOnly()
        can_undo = self.document().isUndoAvailable() or self._is_due(self._done)
        can_redo = self.document().isRedoAvailable() or self._is_due(self._undone)
        return [
            ("&Undo", _Keys.Undo, self.step_back, can_undo),
            ("Re&do", _Keys.Redo, self.step_forward, can_redo),
            ("Cu&t", _Keys.Cut, self._cut, selected and writable),
            ("&Copy", _Keys.Copy, self._copy, selected),
            ("&Paste", _Keys.Paste, self.paste, writable),
            ("Se&lect all", _Keys.SelectAll, self.selectAll, bool(self.text)),
        ]

    def _copy(self) -> None:
        cursor = self.textCursor()
        ends = (cursor.selectionStart(), cursor.selectionEnd())
        self.copy_requested.emit(*map(self._displayed.to_point, ends))

    def _cut(self) -> None:
        self._copy()
        self.textCursor().removeSelectedText()

    def _is_due(self, steps: list[_Step]) -> bool:
        return bool(steps) and steps[-1].moment == self._moment()

    def _moment(self) -> tuple[int, int]:
        return hash(self.text), self.document().availableUndoSteps()

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._displayed.to_position(start))
        cursor.setPosition(self._displayed.to_position(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _follow_change(self, position: int, removed: int, _added: int) -> None:
        # `toPlainText` would turn no-break spaces into plain ones.
        held = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        start, end = map(self._displayed.to_point, (position, position + removed))
        self._displayed = Displayed(held)
        if (text := self._displayed.text) == self.text:
            return
        growth = len(text) - len(self.text)
        # When all of the text is replaced, Qt reports too much removed, or nothing.
        edit = Edit(start, min(max(end, start - growth), len(self.text)), growth)
        self.text = text
        self.edited.emit(edit)
