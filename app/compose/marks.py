"""Underlines and washes. Qt's own underline is a hairline, too faint to catch the eye."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPen, QTextBlock, QTextCursor


class Wash(NamedTuple):
    start: int
    end: int
    colour: QColor


class Underline(NamedTuple):
    start: int
    end: int
    colour: QColor
    style: Qt.PenStyle = Qt.PenStyle.SolidLine

    @property
    def pen(self) -> QPen:
        return QPen(self.colour, 2, self.style, Qt.PenCapStyle.RoundCap)


def strokes(cursor: QTextCursor, block: QTextBlock, origin: QPointF) -> Iterator[QLineF]:
    """The strokes under the part of a selection that lies in one paragraph."""
    start = max(0, cursor.selectionStart() - block.position())
    end = min(block.length() - 1, cursor.selectionEnd() - block.position())
    layout = block.layout()
    if start >= end or not layout.lineCount():
        return
    first, last = (layout.lineForTextPosition(at).lineNumber() for at in (start, end - 1))
    for line in map(layout.lineAt, range(first, last + 1)):
        ends = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
        left, right = sorted(line.cursorToX(at)[0] for at in ends)  # type: ignore[index]
        height = round(origin.y() + line.y() + line.height()) - 1
        yield QLineF(origin.x() + left + 1, height, origin.x() + right - 1, height)
