"""What the model sees: a sentence with the tail of what came before. Training shares this."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tokenizers import Tokenizer

LOOK_BACK = 8
WINDOW_SENTENCES = 3
PIECE_TOKENS = 72
PIECE_OVERLAP = 20
# A short reply leans on its context more than a long sentence does, so it is given more.
WINDOW_TOKENS = 52
CONTEXT_TOKENS = range(18, 45)
CONTEXT_CHARACTERS = 400


class Said(NamedTuple):
    """An earlier sentence, and whether the writer of the current one wrote it."""

    own: bool
    text: str


class Piece(NamedTuple):
    """One model input. `ids[first:-1]` are the sentence's tokens, at `offsets` in its text."""

    ids: list[int]
    first: int
    offsets: list[tuple[int, int]]


def question_in(said: Sequence[Said]) -> int | None:
    """Index the other side's latest question."""
    asked = [index for index, (own, text) in enumerate(said) if not own and "?" in text]
    return asked[-1] if asked else None


def choose_window(earlier: Sequence[Said]) -> list[int]:
    """Index the last few sentences; the other side's latest question is never pushed out."""
    window = list(range(len(earlier))[-WINDOW_SENTENCES:])
    question = question_in(earlier)
    if question is not None and question not in window:
        window[0] = question
    return window


class WindowEncoder:
    """Lays out `[CLS] them: question me: reply [SEP] sentence [SEP]`."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._open, self._close = tokenizer.encode("").ids
        self._context_ids = lru_cache(maxsize=64)(self._ids)
        self._prefix = {True: self._ids("me:"), False: self._ids("them:")}

    def _ids(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def pieces(self, sentence: str, window: Sequence[Said]) -> list[Piece]:
        """Cover every token of `sentence`, in overlapping pieces when it is long."""
        encoding = self._tokenizer.encode(sentence, add_special_tokens=False)
        ids, offsets = encoding.ids, encoding.offsets
        if not ids:
            return []
        budget = min(max(WINDOW_TOKENS - len(ids), CONTEXT_TOKENS[0]), CONTEXT_TOKENS[-1])
        head = [self._open, *self._context(window, budget), self._close]
        starts = range(0, max(1, len(ids) - PIECE_OVERLAP), PIECE_TOKENS - PIECE_OVERLAP)
        cuts = [slice(start, start + PIECE_TOKENS) for start in starts]
        return [Piece([*head, *ids[cut], self._close], len(head), offsets[cut]) for cut in cuts]

    def _context(self, window: Sequence[Said], budget: int) -> list[int]:
        """Spend the budget on the other side's question first, then from newest to oldest."""
        order = list(reversed(range(len(window))))
        question = question_in(window)
        if question is not None:
            order.sort(key=lambda i: i != question)
        kept: dict[int, list[int]] = {}
        for index in order:
            prefix = self._prefix[window[index].own]
            room = budget - len(prefix)
            if index == question != len(window) - 1:
                room = room * 2 // 3
            if room < 4:
                break
            ids = self._context_ids(window[index].text[-CONTEXT_CHARACTERS:])
            kept[index] = prefix + ids[-room:]
            budget -= len(kept[index])
        return [token for index in sorted(kept) for token in kept[index]]
