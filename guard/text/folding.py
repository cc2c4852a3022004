"""Fold away differences that a reader does not see, keeping a map back to the original."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from functools import lru_cache

Range = tuple[int, int]

_UNUSUAL = re.compile(r"[^\n\t -~]")
_INVISIBLE_CATEGORIES = {"Cf", "Mn", "Me"}
_LOOK_ALIKES = {
    **dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032\u00b4", "'"),
    **dict.fromkeys("\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb", '"'),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"),
}


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if unicodedata.category(character) in ("Cc", "Cs"):  # tokenizers reject lone surrogates
        return " "
    parts = unicodedata.normalize("NFKD", character)
    return "".join(p for p in parts if unicodedata.category(p) not in _INVISIBLE_CATEGORIES)


class Folded:
    """`text` has plain quotes, spaces and newlines, and no accents or zero-width characters."""

    def __init__(self, original: str) -> None:
        self._original = original
        # From each folded offset in `_marks` on, original offsets are `_shifts` ahead.
        self._marks = array("q", [0])
        self._shifts = array("q", [0])
        self.text = _UNUSUAL.sub(self._fold, original)

    def _fold(self, match: re.Match[str]) -> str:
        at = match.start()
        folded = "" if self._original.startswith("\r\n", at) else _fold_character(match[0])
        if len(folded) != 1:
            position = at - self._shifts[-1]
            for inside in range(position + 1, position + len(folded)):
                self._mark(inside, at)
            self._mark(position + len(folded), at + 1)
        return folded

    def _mark(self, folded_offset: int, original_offset: int) -> None:
        self._marks.append(folded_offset)
        self._shifts.append(original_offset - folded_offset)

    def _offset(self, folded_offset: int) -> int:
        return folded_offset + self._shifts[bisect_right(self._marks, folded_offset) - 1]

    def original_range(self, start: int, end: int) -> tuple[int, int]:
        """Map a non-empty range back. It keeps the accents of its last letter."""
        if len(self._marks) == 1:
            return start, end
        stop = self._offset(end - 1) + 1
        while stop < len(self._original) and not _fold_character(self._original[stop]):
            stop += 1
        return self._offset(start), stop


def fold(text: str) -> str:
    return Folded(text).text
