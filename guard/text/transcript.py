"""Who said what: plain text, a copied chat or an email thread."""

import re
from dataclasses import dataclass

from guard.report import ME, Turn
from guard.text.folding import Folded

Range = tuple[int, int]


@dataclass(frozen=True)
class Message:
    """Ranges are into folded text.

    `header` holds only names, addresses, times and the app's own labels; the model does not read
    it, but the rules do. `names` are the participants' names in header, greeting and signature.
    """

    speaker: str
    body: Range
    header: Range | None = None
    names: tuple[Range, ...] = ()


_ADDRESS_LINE = re.compile(r"(?:from|to|cc): *([^<\n]+?) *<[^\n]*", re.IGNORECASE)


def split_messages(folded: str) -> list[Message]:
    """Return messages oldest first. Their headers and bodies cover every non-space character."""
    if line := _ADDRESS_LINE.match(folded):
        return [Message(line[1], (line.end(), len(folded)), line.span(), (line.span(1),))]
    return [Message(ME, (0, len(folded)))]


def read_turns(text: str) -> list[Turn]:
    """Return the turns of `text`, oldest first. Plain text is one turn by `me`."""
    folded = Folded(text)
    messages = [m for m in split_messages(folded.text) if m.body[0] < m.body[1]]
    return [Turn(m.speaker, text[slice(*folded.original_range(*m.body))].strip()) for m in messages]
