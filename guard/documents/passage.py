"""What every format is read into."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from guard.errors import InputError
from guard.report import ME, Turn

MAX_FILE_MEGABYTES = 100
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1_000_000
CONTEXT_TURNS = 8
NOT_DOCUMENTS = frozenset({".git", ".hg", ".svn", ".DS_Store", "__MACOSX"})
ONLY_PICTURES = "it has pictures and no text (a scan?)"
_NAMED = 5


class PartlyReadError(InputError):
    """Raised after a file's last passage, to name the parts that could not be read."""

    @classmethod
    def naming(cls, problems: Sequence[str]) -> "PartlyReadError":
        more = f"; and {len(problems) - _NAMED:,} more" if len(problems) > _NAMED else ""
        return cls("; ".join(problems[:_NAMED]) + more)


class Role(Enum):
    TEXT = auto()
    HIDDEN = auto()  # comments and tracked deletions: checked, and left out of a copy as text
    MARKUP = auto()  # field names, links and scripts: only the rules and terms count
    SENDER = auto()  # as MARKUP, and masked as a participant
    ECHO = auto()  # repeats another passage: masked, but not reported twice


class SourceLines:
    """The file's line for each offset of a text that was extracted from it."""

    def __init__(self, first: int = 1) -> None:
        self._offsets, self._lines, self._size = array("I", [0]), array("I", [first]), 0

    def extend(self, text: str, line: int) -> None:
        if line != self._lines[-1]:
            self._offsets.append(self._size)
            self._lines.append(line)
        self._size += len(text)

    def at(self, offset: int) -> int:
        return self._lines[bisect_right(self._offsets, offset) - 1]


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of a file that is checked in one go."""

    text: str
    line: int = 1
    offset: int = 0  # of `text` in the running text that it was cut from
    place: str = ""  # "page 2"
    role: Role = Role.TEXT
    label: str = ""  # the column or key that says what a short value means
    heading: str = ""  # of the table that `text` starts in the middle of
    row: tuple[str, int] | None = None  # a cell's row as running text, and its offset there
    speaker: str = ME
    context: tuple[Turn, ...] = ()
    source_lines: SourceLines | None = None  # of the running text; overrides `line`
    slots: tuple[tuple[int, int], ...] = ()  # number and length of each cell or token in `text`
