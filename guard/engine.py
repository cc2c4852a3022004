"""The one way through: text -> turns -> sentences -> window -> verdict -> report."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice

from guard.detection.judge import Verdict, judge
from guard.detection.model import Model, shipped_model
from guard.detection.window import LOOK_BACK, Said, choose_window, question_in
from guard.policy import Policy
from guard.report import ME, Finding, Reason, Report, Span, Turn, Unchecked, merge_spans
from guard.taxonomy import SpanKind, Subject
from guard.text.folding import Folded, fold
from guard.text.limits import MAX_INPUT_BYTES
from guard.text.sentences import split_sentences
from guard.text.transcript import split_messages

CACHED_SENTENCES = 4096
PARALLEL_FROM_CHARACTERS = 600
_CONTEXT_TAIL = 4000
_BATCH = 128


@dataclass(frozen=True)
class _Sentence:
    start: int  # in the folded text
    end: int
    speaker: str
    window: tuple[Turn, ...] | None  # None for a header
    names: tuple[tuple[int, int], ...] = ()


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
        threads = (os.cpu_count() or 1) if len(text) >= PARALLEL_FROM_CHARACTERS else 1
        return Report.combine(self.stream(text, context, policy=policy, me=me, threads=threads))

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

        def report_on(sentence: _Sentence) -> Report:
            start, end = folded.original_range(sentence.start, sentence.end)
            window = sentence.window and _as_heard_by(sentence.speaker, sentence.window)
            verdict = self._judge(text[start:end], window, policy)
            return Report(
                (_placed(verdict.finding, verdict, sentence, folded, me),)
                if verdict.finding
                else (),
                (Unchecked(start, end, Reason.NOT_ENGLISH),) if verdict.foreign else (),
                verdict.score,
                sentences=sentence.window is not None,
                let_pass=verdict.let_pass,
                participants=_people(sentence.names, folded),
            )

        yield from _mapped(report_on, _sentences(folded.text, context, me), threads)

    def forget(self) -> None:
        """Drop the cached sentences."""
        self._judge.cache_clear()


def turns_in_window(context: Sequence[Turn]) -> list[int]:
    """Index the turns that the writer's next sentence would be read with."""
    earlier = _last_sentences(context)
    chosen = choose_window(_as_heard_by(ME, [turn for _, turn in earlier]))
    return sorted({earlier[index][0] for index in chosen})


def _last_sentences(context: Sequence[Turn]) -> list[tuple[int, Turn]]:
    found = []
    for index in range(len(context))[-LOOK_BACK:]:
        speaker, text = context[index].speaker, fold(context[index].text[-_CONTEXT_TAIL:])
        found += [(index, Turn(speaker, text[start:end])) for start, end in split_sentences(text)]
    return found[-LOOK_BACK:]


def _as_heard_by(speaker: str, turns: Iterable[Turn]) -> tuple[Said, ...]:
    return tuple(Said(turn.speaker == speaker, turn.text) for turn in turns)


def _sentences(text: str, context: Sequence[Turn], me: str | None) -> Iterator[_Sentence]:
    earlier = deque((turn for _, turn in _last_sentences(context)), maxlen=LOOK_BACK)
    for message in split_messages(text):
        speaker = (
            ME if me and message.speaker.casefold() == fold(me).casefold() else message.speaker
        )
        names = message.names
        for start, end in split_sentences(text, *message.header) if message.header else ():
            own = tuple(name for name in names if start <= name[0] < end)
            names = tuple(name for name in names if name not in own)
            yield _Sentence(start, end, speaker, None, own)
        for start, end in split_sentences(text, *message.body):
            window = tuple(earlier[i] for i in choose_window(_as_heard_by(speaker, earlier)))
            yield _Sentence(start, end, speaker, window, names)
            names = ()
            earlier.append(Turn(speaker, text[start:end]))


def _people(names: Iterable[tuple[int, int]], folded: Folded) -> tuple[Span, ...]:
    return tuple(Span(*folded.original_range(*name), SpanKind.PERSON) for name in names)


def _placed(
    finding: Finding, verdict: Verdict, sentence: _Sentence, folded: Folded, me: str | None
) -> Finding:
    """Move a finding from its sentence into the original text and the conversation."""
    at, window = sentence.start, sentence.window
    spans = [Span(*folded.original_range(at + s.start, at + s.end), s.kind) for s in finding.spans]
    answers = None
    if window is None:  # the name beside an address is part of what a header gives away
        spans += _people(sentence.names, folded)
    elif verdict.needed_context:
        question = question_in(_as_heard_by(sentence.speaker, window))
        answers = window[-1 if question is None else question]
    said_by_another = me is not None and sentence.speaker != ME and finding.subject is Subject.SELF
    start, end = folded.original_range(at, sentence.end)
    return replace(
        finding,
        start=start,
        end=end,
        subject=Subject.OTHER if said_by_another else finding.subject,
        spans=tuple(merge_spans(spans)),
        answers=answers,
    )


def _mapped(
    work: Callable[[_Sentence], Report], sentences: Iterator[_Sentence], threads: int
) -> Iterator[Report]:
    """Map in order, a batch at a time, so that memory stays flat."""
    if threads == 1:
        yield from map(work, sentences)
        return
    with ThreadPoolExecutor(threads) as pool:
        while batch := list(islice(sentences, _BATCH)):
            yield from pool.map(work, batch)
