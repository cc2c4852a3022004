"""Follow checked messages as they come, and say at any moment what recurs."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from guard.exposure.summary import Bar, Exposure, Pattern
from guard.exposure.terms import Mention, mentions_in
from guard.exposure.threshold import RECURS_FROM, learn_threshold, retuned
from guard.exposure.tree import Tree
from guard.exposure.window import Itemset, Transaction, Window
from guard.report import Report
from guard.taxonomy import Category

_MOST_BARS = 62
_BAR_DAYS = (1, 7, 30, 365)


class _Seen(NamedTuple):
    time: datetime
    mentions: tuple[Mention, ...]
    categories: tuple[Category, ...]  # one for each finding
    unchecked: bool


class Monitor:
    """Keeps the terms of the messages in the window, and no text. For one thread at a time."""

    def __init__(self, window: timedelta) -> None:
        self._tree = Tree(Window(window), Fraction(1))
        self._seen: deque[_Seen] = deque()
        self._now: datetime | None = None

    def add(self, time: datetime, text: str, report: Report) -> None:
        """Take in a message with the report on it."""
        time = self._set_clock(time)
        mentions = tuple(mentions_in(text, report))
        categories = tuple(finding.categories[0] for finding in report.findings)
        self._seen.append(_Seen(time, mentions, categories, bool(report.unchecked)))
        self._slide(time, [Transaction(time, tuple(mention.term for mention in mentions))])

    def advance(self, now: datetime) -> None:
        """Move the end of the window on, without a message."""
        self._slide(self._set_clock(now), [])

    def summary(self) -> Exposure:
        if not self._seen or self._now is None:
            return Exposure(end=self._now)
        threshold = learn_threshold(self._tree.window)
        self._tree = retuned(self._tree, threshold)
        start = self._seen[0].time
        days = (self._now.date() - start.date()).days + 1
        bar_days = next((n for n in _BAR_DAYS if days <= n * _MOST_BARS), _BAR_DAYS[-1])
        return Exposure(
            threshold=float(threshold),
            patterns=ranked(_described(self._tree.frequent(), self._seen)),
            messages=len(self._seen),
            unchecked=sum(seen.unchecked for seen in self._seen),
            start=start,
            end=self._now,
            timeline=_timeline(self._seen, days, bar_days),
            bar_days=bar_days,
        )

    def _set_clock(self, time: datetime) -> datetime:
        """A clock that is put back, as in autumn, does not move the window back."""
        self._now = time if self._now is None else max(time, self._now)
        return self._now

    def _slide(self, now: datetime, arrivals: list[Transaction]) -> None:
        self._tree.slide(now, arrivals)
        while len(self._seen) > len(self._tree.window):
            self._seen.popleft()


def ranked(patterns: Iterable[Pattern]) -> tuple[Pattern, ...]:
    return tuple(sorted(patterns, key=lambda p: (-p.messages, len(p.terms), p.terms)))


def _described(frequent: dict[Itemset, int], window: Iterable[_Seen]) -> Iterable[Pattern]:
    categories: dict[str, Counter[Category]] = defaultdict(Counter)
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    for seen in window:
        for term, spelling, category in seen.mentions:
            if (term,) in frequent:
                categories[term][category] += 1
                spellings[term].setdefault(spelling.casefold(), spelling)
    for terms, support in frequent.items():
        if support >= RECURS_FROM:  # a window of one or two messages has no threshold that high
            together = sum((categories[term] for term in terms), Counter[Category]())
            yield Pattern(
                terms,
                support,
                tuple(category for category, _ in together.most_common()),
                tuple(spelling for term in terms for spelling in spellings[term].values()),
            )


def _timeline(window: deque[_Seen], days: int, bar_days: int) -> tuple[Bar, ...]:
    first = window[0].time.date()
    bars = [Counter[Category]() for _ in range(0, days, bar_days)]
    for seen in window:
        bars[(seen.time.date() - first).days // bar_days].update(seen.categories)
    return tuple(
        Bar(first + timedelta(index * bar_days), tuple((c, bar[c]) for c in Category if c in bar))
        for index, bar in enumerate(bars)
    )
