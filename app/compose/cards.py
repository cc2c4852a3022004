"""The findings as a list of cards, a page at a time, for eye, keyboard and screen reader."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from app.checking.standing import State
from app.compose.card import Card, Face
from app.compose.draft import Draft
from app.compose.fixes import Fixes
from app.look.widgets import (
    STRETCH,
    Picture,
    button,
    column,
    framed,
    label,
    restyle,
    row,
    scrolling,
)
from guard.report import Finding

PAGE = 12
_BUILT_AT_ONCE = 2  # the rest follow in later turns of the event loop, so that typing goes first


class Cards(QWidget):
    chosen = Signal(object)

    def __init__(self, draft: Draft, fixes: Fixes) -> None:
        super().__init__()
        self._draft, self._fixes = draft, fixes
        self.cards: list[Card] = []
        self._first = 0
        self._active: Finding | None = None
        self._list = column()
        self._picture = Picture("clear", 44)
        self._hint = label(role="muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty = framed(
            column(STRETCH, row(self._picture), self._hint, STRETCH, gap=12, margin=28)
        )
        self._scroll = scrolling(column(self._list, STRETCH))
        self._position = label(role="muted")
        self._previous = button("Previous", lambda: self._turn(-PAGE), "link")
        self._next = button("Next", lambda: self._turn(PAGE), "link")
        self._pager = framed(row(self._previous, STRETCH, self._position, STRETCH, self._next))
        self.setLayout(column(self._empty, self._scroll, self._pager))
        self.setAccessibleName("Findings")
        self._build = QTimer(self, singleShot=True, interval=0)
        self._build.timeout.connect(self._refresh)
        draft.changed.connect(self._refresh)
        self._refresh()

    def activate(self, finding: Finding | None) -> None:
        """Bring the card of the finding at the caret into view."""
        if finding == self._active:
            return
        self._active = finding
        if finding:
            self._first = self._draft.shown.findings.index(finding) // PAGE * PAGE
        self._refresh()
        for card in self.cards:
            if card.finding == finding:
                self._scroll.ensureWidgetVisible(card, 0, 0)

    def _step(self, step: int) -> None:
        if (index := self._focused()) is not None:
            self.cards[(index + step) % len(self.cards)].setFocus()

    def _focused(self) -> int | None:
        focus = QApplication.focusWidget()
        holding = (
            i for i, c in enumerate(self.cards) if focus and (c is focus or c.isAncestorOf(focus))
        )
        return next(holding, None)

    def _turn(self, step: int) -> None:
        self._first += step
        self._scroll.verticalScrollBar().setValue(0)
        self._refresh()

    def _refresh(self) -> None:
        findings = self._draft.shown.findings
        self._first = max(0, min(self._first, (len(findings) - 1) // PAGE * PAGE))
        page = findings[self._first : self._first + PAGE]
        self._show(page)
        self._scroll.setVisible(bool(findings))
        self._empty.setVisible(not findings)
        self._pager.setVisible(len(findings) > PAGE)
        last = self._first + len(page)
        self._position.setText(f"{self._first + 1:,} to {last:,} of {len(findings):,}")
        self._previous.setEnabled(self._first > 0)
        self._next.setEnabled(last < len(findings))
        if not findings:
            self._explain_emptiness()

    def _show(self, findings: tuple[Finding, ...]) -> None:
        focused, before = self._focused(), self.cards
        spare, cards, budget = list(before), [], _BUILT_AT_ONCE
        for finding in findings:
            face = Face.of(finding, self._fixes)
            if card := next((card for card in spare if card.face == face), None):
                spare.remove(card)
                card.stand_for(finding)
            elif budget:
                budget -= 1
                card = Card(face, finding, self._fixes)
                card.chosen.connect(self.chosen)
                card.stepped.connect(self._step)
            else:
                self._build.start()
                continue
            restyle(card, "active", finding == self._active)
            cards.append(card)
        self.cards = cards
        if cards != before:
            self._arrange(spare)
        if focused is not None and before[focused] in spare:
            (cards[min(focused, len(cards) - 1)] if cards else self._draft.editor).setFocus()

    def _arrange(self, gone: list[Card]) -> None:
        for card in gone:
            self._list.removeWidget(card)
            card.hide()
            card.deleteLater()
        previous: QWidget = self._draft.editor
        for index, card in enumerate(self.cards):
            if self._list.indexOf(card) != index:
                self._list.removeWidget(card)
                self._list.insertWidget(index, card)
            for widget in (card, *card.ticks.values(), *card.buttons.values()):
                QWidget.setTabOrder(previous, widget)
                previous = widget

    def _explain_emptiness(self) -> None:
        standing = self._draft.standing
        picture, hint = str(standing.state), standing.words
        if standing.state is State.UNCHECKED:
            hint = f"{hint}. Read it over yourself before you send it."
        elif not self._draft.text:
            picture = "chatguard"
            hint = "Private details are underlined as you write, and listed here with their fixes."
        self._picture.show_icon(picture)
        self._hint.setText(hint)
