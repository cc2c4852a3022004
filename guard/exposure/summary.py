"""What goes into an exposure analysis, and the frozen data that comes out."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import combinations
from typing import Any

from guard.taxonomy import Category


@dataclass(frozen=True)
class TimedMessage:
    time: datetime
    speaker: str
    text: str


@dataclass(frozen=True)
class Pattern:
    """A term, or terms that appear in the same message, and how many messages hold them."""

    terms: tuple[str, ...]
    messages: int
    categories: tuple[Category, ...]  # commonest first
    spellings: tuple[str, ...]  # the terms as they were written, for an always-hide list

    def to_json(self) -> dict[str, Any]:
        return {
            "terms": list(self.terms),
            "messages": self.messages,
            "categories": list(self.categories),
        }


@dataclass(frozen=True)
class Bar:
    """The findings of a few days, each under its most telling category."""

    start: date
    counts: tuple[tuple[Category, int], ...]

    @property
    def total(self) -> int:
        return sum(count for _, count in self.counts)


@dataclass(frozen=True)
class Exposure:
    threshold: float = 1.0  # the share of the window's messages that makes a pattern
    patterns: tuple[Pattern, ...] = ()  # commonest first
    messages: int = 0  # in the window
    unchecked: int = 0  # those of them that could not be read in full
    start: datetime | None = None  # of the window's oldest message
    end: datetime | None = None
    timeline: tuple[Bar, ...] = ()
    bar_days: int = 1
    speakers: tuple[str, ...] = ()  # everyone in the chat, most talkative first
    earlier: tuple[Pattern, ...] = ()  # with `history`: what no longer recurs, at its peak

    @property
    def highlights(self) -> tuple[Pattern, ...]:
        return without_redundant(self.patterns)

    def to_json(self) -> dict[str, Any]:
        return {
            "threshold": self.threshold,
            "patterns": [pattern.to_json() for pattern in self.patterns],
            "messages": self.messages,
            "unchecked": self.unchecked,
            "start": self.start and self.start.isoformat(),
            "end": self.end and self.end.isoformat(),
            "bar_days": self.bar_days,
            "timeline": [
                {"start": bar.start.isoformat(), "counts": dict(bar.counts)}
                for bar in self.timeline
            ],
            "earlier": [pattern.to_json() for pattern in self.earlier],
        }


def without_redundant(patterns: tuple[Pattern, ...]) -> tuple[Pattern, ...]:
    """Leave out a combination that only ever appears within a larger one."""
    covered = {
        (part, pattern.messages)
        for pattern in patterns
        for size in range(2, len(pattern.terms))
        for part in combinations(pattern.terms, size)
    }
    return tuple(p for p in patterns if (p.terms, p.messages) not in covered)
