"""Walk a text sentence by sentence, each with its speaker and its window of earlier sentences."""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from guard.detection.rules import find_values
from guard.detection.window import LOOK_BACK, Said, choose_window, question_in
from guard.report import ME, Turn
from guard.text.fields import is_measurement, is_question, label_for
from guard.text.folding import Range, fold
from guard.text.grids import Cell, Row, rows_and_prose
from guard.text.sentences import LONGEST_SENTENCE, split_sentences
from guard.text.transcript import split_messages
from guard.text.transcript.post import THEM


@dataclass(frozen=True)
class Sentence:
    start: int  # in the folded text
    end: int
    speaker: str
    window: tuple[Turn, ...] | None  # None for a header, and where else only the rules read
    names: tuple[Range, ...] = ()  # of participants
    label: str = ""  # what a table's bare cell is read after: "password: "
    row: tuple["Sentence", ...] = ()  # what a cell is part of when its row is read as running text

    @property
    def heard(self) -> tuple[Said, ...] | None:
        return None if self.window is None else _as_heard_by(self.speaker, self.window)

    @property
    def answers(self) -> Turn | None:
        """The other side's question, or else the sentence before."""
        question = question_in(self.heard or ())
        return self.window[-1 if question is None else question] if self.window else None


def walk(folded: str, context: Sequence[Turn], me: str | None) -> Iterator[Sentence]:
    earlier = deque((turn for _, turn in _last_sentences(context)), maxlen=LOOK_BACK)
    own_name = me and fold(me).casefold()
    for message in split_messages(folded):
        speaker = ME if message.speaker.casefold() == own_name else message.speaker
        names = deque(sorted(message.names))
        for start, end in split_sentences(folded, *message.header) if message.header else ():
            yield Sentence(start, end, speaker, None, _take_before(names, end))
        for part in rows_and_prose(folded, *message.body):
            if isinstance(part, Row):
                sentences = _cells(folded, part, speaker, earlier)
            else:
                sentences = _running(folded, part, speaker, earlier)
            for sentence in sentences:
                own_names = _take_before(names, sentence.end)
                yield replace(sentence, names=own_names) if own_names else sentence


def _running(folded: str, extent: Range, speaker: str, said: deque[Turn]) -> Iterator[Sentence]:
    for start, end in split_sentences(folded, *extent):
        window = tuple(said[i] for i in choose_window(_as_heard_by(speaker, said)))
        yield Sentence(start, end, speaker, window)
        said.append(Turn(speaker, folded[start:end]))


def _cells(folded: str, row: Row, speaker: str, earlier: deque[Turn]) -> Iterator[Sentence]:
    """A cell gets its meaning from its heading, or from its neighbours: "HIV | positive"."""
    above = tuple(earlier)
    whole = list(_running(folded, row.extent, speaker, earlier))
    for cell in row.cells:
        label, said = _lead_in(folded, cell, speaker, above)
        misleads = is_measurement(cell.field, folded[slice(*cell.extent)].strip())
        for part in _running(folded, cell.extent, speaker, said):
            if cell.is_column_name:
                yield replace(part, window=None, label=label)
                continue
            first = bisect_right(whole, part.start, key=attrgetter("end"))
            last = bisect_left(whole, part.end, key=attrgetter("start"))
            window = None if misleads else part.window
            yield replace(part, window=window, label=label, row=tuple(whole[first:last]))


def _lead_in(
    folded: str, cell: Cell, speaker: str, earlier: Sequence[Turn]
) -> tuple[str, deque[Turn]]:
    """A cell's label, and what it follows: a question that it answers, but no other cell."""
    text, field = folded[slice(*cell.extent)].strip(), cell.field
    label, question = label_for(field, text), question_in(_as_heard_by(speaker, earlier))
    said = [] if question is None else [earlier[question]]
    if cell.left and len(find_values(text, cell.left)) > len(find_values(text)):
        label, said = "", [Turn(speaker, cell.left)]  # "PIN" beside it says more than any heading
    elif is_question(field):
        said = [Turn(ME if speaker == THEM else THEM, field)]
    return label and f"{label}: ", deque(said, maxlen=LOOK_BACK)


def turns_in_window(context: Sequence[Turn]) -> list[int]:
    """Index the turns that the writer's next sentence would be read with."""
    earlier = _last_sentences(context)
    chosen = choose_window(_as_heard_by(ME, [turn for _, turn in earlier]))
    return sorted({earlier[index][0] for index in chosen})


def _last_sentences(context: Sequence[Turn]) -> list[tuple[int, Turn]]:
    found = []
    for index in range(len(context))[-LOOK_BACK:]:
        speaker, text = context[index].speaker, fold(context[index].text[-LONGEST_SENTENCE:])
        found += [(index, Turn(speaker, text[start:end])) for start, end in split_sentences(text)]
    return found[-LOOK_BACK:]


def _as_heard_by(speaker: str, turns: Iterable[Turn]) -> tuple[Said, ...]:
    return tuple(Said(turn.speaker == speaker, turn.text) for turn in turns)


def _take_before(names: deque[Range], end: int) -> tuple[Range, ...]:
    taken = []
    while names and names[0][0] < end:
        taken.append(names.popleft())
    return tuple(taken)
