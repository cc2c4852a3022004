"""Check passages on every core, in order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar

from guard.documents.passage import Passage, Role
from guard.parallel import CORES, mapped
from guard.report import ME, Finding, Reason, Report, Source, Span, Turn, joined_between
from guard.taxonomy import SpanKind, Subject
from guard.text.transcript.names import could_be_name, identifies

if TYPE_CHECKING:
    from guard.engine import Guard

T = TypeVar("T")

_LONG_PASSAGE = 2000  # characters
_EMPTY = Report()


def checked(
    guard: "Guard", items: Iterable[tuple[T, Passage | None]], me: str | None = None
) -> Iterator[tuple[T, Passage | None, Report]]:
    """Share out a long passage's sentences among the cores, and short passages whole."""

    def check(item: tuple[T, Passage | None], threads: int = 1) -> tuple[T, Passage | None, Report]:
        tag, passage = item
        return tag, passage, check_passage(guard, passage, me, threads) if passage else _EMPTY

    def is_long(item: tuple[T, Passage | None]) -> bool:
        return item[1] is not None and len(item[1].text) >= _LONG_PASSAGE

    for long, run in groupby(items, is_long):
        if long:
            yield from (check(item, CORES) for item in run)
        else:
            yield from mapped(check, run)


def check_passage(
    guard: "Guard", passage: Passage, me: str | None = None, threads: int = 1
) -> Report:
    prefix = f"{passage.label}: " if passage.label else passage.heading
    own = {passage.speaker.casefold(), *([me.casefold()] if me and passage.speaker == ME else [])}
    context = [Turn(ME, t.text) if t.speaker.casefold() in own else t for t in passage.context]
    parts = guard.stream(prefix + passage.text, context, me=me, threads=threads)
    report = moved(Report.combine(parts), -len(prefix))
    if passage.role in (Role.MARKUP, Role.SENDER):
        is_person = passage.role is Role.SENDER and identifies(passage.text)
        participants = (Span(0, len(passage.text), SpanKind.PERSON),) if is_person else ()
        if is_person and not could_be_name(passage.text):  # a group's title can tell a lot
            return replace(report, participants=participants)
        return Report(
            tuple(found for found in report.findings if found.source is not Source.MODEL),
            tuple(part for part in report.unchecked if part.reason is not Reason.NOT_ENGLISH),
            participants=participants,
        )
    if passage.row and not report.findings:
        row, at = passage.row
        found = moved(Report.combine(guard.stream(row)), -at).findings
        report = replace(report, findings=joined_between(found, 0, len(passage.text)))
    if me and passage.speaker != ME and passage.speaker.casefold() != me.casefold():
        return replace(report, findings=tuple(map(_about_another, report.findings)))
    return report


def _about_another(finding: Finding) -> Finding:
    return replace(finding, subject=Subject.OTHER) if finding.subject is Subject.SELF else finding


def moved(report: Report, by: int) -> Report:
    """Shift every offset, and cut off what would fall before the start."""

    def spans(given: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(Span(max(s.start + by, 0), s.end + by, s.kind) for s in given if s.end > -by)

    if not by:
        return report
    return replace(
        report,
        findings=tuple(
            replace(f, start=max(f.start + by, 0), end=f.end + by, spans=spans(f.spans))
            for f in report.findings
            if f.end > -by
        ),
        unchecked=tuple(
            replace(part, start=max(part.start + by, 0), end=part.end + by)
            for part in report.unchecked
            if part.end > -by
        ),
        participants=spans(report.participants),
    )
