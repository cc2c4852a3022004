"""Cut running text into passages, so that memory does not grow with the file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from guard.documents.passage import CONTEXT_TURNS, Passage
from guard.report import Turn
from guard.text.folding import Folded, fold
from guard.text.grids import last_row_start, open_heading
from guard.text.transcript import find_posts, read_turns

CHUNK_CHARACTERS = 32_000
_TAIL = 4000
_LINE_BREAK = re.compile(r"\r\n?|\n")


def count_lines(text: str, start: int = 0, end: int | None = None) -> int:
    return len(_LINE_BREAK.findall(text, start, len(text) if end is None else end))


def passages_of(pieces: Iterable[str], like: Passage = Passage("")) -> Iterator[Passage]:  # noqa: B008
    """Yield passages whose texts add up to `pieces`, each with the turns that came before it."""
    line, offset, context = like.line, 0, like.context
    previous = heading = ""
    for text in _chunks(pieces):
        if previous:
            line, offset = line + count_lines(previous), offset + len(previous)
            context, heading = last_turns(previous), open_heading(heading + fold(previous))
        yield replace(like, text=text, line=line, offset=offset, context=context, heading=heading)
        previous = text


def last_turns(text: str) -> tuple[Turn, ...]:
    return tuple(read_turns(text[-_TAIL:])[-CONTEXT_TURNS:])


def _chunks(pieces: Iterable[str]) -> Iterator[str]:
    waiting: list[str] = []
    size = 0
    for piece in pieces:
        waiting.append(piece)
        size += len(piece)
        if size > CHUNK_CHARACTERS:
            text, at = "".join(waiting), 0
            while len(text) - at > CHUNK_CHARACTERS:
                cut = at + _cut(text[at : at + CHUNK_CHARACTERS])
                yield text[at:cut]
                at = cut
            waiting, size = [text[at:]], len(text) - at
    if size:
        yield "".join(waiting)


def _cut(text: str) -> int:
    """Cut in the second half: between messages or rows, else at the widest gap, not in a key."""
    half, end = len(text) // 2, len(text) - 1
    folded = Folded(text)
    last_post = max(post.extent[0] for post in find_posts(folded.text))
    if len(folded.text) // 2 < last_post < len(folded.text):
        return text.rfind("\n", half, folded.original_range(last_post, last_post + 1)[0]) + 1 or end
    if (key := text.rfind("-----BEGIN", half)) > text.rfind("-----END", half, end - 64):
        return key
    if len(folded.text) // 2 < (row := last_row_start(folded.text)):
        return folded.original_range(row - 1, row)[1]
    for gap in ("\n\n", "\n\r\n", ".\n", ".\r\n", "\n", ". ", " "):
        if (at := text.rfind(gap, half, end)) >= 0:
            return at + len(gap)
    return end
