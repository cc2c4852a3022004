"""What the user keeps revealing, in a chat export or in what was sent from here."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QLayout, QWidget

from app.checking.errands import Errands
from app.checking.failures import sentence
from app.look.files import choose_file
from app.look.notice import Notice
from app.look.widgets import (
    STRETCH,
    Picture,
    button,
    column,
    framed,
    label,
    named,
    row,
    scrolling,
    shortened,
)
from app.pages.chart import Chart
from app.preferences import Preferences
from guard.exposure.summary import Exposure, Pattern, TimedMessage
from guard.report import ME
from guard.settings import TermLists
from guard.settings.terms import without
from guard.text.transcript.times import AmbiguousDatesError, DateOrder
from guard.wording import counted

_DAYS = (7, 30, 90, 365)
_SHOWN_PATTERNS = 40
_PROGRESS_EVERY = 50
_INTRODUCTION = (
    "Facts that are harmless once add up when repeated: the same clinic, the same weekday. "
    "Send messages from the Compose tab, or open a WhatsApp or Telegram export. Nothing is stored."
)


class ExposurePage(QWidget):
    _progressed = Signal(int, str)

    def __init__(self, preferences: Preferences, sent: Sequence[TimedMessage]) -> None:
        super().__init__()
        self._preferences, self._sent = preferences, sent
        self._export: Path | None = None
        self._revision = 0
        self._analyst = Errands(self)
        self.exposure: Exposure | None = None
        self.source = label(role="heading")
        self.days = named(QComboBox(), "Period")
        for days in _DAYS:
            self.days.addItem(f"Last {days} days", days)
        self.days.setCurrentIndex(_DAYS.index(30))
        self.who = named(QComboBox(), "Whose messages")
        self.who.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.date_order = named(QComboBox(), "Order of dates")
        self.date_order.setPlaceholderText("3/9 means…")
        self.date_order.addItem("3/9 is 3 September", DateOrder.DAY_FIRST.value)
        self.date_order.addItem("3/9 is March 9", DateOrder.MONTH_FIRST.value)
        self.date_order.hide()
        self._close = button("Close export", partial(self.open_export, None), "quiet")
        self.summary = label(role="muted", wrap=True)
        self.notice = Notice()
        self.chart = Chart()
        self._patterns = scrolling(column())
        over_time = _panel("Over time", scrolling(column(self.chart, STRETCH)))
        self._results = framed(row(_panel("What recurs", self._patterns), over_time, gap=14))
        self._introduction = _introduction()
        opening = button("Open a chat export…", self._choose_export)
        header = row(
            self.source, self._close, STRETCH, self.date_order, self.who, self.days, opening
        )
        layout = column(header, self.summary, self.notice, gap=10, margin=16)
        for filler in (self._results, self._introduction):
            layout.addWidget(filler, 1)
        self.setLayout(layout)
        for choice in (self.days, self.who, self.date_order):
            choice.activated.connect(self._analyse)
        self._progressed.connect(self._show_progress)
        preferences.changed.connect(self._list_patterns)
        preferences.forgotten.connect(partial(self.open_export, None))

    def open_export(self, path: Path | None) -> None:
        self._export = path
        self.who.clear()
        self.date_order.setCurrentIndex(-1)
        self.date_order.hide()
        self._analyse()

    def showEvent(self, event: QShowEvent) -> None:
        if self._export is None:
            self._analyse()

    def _choose_export(self) -> None:
        choose_file(self, "Open a chat export", self.open_export)

    def _analyse(self) -> None:
        revision = self._revision = self._revision + 1
        export, sent = self._export, tuple(self._sent)
        self.source.setText(shortened(export.name, 36) if export else "Sent from this window")
        self._close.setVisible(export is not None)
        self.who.setVisible(self.who.count() > 0)
        self.notice.clear()
        self._show(None)
        if not export and not sent:
            return
        window, me = timedelta(self.days.currentData()), self.who.currentData() if export else ME
        order = DateOrder(chosen) if (chosen := self.date_order.currentData()) else None
        policy = self._preferences.settings.clipboard_policy()

        def progress(done: int, total: int) -> bool:
            if total and done % _PROGRESS_EVERY == 0:
                self._progressed.emit(revision, f"Checking message {done + 1:,} of {total:,}…")
            return revision != self._revision

        def analyse() -> Exposure | None:
            from guard.engine import Guard
            from guard.exposure.analysis import from_export, from_messages

            if export is None:
                return from_messages(sent, Guard(policy), window, me=me, progress=progress)
            try:
                guard = Guard(policy)
                return from_export(
                    export, guard, window, me=me, progress=progress, date_order=order
                )
            except AmbiguousDatesError:
                return None

        self.summary.setText("Reading…")
        self._analyst.run(analyse, partial(self._finish, revision), partial(self._fail, revision))

    def _show_progress(self, revision: int, words: str) -> None:
        if revision == self._revision:
            self.summary.setText(words)

    def _fail(self, revision: int, reason: str) -> None:
        if revision == self._revision:
            self.summary.setText("Could not check.")
            self.notice.warn(sentence(reason))

    def _finish(self, revision: int, exposure: Exposure | None) -> None:
        if revision != self._revision:
            return
        self._show(exposure)
        if exposure is None:
            self.date_order.show()
            self.notice.warn(
                "The export's dates can be read two ways. Choose above which is meant."
            )

    def _show(self, exposure: Exposure | None) -> None:
        self.exposure = exposure
        self._results.setVisible(exposure is not None)
        self._introduction.setVisible(exposure is None)
        self.summary.clear()
        self._list_patterns()
        if exposure is None:
            return
        self.chart.show_bars(exposure.timeline)
        self.summary.setText(
            f"{counted(exposure.messages, 'message')}, counted back from the newest."
        )
        if exposure.unchecked:
            self.notice.warn(f"{counted(exposure.unchecked, 'message')} could not be checked.")
        if self._export and not self.who.count():
            self.who.addItem("Everyone's messages", None)
            for name in exposure.speakers:
                self.who.addItem(shortened(name, 24), name)
            self.who.show()

    def _list_patterns(self) -> None:
        patterns = self.exposure.highlights if self.exposure else ()
        rows = column(*map(self._pattern_row, patterns[:_SHOWN_PATTERNS]), gap=12)
        if not patterns:
            rows.addWidget(label("No private term recurs in what was checked.", "muted", wrap=True))
        elif (more := len(patterns) - _SHOWN_PATTERNS) > 0:
            rows.addWidget(label(f"And {more:,} rarer ones.", "muted"))
        rows.addStretch(1)
        self._patterns.setWidget(framed(rows, "scrolled"))

    def _pattern_row(self, pattern: Pattern) -> QLayout:
        settings = self._preferences.settings
        terms = " + ".join(shortened(term, 40) for term in pattern.terms)
        facts = f"{counted(pattern.messages, 'message')} · {', '.join(pattern.categories[:3])}"
        add = partial(settings.always_hide, *pattern.spellings)
        hide = button("Always hide", partial(self._preferences.with_keyring, add), "link")
        hide.setAccessibleName(f"Always hide {terms}")
        if not without(pattern.spellings, (settings.terms or TermLists()).hide):
            hide.setText("Hidden")
            hide.setEnabled(False)
        words = column(label(terms, "heading", wrap=True), label(facts, "caption"), gap=1)
        made = row(words, hide)
        made.setStretch(0, 1)
        return made


def _introduction() -> QWidget:
    words = (
        label("See what you keep revealing", "section"),
        label(_INTRODUCTION, "muted", wrap=True),
    )
    for each in words:
        each.setAlignment(Qt.AlignmentFlag.AlignCenter)
    layout = column(STRETCH, row(Picture("chatguard", 44)), *words, STRETCH, gap=10)
    layout.setContentsMargins(160, 0, 160, 60)
    return framed(layout)


def _panel(title: str, content: QWidget) -> QWidget:
    return framed(column(label(title, "section"), content, gap=12, margin=18), "panel")
