"""Findings over time, one row of bars for each category."""

from collections import Counter

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.look.theme import colours
from guard.exposure.summary import Bar
from guard.taxonomy import Category

_ROW = 40
_WIDEST_BAR = 22
_Align = Qt.AlignmentFlag


class Chart(QWidget):
    def __init__(self) -> None:
        super().__init__(accessibleName="Private details over time")
        self.show_bars(())

    def show_bars(self, bars: tuple[Bar, ...]) -> None:
        self._bars = bars
        totals: Counter[Category] = Counter()
        for bar in bars:
            totals.update(dict(bar.counts))
        self._totals = totals.most_common()
        self.setAccessibleDescription(", ".join(f"{c}: {n}" for c, n in self._totals))
        self.setFixedHeight((len(totals) + 1) * _ROW)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._totals:
            return
        left = self.fontMetrics().horizontalAdvance("Relationship  8,888") + 12
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (category, total) in enumerate(self._totals):
                name = QRectF(0, index * _ROW, left - 12, _ROW)
                painter.setPen(QColor(colours().text))
                painter.drawText(name, _Align.AlignBottom, category.capitalize())
                painter.setPen(QColor(colours().muted))
                painter.drawText(name, _Align.AlignBottom | _Align.AlignRight, f"{total:,}")
                area = QRectF(left, name.top() + 8, self.width() - left, _ROW - 10)
                self._draw_row(painter, category, area)
            axis = QRectF(left, len(self._totals) * _ROW + 6, self.width() - left, _ROW)
            ends = {_Align.AlignRight: self._bars[-1], _Align.AlignLeft: self._bars[0]}
            for side, bar in ends.items() if len(self._bars) > 1 else [ends.popitem()]:
                painter.drawText(axis, side, f"{bar.start.day} {bar.start:%b %Y}")

    def _draw_row(self, painter: QPainter, category: Category, area: QRectF) -> None:
        tallest = max(count for bar in self._bars for _, count in bar.counts)
        step = area.width() / len(self._bars)
        painter.fillRect(
            QRectF(area.left(), area.bottom(), area.width(), 1), QColor(colours().line)
        )
        for index, bar in enumerate(self._bars):
            if count := dict(bar.counts).get(category):
                height = max(2, area.height() * count / tallest)
                left, width = area.left() + index * step, min(step * 0.75, _WIDEST_BAR)
                shape = QRectF(left, area.bottom() - height, width, height)
                painter.fillRect(shape, QColor(colours().accent))
