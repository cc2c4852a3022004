"""Choose what masking hides."""

from collections.abc import Iterable, Iterator

from guard.report import Finding, Report, Span, merge_spans
from guard.taxonomy import IDENTIFYING, Category, SpanKind
from guard.text.folding import Folded, fold
from guard.text.phrases import PhraseFinder

_SHORTEST_REPEAT = 2
# Names that are also everyday words: their lower-case occurrences are not the person.
_ALSO_WORDS = frozenset(
    [
        "will",
        "may",
        "mark",
        "bill",
        "pat",
        "sue",
        "rob",
        "art",
        "ray",
        "hope",
        "grace",
        "faith",
        "joy",
        "rose",
        "june",
        "april",
        "summer",
        "dawn",
        "rich",
        "frank",
        "drew",
        "chase",
        "guy",
        "max",
        "page",
        "young",
        "long",
        "white",
        "black",
        "brown",
        "green",
        "king",
        "hall",
        "us",
        "me",
        "you",
        "the",
        "and",
        "van",
        "von",
        "del",
        "der",
        "mum",
        "mom",
        "dad",
    ]
)
_TITLES = frozenset(["mr", "mrs", "ms", "miss", "dr", "prof", "sir", "aunt", "uncle"])


def spans_to_hide(text: str, report: Report, *, identifiers_only: bool = False) -> list[Span]:
    """The findings' spans, the participants, and every other occurrence of a name or value."""
    chosen = [span for found in report.findings for span in own_spans(found, identifiers_only)]
    return with_repeats(text, [*chosen, *report.participants])


def own_spans(finding: Finding, identifiers_only: bool) -> Iterable[Span]:
    spans = finding.spans or (Span(finding.start, finding.end, SpanKind.DETAIL),)
    # A password is never "what" a chatbot needs to know, whatever kind the model took it for.
    if identifiers_only and finding.categories != (Category.SECRET,):
        return [span for span in spans if span.kind in IDENTIFYING]
    return spans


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
    repeats = [
        Span(*folded.original_range(start, end), kind)
        for start, end, kind in finder.find(folded.text)
        if folded.text[start:end] not in _ALSO_WORDS and not _in_number(folded.text, start, end)
    ]
    return merge_spans([*spans, *repeats])


def _forms(words: str, kind: SpanKind) -> Iterator[str]:
    if len(words) >= _SHORTEST_REPEAT:
        yield words
    if kind is SpanKind.PERSON:  # "Dana Whitlock" comes back as "Dana" or "Ms Whitlock"
        parts = (part.strip(".,\"'()") for part in fold(words).split())
        yield from (p for p in parts if len(p) > 2 and p[0].isalpha() and p.lower() not in _TITLES)


def _in_number(text: str, start: int, end: int) -> bool:
    """A masked age of 33 does not make 33.5 or 12:33 a repeat."""
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    joined = (before[:1].isdigit() and before[1:] in (".", ",", ":")) or (
        after[1:].isdigit() and after[:1] in ".,:"
    )
    return joined and end - start <= 3 and text[start:end].isdigit()
