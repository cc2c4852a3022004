"""Choose what masking hides."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations

from guard.report import Finding, Report, Source, Span, merge_spans
from guard.taxonomy import IDENTIFYING, Category, SpanKind
from guard.text.folding import Folded, fold
from guard.text.phrases import PhraseFinder
from guard.text.transcript.words import ROLE_WORDS, TITLES

_SHORTEST_REPEAT = 2
# Names that are also everyday words: their lower-case occurrences are not the person.
_ALSO_WORDS = ROLE_WORDS.union(
    "will may mark bill pat sue rob art ray hope grace faith joy rose june april summer dawn rich "
    "frank drew chase guy max page young long white black brown green king hall us me you "
    "van von del der mum mom dad".split()
)
_NAME_PART = re.compile(r"\b[^\W\d_][\w'-]*\b")
_SHORTEST_HANDLE = 7  # shorter ones spell words: Tom Rain is no "train"
_ONLY_WHO = {Category.SECRET, Category.CONTACT, Category.IDENTITY, Category.LOCATION}
_LONG_NUMBER = re.compile(r"\d(?:[ ().-]{0,2}\d){6,}+")
_CODE = re.compile(r"(?<![^\W_])(?=[^\W\d_]*+\d)[^\W_]{8,}+")
_CODE_START = 8  # characters


def spans_to_hide(text: str, report: Report, *, identifiers_only: bool = False) -> list[Span]:
    """The findings' spans, the participants, and every other occurrence of a name or value."""
    chosen = [span for found in report.findings for span in own_spans(found, identifiers_only)]
    return with_repeats(text, [*chosen, *report.participants])


def own_spans(finding: Finding, identifiers_only: bool) -> Iterable[Span]:
    spans = finding.spans or (Span(finding.start, finding.end, SpanKind.DETAIL),)
    if not identifiers_only or _is_all_who(finding):
        return spans
    return [span for span in spans if span.kind in IDENTIFYING]


def _is_all_who(finding: Finding) -> bool:
    """A password or an address is never the "what", whatever kind the model took it for."""
    categories = set(finding.categories)
    if Category.SECRET in categories and finding.source is Source.MODEL:
        return True
    if finding.spans:
        return categories <= {Category.SECRET, Category.CONTACT}
    return categories <= _ONLY_WHO


def with_repeats(text: str, spans: list[Span]) -> list[Span]:
    """Add the other occurrences of the names and values among `spans`; sort and merge."""
    repeatable = {
        (text[span.start : span.end], span.kind): None
        for span in spans
        if span.kind in IDENTIFYING or span.kind is SpanKind.MONEY
    }
    if not repeatable:
        return merge_spans(spans)
    finder = PhraseFinder(
        (form, kind) for words, kind in repeatable for form in _forms(words, kind)
    )
    folded = Folded(text)
    # Whoever writes a name in lower case once will do so again.
    everyday = _ALSO_WORDS - {words for words, _ in repeatable}
    values = [fold(words) for words, kind in repeatable if kind is SpanKind.VALUE]
    found = [*finder.find(folded.text), *_respelled(folded.text, values)]
    repeats = [
        Span(*folded.original_range(start, end), kind)
        for start, end, kind in found
        if folded.text[start:end] not in everyday and not _in_number(folded.text, start, end)
    ]
    return merge_spans([*spans, *repeats])


def _respelled(text: str, values: list[str]) -> Iterator[tuple[int, int, SpanKind]]:
    """Find a long number that is grouped in another way, and a code inside a longer word."""
    numbers = {_digits(value) for value in values if _LONG_NUMBER.fullmatch(value.lstrip("(+"))}
    for number in _LONG_NUMBER.finditer(text) if numbers else ():
        if _digits(number[0]) in numbers:
            yield *number.span(), SpanKind.VALUE
    codes = set(filter(_CODE.fullmatch, values))
    lengths: defaultdict[str, set[int]] = defaultdict(set)
    for code in codes:
        lengths[code[:_CODE_START]].add(len(code))
    for word in _CODE.finditer(text) if codes else ():
        for at in range(word.start(), word.end() - _CODE_START + 1):
            for length in lengths.get(text[at : at + _CODE_START], ()):
                if text[at : at + length] in codes and not word[0].isdigit():
                    yield at, at + length, SpanKind.VALUE


def _digits(number: str) -> str:
    """The last nine, which a phone number keeps with or without its country code."""
    return re.sub(r"\D", "", number)[-9:]


def _forms(words: str, kind: SpanKind) -> Iterator[str]:
    if len(words) >= _SHORTEST_REPEAT:
        yield words
    if kind is not SpanKind.PERSON:
        return
    # "Dana Whitlock" comes back as "Ms Whitlock", and in links and paths as "dwhitlock".
    parts = [p for p in _NAME_PART.findall(fold(words).lower()) if p not in TITLES]
    yield from (part for part in parts if len(part) > 2)
    names = [part for part in parts if part not in ROLE_WORDS]
    for first, last in permutations(names[:1] + names[1:][-1:], 2):
        handles = (first + last, first[0] + last)
        yield from (handle for handle in handles if len(handle) >= _SHORTEST_HANDLE)


def _in_number(text: str, start: int, end: int) -> bool:
    """A masked age of 33 does not make 33.5 or 12:33 a repeat."""
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    joined = (before[:1].isdigit() and before[1:] in (".", ",", ":")) or (
        after[1:].isdigit() and after[:1] in ".,:"
    )
    return joined and end - start <= 3 and text[start:end].isdigit()
