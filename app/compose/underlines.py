"""The findings in the editor itself: underlines, the hover card and the menu of fixes."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QGraphicsDropShadowEffect, QMenu

from app.compose.card import CARD_WIDTH, Card, Face
from app.compose.draft import Draft
from app.compose.fixes import Fixes
from app.compose.marks import Underline, Wash
from app.look.theme import colours
from app.look.widgets import announce, transient_menu
from guard.report import Finding
from guard.wording import heading

_HOVER_MS = 350


class Underlines(QObject):
    caret_reached = Signal(object)  # a finding, or None

    def __init__(self, draft: Draft, fixes: Fixes) -> None:
        super().__init__(draft)
        self._draft, self._editor, self._fixes = draft, draft.editor, fixes
        self.hover_card: Card | None = None
        self._pointer: QPoint | None = None
        self._hover = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._hover.timeout.connect(self._follow_pointer)
        # Deferred: in mid-edit, the editor's layout has not caught up with its text.
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._draw)
        for signal in (draft.changed, self._editor.view_changed):
            signal.connect(self._schedule)
        self._editor.cursorPositionChanged.connect(self._schedule)
        self._editor.view_changed.connect(self._close_card)
        self._editor.edited.connect(self._close_card)
        self._viewport = self._editor.viewport()
        self._viewport.setMouseTracking(True)
        self._viewport.installEventFilter(self)
        self._editor.installEventFilter(self)

    def go_to_next(self, step: int) -> None:
        findings, caret = self._draft.shown.findings[::step], self._editor.caret
        if findings:
            ahead = (f for f in findings if (f.start - caret) * step > 0)
            finding = next(ahead, findings[0])
            self._editor.move_caret(finding.start)
            self._editor.setFocus()
            announce(self._editor, Face.of(finding, self._fixes).spoken)

    def open_menu_at_caret(self) -> None:
        position = self._editor.cursorRect().bottomLeft()
        self.menu_at(self._editor.caret).popup(self._viewport.mapToGlobal(position))

    def menu_at(self, point: int) -> QMenu:
        self._close_card()
        menu = transient_menu(self._editor)
        if finding := self._draft.finding_at(point):
            menu.addAction(heading(finding)).setEnabled(False)
            for fix, enabled in self._fixes.offered(finding).items():
                action = menu.addAction(fix.menu_text, partial(self._fixes.apply, fix, finding))
                action.setEnabled(enabled)
            menu.addSeparator()
        self._editor.add_edit_actions(menu)
        return menu

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QContextMenuEvent):
            if event.reason() == QContextMenuEvent.Reason.Mouse:
                position = self._viewport.mapFromGlobal(event.globalPos())
                self.menu_at(self._editor.point_at(position)).popup(event.globalPos())
            else:
                self.open_menu_at_caret()
            return True
        if event.type() == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            self._pointer = None if event.buttons() else event.position().toPoint()
            self._hover.start()
        elif event.type() == QEvent.Type.Leave:
            self._pointer = None
            self._hover.start()
        elif event.type() in (QEvent.Type.Hide, QEvent.Type.MouseButtonPress):
            self._close_card()
        return False

    def _schedule(self) -> None:
        self._redraw.start()

    def _draw(self) -> None:
        self._mark_text()
        self.caret_reached.emit(self._draft.finding_at(self._editor.caret))
        if card := self.hover_card:
            if card.finding in self._draft.shown.findings:
                card.stand_for(card.finding)
            else:
                self._close_card()

    def _mark_text(self) -> None:
        """Only what is in view: a long text may have thousands."""
        draft, palette = self._draft, colours()
        first, last = self._editor.visible_range()
        found = [f for f in draft.shown.findings if f.start <= last and first <= f.end]
        unread = [u for u in draft.report.unchecked if u.start <= last and first <= u.end]
        self._editor.underline(
            [Underline(u.start, u.end, QColor(palette.faint), Qt.PenStyle.DotLine) for u in unread]
            + [Underline(f.start, f.end, palette.ink(f.severity)) for f in found]
        )
        self._editor.wash(
            Wash(span.start, span.end, palette.wash(finding.severity))
            for finding in found
            for span in draft.choices.hidden_in(draft.text, finding)
        )

    def _finding_under_pointer(self) -> Finding | None:
        if self._pointer is None:
            return None
        point = self._editor.point_at(self._pointer)
        caret = self._editor.rect_at(point)
        # Beyond the end of a line, the nearest character is still that line's last.
        near = caret.adjusted(-caret.height(), 0, caret.height(), 2).contains(self._pointer)
        return self._draft.finding_at(point) if near else None

    def _follow_pointer(self) -> None:
        card, finding = self.hover_card, self._finding_under_pointer()
        if card and (card.underMouse() or card.finding == finding):
            if card.underMouse():
                self._hover.start()
            return
        self._close_card()
        if finding and self._pointer is not None:
            self._open_card(finding, self._pointer)

    def _open_card(self, finding: Finding, pointer: QPoint) -> None:
        window = self._editor.window()
        card = self.hover_card = Card(Face.of(finding, self._fixes), finding, self._fixes)
        card.setParent(window)
        card.setProperty("active", True)
        card.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        shadow = QGraphicsDropShadowEffect(card, blurRadius=24, color=QColor(0, 0, 0, 70))
        shadow.setOffset(0, 4)
        card.setGraphicsEffect(shadow)
        card.ensurePolished()
        width = max(CARD_WIDTH, card.minimumSizeHint().width())
        card.resize(width, card.heightForWidth(width))
        line = self._editor.rect_at(self._editor.point_at(pointer))
        below = self._viewport.mapTo(window, line.bottomLeft() + QPoint(-24, 6))
        if below.y() + card.height() > window.height():
            below.setY(below.y() - line.height() - card.height() - 10)
        card.move(max(8, min(below.x(), window.width() - width - 8)), max(0, below.y()))
        card.show()

    def _close_card(self) -> None:
        self._hover.stop()
        if self.hover_card:
            self.hover_card.hide()
            self.hover_card.deleteLater()
            self.hover_card = None
