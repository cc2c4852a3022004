"""Turn the spans of a message's findings into terms that compare equal across messages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from guard.report import Report
from guard.taxonomy import Category, SpanKind
from guard.text.folding import fold

_LEAD_IN = re.compile(
    r"^(?:(?:an?|the|my|our|your|his|her|their|at|in|on|to|for|from|every|each|this|next|last)\s+)+",
    re.IGNORECASE,
)
_WEEKDAYS = {
    day[:3]: day
    for day in ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
}
_WEEKDAY = re.compile(rf"\b((?:{'|'.join(_WEEKDAYS.values())})s?)\b", re.IGNORECASE)
_SHORT_WEEKDAY = re.compile(r"mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun")
_POSSESSIVE = re.compile(r"'s$")
# These name another moment each time that they are said, so repeating them reveals nothing.
_FLEETING = re.compile(r"now|today|tonight|tomorrow|yesterday|week|month|year")
_EDGES = " \t\r\n,;:.!?\"'()"


class Mention(NamedTuple):
    term: str
    spelling: str  # as written, which is what an always-hide list must match
    category: Category


def mentions_in(text: str, report: Report) -> Iterator[Mention]:
    for finding in report.findings:
        for span in finding.spans:
            words = text[span.start : span.end]
            # "Tuesday at 3" and "Tuesday morning" both give the weekday away.
            for part in [words] if span.kind is SpanKind.VALUE else _WEEKDAY.split(words):
                spelling = _LEAD_IN.sub("", f"{' '.join(part.strip(_EDGES).split())} ").strip()
                if term := _normalised(spelling, span.kind):
                    yield Mention(term, spelling, finding.categories[0])


def _normalised(spelling: str, kind: SpanKind) -> str | None:
    term = _POSSESSIVE.sub("", fold(spelling).casefold())
    if _WEEKDAY.fullmatch(term) or (kind is SpanKind.TIME and _SHORT_WEEKDAY.fullmatch(term)):
        return _WEEKDAYS[term[:3]]
    if term in ("and", "or") or _FLEETING.fullmatch(term) or not any(map(str.isalnum, term)):
        return None
    return term
