"""The one way through: text -> turns -> sentences -> window -> verdict -> report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from guard.detection.judge import Verdict, judge
from guard.detection.model import Model, shipped_model
from guard.detection.walk import Sentence, turns_in_window, walk
from guard.parallel import CORES, mapped
from guard.policy import Policy
from guard.report import ME, Finding, Reason, Report, Span, Turn, Unchecked, joined_between
from guard.taxonomy import Category, SpanKind, Subject
from guard.text.folding import Folded
from guard.text.limits import MAX_INPUT_BYTES

__all__ = ["Guard", "turns_in_window"]

CACHED_SENTENCES = 8192  # about 100,000 words


class Guard:
    """Checks text for disclosures. One instance may serve several threads."""

    def __init__(self, policy: Policy | None = None, model: Model | None = None) -> None:
        self.policy = policy or Policy()
        self._judge = lru_cache(CACHED_SENTENCES)(partial(judge, model or shipped_model()))

    def check(
        self,
        text: str,
        context: Sequence[Turn] = (),
        *,
        policy: Policy | None = None,
        me: str | None = None,
    ) -> Report:
        """Check `text`, which follows `context`. In a copied chat, `me` is the user's name."""
        return Report.combine(self.stream(text, context, policy=policy, me=me, threads=CORES))

    def stream(
        self,
        text: str,
        context: Sequence[Turn] = (),
        *,
        policy: Policy | None = None,
        me: str | None = None,
        threads: int = 1,
    ) -> Iterator[Report]:
        """Yield a report a sentence, for `Report.combine`. The caller may stop at any point."""
        policy = policy or self.policy
        if len(text) > MAX_INPUT_BYTES:
            yield Report(unchecked=(Unchecked(0, len(text), Reason.TOO_LARGE),))
            return
        if policy.terms.unreadable and text.strip():
            yield Report(unchecked=(Unchecked(0, len(text), Reason.TERMS_LOCKED),))
        folded = Folded(text)

        def verdict_on(sentence: Sentence) -> Verdict:
            start, end = folded.original_range(sentence.start, sentence.end)
            return self._judge(sentence.label + text[start:end], sentence.heard, policy)

        def report_on(sentence: Sentence) -> Report:
            start, end = folded.original_range(sentence.start, sentence.end)
            readings = (sentence, *sentence.row)
            verdicts = list(map(verdict_on, readings))
            found = (_placed(v, s, folded, me) for v, s in zip(verdicts, readings, strict=True))
            is_foreign = any(verdict.foreign for verdict in verdicts)
            return Report(
                joined_between(filter(None, found), start, end),
                (Unchecked(start, end, Reason.NOT_ENGLISH),) if is_foreign else (),
                max(verdict.score for verdict in verdicts),
                sentences=int(any(reading.window is not None for reading in readings)),
                let_pass=int(any(verdict.let_pass for verdict in verdicts)),
                participants=_participants(sentence, folded),
            )

        yield from mapped(report_on, walk(folded.text, context, me), threads)

    def forget(self) -> None:
        """Drop the cached sentences."""
        self._judge.cache_clear()


def _participants(sentence: Sentence, folded: Folded) -> tuple[Span, ...]:
    return tuple(Span(*folded.original_range(*name), SpanKind.PERSON) for name in sentence.names)


def _placed(verdict: Verdict, sentence: Sentence, folded: Folded, me: str | None) -> Finding | None:
    """Move a finding from its sentence into the original text and the conversation."""
    finding, at = verdict.finding, sentence.start - len(sentence.label)
    if not finding or (
        finding.categories == (Category.IDENTITY,) and _only_names(sentence, folded)
    ):
        return None
    spans = [
        Span(*folded.original_range(max(at + span.start, sentence.start), at + span.end), span.kind)
        for span in finding.spans
        if span.end > len(sentence.label)
    ]
    if sentence.window is None:  # the name beside an address is part of what a header gives away
        spans += _participants(sentence, folded)
    said_by_another = me is not None and sentence.speaker != ME and finding.subject is Subject.SELF
    start, end = folded.original_range(sentence.start, sentence.end)
    return replace(
        finding,
        start=start,
        end=end,
        subject=Subject.OTHER if said_by_another else finding.subject,
        spans=tuple(spans),
        answers=sentence.answers if verdict.needed_context else None,
    )


def _only_names(sentence: Sentence, folded: Folded) -> bool:
    """Whether it is a greeting or a sign-off: participants' names and at most one other word."""
    words = folded.text[sentence.start : sentence.end].split()
    named = sum(len(folded.text[start:end].split()) for start, end in sentence.names)
    return named > 0 and len(words) - named <= 1 and not any(map(str.isdigit, "".join(words)))
