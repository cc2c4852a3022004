"""A quasi-identifier's values: their order, and the label that covers several of them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cache, partial
from itertools import pairwise

import numpy as np

from guard.anonymize.partition import Axis, Indices
from guard.text.folding import fold

BLANK = "(blank)"
_LONGEST_NUMBER = 40
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_UNIT = re.compile("[$\u00a3\u20ac%]")
_NUMBER_WITH = {
    mark: re.compile(
        rf"""{_UNIT.pattern}?\ ?
        ([-+]? (?:[1-9]\d{{0,2}}(?:[{grouping}\ ']\d{{3}})+ | \d+) (?:[{mark}]\d+)? (?:e[-+]\d\d)?)
        \ ?{_UNIT.pattern}?""",
        re.VERBOSE,
    )
    for mark, grouping in [(".", ","), (",", ".")]
}


class Quasi:
    """Numbers and ISO dates come first and generalise to a range; words generalise to a list."""

    def __init__(self, cells: Sequence[str]) -> None:
        counts = Counter(cells)
        plain = {cell: " ".join(fold(cell).split()).casefold() for cell in counts}
        numbers = _numbers(set(plain.values()))
        value_of = {cell: numbers.get(text, text) for cell, text in plain.items()}
        amounts = sorted(set(numbers.values()))
        values = [*amounts, *sorted(set(plain.values()) - set(numbers))]
        code_of_value = {value: code for code, value in enumerate(values)}
        code_of = {cell: code_of_value[value] for cell, value in value_of.items()}

        # One spelling for each value, the commonest: a rare one would single out its row.
        self._spellings = [""] * len(values)
        for cell in sorted(counts, key=lambda cell: (-counts[cell], cell), reverse=True):
            self._spellings[code_of[cell]] = cell or BLANK
        self._numeric = len(amounts)
        positions = np.linspace(0, 1, len(values))
        if len(amounts) > 1:
            spread = np.array([float(amount - amounts[0]) for amount in amounts])
            positions[: len(amounts)] = spread / spread[-1] * positions[len(amounts) - 1]
        codes = np.fromiter(map(code_of.__getitem__, cells), np.int64, len(cells))
        self.axis = Axis(codes, positions)

    def generalise(self, group_of_row: Indices) -> tuple[list[str], float]:
        """Give each group's label, and the share of detail that the average row loses."""
        count = len(self._spellings)
        groups, codes = np.divmod(np.unique(group_of_row * count + self.axis.codes), count)
        edges = np.flatnonzero(np.diff(groups, prepend=-1, append=-1)).tolist()
        present, cover = tuple(codes.tolist()), cache(self._cover)
        labels, losses = zip(*(cover(present[a:b]) for a, b in pairwise(edges)), strict=True)
        return list(labels), float(np.average(losses, weights=np.bincount(group_of_row)))

    def _cover(self, codes: tuple[int, ...]) -> tuple[str, float]:
        """The loss is the normalised certainty penalty: 0 for one value, 1 for all of them."""
        if len(codes) == 1:
            return self._spellings[codes[0]], 0.0
        numeric = bisect_left(codes, self._numeric)
        parts = [self._spellings[code] for code in codes]
        width = 0.0
        if numeric > 1:
            parts[:numeric] = [f"{parts[0]} to {parts[numeric - 1]}"]
            width = self.axis.positions[codes[numeric - 1]] - self.axis.positions[codes[0]]
        return " | ".join(parts), width + (len(parts) - 1) / (len(self._spellings) - 1)


def _numbers(texts: Collection[str]) -> dict[str, Decimal]:
    """Read the column in the way that fits the most values."""
    if len(set(_UNIT.findall("".join(texts)))) > 1:  # $5 is not 5%
        texts = [text for text in texts if not _UNIT.search(text)]
    point, comma, days = (
        _readings(texts, read)
        for read in (partial(_amount, mark="."), partial(_amount, mark=","), _day)
    )
    if point.keys() == comma.keys() and _in_order(point) != _in_order(comma):
        # Is 1,200 above 950? A guess could publish a false range, while a list is always true.
        point = comma = {text: value for text, value in point.items() if comma[text] == value}
    return max(point, comma, days, key=len)


def _readings(texts: Collection[str], read: Callable[[str], Decimal | None]) -> dict[str, Decimal]:
    short = (text for text in texts if len(text) <= _LONGEST_NUMBER)
    return {text: value for text in short if (value := read(text)) is not None}


def _in_order(numbers: dict[str, Decimal]) -> list[str]:
    return sorted(numbers, key=numbers.__getitem__)


def _amount(text: str, mark: str) -> Decimal | None:
    if not (number := _NUMBER_WITH[mark].fullmatch(text)):
        return None
    return Decimal(re.sub(rf"[^-e\d{mark}]", "", number[1]).replace(",", "."))


def _day(text: str) -> Decimal | None:
    if _ISO_DATE.fullmatch(text):
        with suppress(ValueError):
            return Decimal(date.fromisoformat(text).toordinal())
    return None
