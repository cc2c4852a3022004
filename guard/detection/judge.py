"""The verdict on one sentence, from the model, the rules, the term lists and the policy."""

from collections.abc import Sequence
from dataclasses import dataclass

from guard.detection.model import Model, Reading
from guard.detection.rules import Proof, Value, find_values
from guard.detection.spans import blank, spans_of, without
from guard.detection.window import Said
from guard.masking.placeholders import PLACEHOLDER
from guard.policy import Policy
from guard.report import Finding, Source, Span, merge_spans
from guard.taxonomy import Category, SpanKind, Subject
from guard.text.folding import Range, fold
from guard.text.phrases import find_phrases
from guard.text.scripts import in_another_script

RULE_SCORE = 0.99
FOREIGN_THRESHOLD = 0.5
PREFERENCE_THRESHOLD = 0.07  # only `strict` shows it, and that favours recall


@dataclass(frozen=True)
class Verdict:
    score: float
    finding: Finding | None = None  # offsets are into the folded sentence
    needed_context: bool = False
    foreign: bool = False
    let_pass: bool = False


def judge(model: Model, original: str, window: Sequence[Said] | None, policy: Policy) -> Verdict:
    """Judge a sentence; with no `window` it is a header, which only rules and terms read."""
    sentence, terms = fold(original), policy.terms
    reading = (
        None if window is None or in_another_script(sentence) else model.read(sentence, window)
    )
    # What the model finds in a foreign sentence counts, as it may be a name. Its silence does not.
    foreign = window is not None and _is_foreign(sentence, reading)
    allowed = find_phrases(terms.allow, sentence)
    hidden = find_phrases(terms.enforced, sentence)
    hidden += [term for term in find_phrases(terms.hide, sentence) if not _inside(term, allowed)]

    found = find_values(sentence, window[-1].text if window else "", policy.region)
    values = [value for value in found if not _inside((value.start, value.end), allowed)]
    proven = [value for value in values if _is_proven(value, None if foreign else reading, model)]
    allowed += [placeholder.span() for placeholder in PLACEHOLDER.finditer(sentence)]
    told, spans = _told(model, sentence, window or (), reading, allowed, policy)

    # A secret leads; otherwise the model knows best what is most telling.
    certain = [Category.SECRET] * bool(hidden) + [value.category for value in proven]
    ranked = sorted([*told, *certain], key=lambda c: not (c is Category.SECRET and c in certain))
    watched = [category for category in dict.fromkeys(ranked) if policy.watches(category)]
    shown = [category for category in watched if policy.underlines(category)]
    score = max(reading.score if reading else 0.0, RULE_SCORE if certain else 0.0)
    if not shown and not hidden:
        return Verdict(score, foreign=foreign, let_pass=bool(watched))

    # A rule knows a value's exact extent, so the model's guess at it gives way.
    exact = [(value.start, value.end) for value in values]
    spans = without(sentence, spans, exact + hidden)
    spans += [Span(value.start, value.end, value.kind) for value in values]
    spans += [Span(*at, SpanKind.VALUE) for at in hidden]
    finding = Finding(
        0,
        len(sentence),
        tuple(shown) or (Category.SECRET,),
        reading.subject if reading and told else Subject.SELF,
        score,
        tuple(merge_spans(spans)),
        Source.TERM if hidden else Source.RULE if proven else Source.MODEL,
    )
    leaned = bool(window) and not certain
    leaned = leaned and not _categories(model, model.read(sentence, glance=True), policy)
    return Verdict(score, finding, leaned, foreign)


def _is_foreign(sentence: str, reading: Reading | None) -> bool:
    # One word alone may as well be a name, an acronym or a loan.
    return reading is None or (reading.foreign >= FOREIGN_THRESHOLD and " " in sentence)


def _inside(inner: tuple[int, int], ranges: list[Range]) -> bool:
    return any(start <= inner[0] and inner[1] <= end for start, end in ranges)


def _is_proven(value: Value, reading: Reading | None, model: Model) -> bool:
    if value.proof is Proof.UNLESS_PUBLIC and reading:
        return reading.categories[Category.CONTACT] >= model.thresholds.private_contact
    return value.proof is not Proof.IF_FLAGGED


def _told(
    model: Model,
    sentence: str,
    window: Sequence[Said],
    reading: Reading | None,
    allowed: list[Range],
    policy: Policy,
) -> tuple[list[Category], list[Span]]:
    """What the model says that the sentence tells, apart from its allowed words."""
    if not reading or not (categories := _categories(model, reading, policy)):
        return [], []
    spans = spans_of(sentence, reading.telling)
    remaining = without(sentence, spans, allowed)
    if remaining or not allowed:
        return categories, remaining
    # The allowed words may have drawn all of the attention, so look again without them.
    rest = blank(sentence, allowed, " ")
    reading = model.read(rest, window)
    categories, remaining = _categories(model, reading, policy), spans_of(rest, reading.telling)
    return (categories, remaining) if categories and (remaining or not spans) else ([], [])


def _categories(model: Model, reading: Reading, policy: Policy) -> list[Category]:
    odds = reading.categories
    taste = [Category.PREFERENCE] if odds[Category.PREFERENCE] >= PREFERENCE_THRESHOLD else []
    if not policy.watches(Category.PREFERENCE):
        taste = []
    if reading.score < model.threshold(policy.sensitivity):
        return taste
    first, *others = sorted(set(odds) - {Category.PREFERENCE}, key=lambda c: (-odds[c], c))
    return [first, *(c for c in others if odds[c] >= model.thresholds.category), *taste]
