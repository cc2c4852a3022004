"""Qt lays a paragraph out whole, which takes seconds for a megabyte. So a very long line is shown
as several paragraphs, and each of these folds is marked as no part of the text."""

import re
from bisect import bisect_left

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from app.compose.utf16 import Offsets, storable

MARK = "\u206f"  # invisible, and deprecated by Unicode
FOLD = f"{MARK}\n"
LONGEST_LINE = 5000
_FOLDS = re.compile(f"{FOLD}?")
_STEPS: dict[int, int] = {
    **dict.fromkeys((Qt.Key.Key_Right, Qt.Key.Key_Delete), len(FOLD)),
    **dict.fromkeys((Qt.Key.Key_Left, Qt.Key.Key_Backspace), -len(FOLD)),
}


def for_display(text: str) -> str:
    return "\n".join(map(_folded, _unfolded(storable(text)).split("\n")))


def _unfolded(text: str) -> str:
    return text.replace(FOLD, "").replace(MARK, "")


def _folded(line: str) -> str:
    pieces, start = [], 0
    while (limit := start + LONGEST_LINE) < len(line):
        end = line.rfind(" ", start + LONGEST_LINE // 2, limit) + 1 or limit
        pieces.append(line[start:end])
        start = end
    return FOLD.join([*pieces, line[start:]])


class Displayed:
    """The text behind what Qt holds, and the way between its offsets and Qt's positions."""

    def __init__(self, held: str) -> None:
        self._offsets = Offsets(held)
        self._starts: list[int] = []  # of each fold, in `held`
        self._points: list[int] = []  # and in `text`
        self._hidden = [0]  # characters in the first so many folds
        for fold in _FOLDS.finditer(held):
            self._starts.append(fold.start())
            self._points.append(fold.start() - self._hidden[-1])
            self._hidden.append(self._hidden[-1] + len(fold[0]))
        self.text = _unfolded(held)

    def to_position(self, point: int) -> int:
        return self._offsets.to_units(point + self._hidden[bisect_left(self._points, point)])

    def to_point(self, position: int) -> int:
        at = self._offsets.to_points(position)
        passed = bisect_left(self._starts, at)
        return max(at - self._hidden[passed], self._points[passed - 1]) if passed else at


def keep_out_of_fold(editor: QPlainTextEdit) -> None:
    """An edit between the mark and its break would turn that into a real one."""
    if _is_fold_at(editor, editor.textCursor().position() - 1):
        _move_caret(editor, -1)


def skip_fold(editor: QPlainTextEdit, key: int) -> None:
    """Before a key that moves or deletes, so that it acts on the text beyond the fold."""
    step, position = _STEPS.get(key), editor.textCursor().position()
    if step and _is_fold_at(editor, min(position, position + step)):
        _move_caret(editor, step)


def _is_fold_at(editor: QPlainTextEdit, position: int) -> bool:
    character = editor.document().characterAt
    return character(position) == MARK and character(position + 1) == "\u2029"


def _move_caret(editor: QPlainTextEdit, step: int) -> None:
    cursor, modes = editor.textCursor(), QTextCursor.MoveMode
    mode = modes.KeepAnchor if cursor.hasSelection() else modes.MoveAnchor
    cursor.setPosition(cursor.position() + step, mode)
    editor.setTextCursor(cursor)
