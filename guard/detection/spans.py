"""Grow the model's telling tokens into whole words, and cut allowed words out of them."""

import re
from collections.abc import Iterable

from guard.detection.model import Token
from guard.report import Span
from guard.taxonomy import SpanKind

# Inner punctuation belongs to the word: 12,000 and o'brien and hunter#2 are hidden whole.
_WORD = re.compile(
    r"[$\u00a3\u20ac@#+]?\w++(?:(?!'s\b)(?:['@#$%^&*+!-]++|(?<=\d)[.,:/](?=\d)|\.(?=\w))\w++)*+%?",
    re.IGNORECASE,
)
_BETWEEN_HOLES = re.compile(r"[$\u00a3\u20ac]?\w(?:[^\0]*\w)?")
_LEAD_IN = re.compile(r"(?:(?:with|and|an|the|my) )+", re.IGNORECASE)
_JOINERS = {"", " ", "-"}


def spans_of(sentence: str, telling: Iterable[Token]) -> list[Span]:
    kinds = {index: token.kind for token in telling for index in range(token.start, token.end)}
    spans: list[Span] = []
    for word in _WORD.finditer(sentence) if kinds else ():
        kind = next((kinds[index] for index in range(*word.span()) if index in kinds), None)
        start, last = word.start(), spans[-1] if spans else None
        if kind is None:
            continue
        if word[0] in "sS" and sentence.endswith("'", 0, start):
            # Part of "Crohn's" and "St Mary's", but after a name it is only the possessive.
            if last and last.end == start - 1 and last.kind is not SpanKind.PERSON:
                spans[-1] = Span(last.start, word.end(), last.kind)
            continue
        if last and last.kind is kind and sentence[last.end : start] in _JOINERS:
            start = spans.pop().start
        spans.append(Span(start, word.end(), kind))
    return [_without_lead_in(sentence, span) for span in spans]


def _without_lead_in(sentence: str, span: Span) -> Span:
    lead_in = span.kind is SpanKind.DETAIL and _LEAD_IN.match(sentence, span.start, span.end)
    return Span(lead_in.end(), span.end, span.kind) if lead_in else span


def without(sentence: str, spans: Iterable[Span], holes: list[tuple[int, int]]) -> list[Span]:
    """Cut `holes` out of the spans, keeping the words that remain."""
    if not holes:
        return list(spans)
    blanked = blank(sentence, holes)
    return [
        Span(*part.span(), span.kind)
        for span in spans
        for part in _BETWEEN_HOLES.finditer(blanked, span.start, span.end)
    ]


def blank(sentence: str, holes: Iterable[tuple[int, int]], filler: str = "\0") -> str:
    characters = list(sentence)
    for start, end in holes:
        characters[start:end] = filler * (end - start)
    return "".join(characters)
