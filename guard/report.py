"""What goes into a check and what comes out. Offsets are code points into the text as given."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from operator import attrgetter
from typing import Any

from guard.taxonomy import (
    FACTS,
    IDENTIFYING,
    Category,
    Severity,
    SpanKind,
    Subject,
    highest_severity,
)

ME = "me"


@dataclass(frozen=True)
class Turn:
    """One message of a conversation. The speaker `me` is the writer."""

    speaker: str
    text: str


class Status(StrEnum):
    FOUND = "found"
    CLEAR = "clear"
    UNCHECKED = "unchecked"


class Reason(StrEnum):
    NOT_ENGLISH = "not English"
    TOO_LARGE = "too large"
    TERMS_LOCKED = "term lists unreadable"


class Source(StrEnum):
    MODEL = "model"
    RULE = "rule"
    TERM = "term"


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    kind: SpanKind


def merge_spans(spans: Iterable[Span]) -> list[Span]:
    """Sort, and join overlaps. A joined span counts as an identifier if either part does."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if merged and span.start < merged[-1].end:
            last = merged.pop()
            kind = (
                last.kind if last.kind in IDENTIFYING or span.kind not in IDENTIFYING else span.kind
            )
            span = Span(last.start, max(last.end, span.end), kind)
        merged.append(span)
    return merged


@dataclass(frozen=True)
class Finding:
    """One sentence that discloses."""

    start: int
    end: int
    categories: tuple[Category, ...]  # most telling first
    subject: Subject
    score: float
    spans: tuple[Span, ...]
    source: Source = Source.MODEL
    answers: Turn | None = None  # the earlier sentence without which this one would be harmless

    @property
    def severity(self) -> Severity:
        return highest_severity(self.categories)

    @property
    def used_context(self) -> bool:
        return self.answers is not None

    def to_json(self) -> dict[str, Any]:
        facts = [FACTS[category] for category in self.categories]
        return {
            "start": self.start,
            "end": self.end,
            "categories": list(self.categories),
            "subject": self.subject,
            "severity": self.severity,
            "score": round(self.score, 4),
            "used_context": self.used_context,
            "spans": [vars(span).copy() for span in self.spans],
            "dpv": list(dict.fromkeys(concept for fact in facts for concept in fact.dpv)),
            "groups": list(dict.fromkeys(fact.group for fact in facts)),
        }


def joined_between(findings: Iterable[Finding], start: int, end: int) -> tuple[Finding, ...]:
    """Make at most one finding of what several readings found from `start` to `end`."""
    first, spans = None, []
    for finding in findings:
        inside = [span for span in finding.spans if span.start < end and start < span.end]
        if inside or (not finding.spans and finding.start < end and start < finding.end):
            first = first or finding
            spans += [Span(max(s.start, start), min(s.end, end), s.kind) for s in inside]
    if not first:
        return ()
    kept = merge_spans(spans) if first.spans else []  # with none, all of it is masked
    return (replace(first, start=start, end=end, spans=tuple(kept)),)


@dataclass(frozen=True)
class Unchecked:
    start: int
    end: int
    reason: Reason


@dataclass(frozen=True)
class Report:
    findings: tuple[Finding, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    risk: float = 0.0  # the highest sentence score, flagged or not
    sentences: int = 0
    let_pass: int = 0  # disclosures that this audience may read
    participants: tuple[Span, ...] = ()  # names in a chat or mail: masked, but not findings

    @property
    def status(self) -> Status:
        if self.findings:
            return Status.FOUND
        return Status.UNCHECKED if self.unchecked else Status.CLEAR

    @classmethod
    def combine(cls, parts: Iterable["Report"]) -> "Report":
        """Join the reports on parts of one text, as `Guard.stream` yields them."""
        findings: list[Finding] = []
        unchecked: list[Unchecked] = []
        participants: list[Span] = []
        risk, sentences, let_pass = 0.0, 0, 0
        for part in parts:
            findings += part.findings
            unchecked += part.unchecked
            participants += part.participants
            risk = max(risk, part.risk)
            sentences += part.sentences
            let_pass += part.let_pass
        position = attrgetter("start")
        return cls(
            tuple(sorted(findings, key=position)),
            tuple(sorted(unchecked, key=position)),
            risk,
            sentences,
            let_pass,
            tuple(sorted(participants, key=position)),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "risk": round(self.risk, 6),
            "unchecked": [vars(part).copy() for part in self.unchecked],
            "findings": [finding.to_json() for finding in self.findings],
        }
