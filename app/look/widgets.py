"""Builders for styled widgets. Whatever text they are given stays text, and never turns markup."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from app.look.theme import icon

STRETCH = None
Part = QWidget | QLayout | None
Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)


def named(widget: Widget, name: str) -> Widget:
    """Give a control the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the window
    return made


def button(text: str, action: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setToolTip(tip)
    made.setAutoDefault(True)  # Enter presses the button that has the focus
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the caret in the editor
    made.clicked.connect(lambda: action())
    return made


def icon_button(name: str, meaning: str, action: Callable[[], object]) -> QPushButton:
    made = button("", action, "quiet", meaning)
    made.setIcon(icon(name))
    made.setAccessibleName(meaning)
    return made


class Picture(QWidget):
    """An icon that is drawn at the screen's own resolution."""

    def __init__(self, name: str, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.show_icon(name)

    def show_icon(self, name: str) -> None:
        self._icon = icon(name)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


def _filled(box: Box, parts: tuple[Part, ...], gap: int, margin: int) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if isinstance(part, QWidget):
            box.addWidget(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addStretch(1)
    return box


def row(*parts: Part, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin)


def column(*parts: Part, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin)


def framed(layout: QLayout, role: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(framed(layout, "scrolled"))
    return area


def transient_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def shortened(text: str, length: int = 80) -> str:
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else f"{line[: length - 1].rstrip()}…"


def quoted(text: str, length: int = 80) -> str:
    return f"“{shortened(text, length)}”"


def literal(text: str) -> str:
    """For buttons, menus and tabs, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def announce(source: QObject, words: str) -> None:
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, words))
