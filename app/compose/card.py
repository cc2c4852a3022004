"""One finding: what it is, why, and its fixes."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QPushButton, QSizePolicy

from app.compose.fixes import Fix, Fixes
from app.look.widgets import STRETCH, button, column, label, literal, quoted, row, shortened
from guard.report import Finding
from guard.taxonomy import Severity
from guard.wording import heading

CARD_WIDTH = 330
_WORDS_WIDTH = 160
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_KEYS = {getattr(Qt.Key, f"Key_{fix.words[0]}"): fix for fix in Fix}


@dataclass(frozen=True)
class Face:
    """What a card shows. While it stays the same, so does the card."""

    heading: str
    severity: Severity
    words: tuple[str, ...]
    answers: str | None
    fixes: tuple[Fix, ...]

    @classmethod
    def of(cls, finding: Finding, fixes: Fixes) -> "Face":
        answers = finding.answers.text if finding.answers else None
        words, offered = tuple(fixes.ticks(finding)), tuple(fixes.offered(finding))
        return cls(heading(finding), finding.severity, words, answers, offered)

    @property
    def reason(self) -> str:
        if self.answers is None:
            return ""
        return f"{'Answers' if '?' in self.answers else 'Follows'} {quoted(self.answers)}"

    @property
    def spoken(self) -> str:
        words = ", ".join(map(quoted, self.words))
        return f"{self.heading}. {self.severity.capitalize()} severity. {words}. {self.reason}"


class Card(QFrame):
    chosen = Signal(object)
    stepped = Signal(int)

    def __init__(self, face: Face, finding: Finding, fixes: Fixes) -> None:
        super().__init__()
        self.face, self._fixes = face, fixes
        self.setProperty("role", "card")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(face.spoken.strip())
        keys = (f"{fix.words[0]}: {fix.words}" for fix in face.fixes)
        self.setAccessibleDescription(", ".join(keys))
        self.ticks = {words: self._tick(words) for words in face.words}
        self.buttons = {fix: self._button(fix) for fix in face.fixes}

        title = row(label(face.heading.replace(" - ", " · "), "heading", wrap=True))
        title.setStretch(0, 1)
        badge = label(face.severity.capitalize(), face.severity)
        title.addWidget(badge, alignment=Qt.AlignmentFlag.AlignTop)
        words = row(column(*self.ticks.values(), gap=7), gap=0)
        words.setStretch(0, 1)
        if Fix.ALLOW in self.buttons:  # beside the words that it is about
            words.addWidget(self.buttons[Fix.ALLOW], alignment=Qt.AlignmentFlag.AlignTop)
        layout = column(title, words, gap=7, margin=12)
        if face.reason:
            layout.addWidget(label(face.reason, "muted", wrap=True))
        main = [made for fix, made in self.buttons.items() if fix is not Fix.ALLOW]
        layout.addLayout(row(*main, STRETCH, gap=2))
        self.setLayout(layout)
        self.stand_for(finding)

    def stand_for(self, finding: Finding) -> None:
        self.finding = finding
        ticks = self._fixes.ticks(finding)
        for words, ticked in ticks.items():
            self.ticks[words].setChecked(ticked)
        for fix in self.buttons.keys() & {Fix.MASK, Fix.ALLOW}:
            self.buttons[fix].setEnabled(any(ticks.values()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.chosen.emit(self.finding)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.chosen.emit(self.finding)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        fix = _KEYS.get(event.key())
        if fix is not None and fix in self.buttons and not event.modifiers():
            self.buttons[fix].click()
        elif event.key() in _STEPS:
            self.stepped.emit(_STEPS[event.key()])
        else:
            super().keyPressEvent(event)

    def _tick(self, words: str) -> QCheckBox:
        shown = self.fontMetrics().elidedText(
            shortened(words), Qt.TextElideMode.ElideMiddle, _WORDS_WIDTH
        )
        tick = QCheckBox(literal(f"“{shown}”"))
        tick.setAccessibleName(f"Hide {quoted(words)}")
        tick.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tick.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tick.clicked.connect(lambda: self._fixes.tick(words, tick.isChecked()))
        return tick

    def _button(self, fix: Fix) -> QPushButton:
        role = {Fix.MASK: "primary", Fix.ALLOW: "aside"}.get(fix, "quiet")
        return button(fix.words, partial(self._apply, fix), role, fix.meaning)

    def _apply(self, fix: Fix) -> None:
        self._fixes.apply(fix, self.finding)
