"""Find any of many phrases on whole words, in time that does not grow with their number."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Generic, TypeVar

from guard.text.folding import fold

T = TypeVar("T")

# Scripts written without spaces have no word boundary to look for, so each character is a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[^\W_{_UNSPACED}]+|\S")
_END = ""


class PhraseFinder(Generic[T]):
    """Case, accents and the amount of space between words make no difference."""

    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self._tree: dict[str, Any] = {}
        for phrase, label in phrases:
            node = self._tree
            for token in _TOKEN.findall(fold(phrase)):
                node = node.setdefault(token.casefold(), {})
            if node is not self._tree:
                node.setdefault(_END, label)

    def find(self, folded: str) -> Iterator[tuple[int, int, T]]:
        """Yield every match, overlapping ones too, in order of their ends."""
        if not self._tree:
            return
        open_paths: list[tuple[int, dict[str, Any]]] = []
        for token in _TOKEN.finditer(folded):
            word = token[0].casefold()
            open_paths.append((token.start(), self._tree))
            open_paths = [(start, node[word]) for start, node in open_paths if word in node]
            for start, node in open_paths:
                if _END in node:
                    yield start, token.end(), node[_END]


@lru_cache(maxsize=8)
def _finder(phrases: tuple[str, ...]) -> PhraseFinder[None]:
    return PhraseFinder((phrase, None) for phrase in phrases)


def find_phrases(phrases: tuple[str, ...], folded: str) -> list[tuple[int, int]]:
    return [(start, end) for start, end, _ in _finder(phrases).find(folded)] if phrases else []
