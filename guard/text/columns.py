"""Find a table's header, and say what each cell stands under."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from guard.text.fields import (
    LONGEST_FIELD,
    asks_for_a_value,
    is_common_field_name,
    is_heading,
    is_identifier,
)

_HEADER_WITHIN_ROWS = 4  # not counting titles, which fill one cell
_EXPLAINS = re.compile(r"meaning|purpose|expla|defin|usage|effect|required|what it|used", re.I)


class Meaning(NamedTuple):
    field: str  # the heading above the cell, or the name beside it
    is_column_name: bool


class Columns:
    """Takes the rows of one table, from the top."""

    def __init__(self) -> None:
        self.at_header = False  # whether the last row was taken as the header
        self._header: list[str] = []
        self._header_width = self._header_weight = self._filled_rows = self._wide_rows = 0

    def read(self, cells: Sequence[str], marked_as_header: bool = False) -> list[Meaning]:
        filled = [cell for cell in cells if cell.strip()]
        self._filled_rows += bool(filled)
        self._wide_rows += _HEADER_WITHIN_ROWS + 1 if marked_as_header else len(filled) > 1
        self.at_header = marked_as_header or self._is_header(filled)
        names = _column_names(filled) if self.at_header else set()
        above = [] if self.at_header else self._header[: len(cells)]
        fields = above + [""] * (len(cells) - len(above))
        in_pairs = (len(filled) == 2 or not self.at_header) and all(
            map(asks_for_a_value, filter(None, cells[::2]))
        )
        for column, (left, cell) in enumerate(pairwise(cells), 1):
            alternates = in_pairs and column % 2 == 1
            if cell not in names and _is_pair(fields[column], left, alternates):
                fields[column] = left
                if alternates:
                    fields[column - 1] = ""
        if self.at_header:
            self._header = [cell[: LONGEST_FIELD + 1] for cell in cells]
            self._header_width, self._header_weight = len(filled), _weight(filled)
        return [Meaning(field, cell in names) for field, cell in zip(fields, cells, strict=True)]

    def _is_header(self, filled: list[str]) -> bool:
        return (
            self._wide_rows <= _HEADER_WITHIN_ROWS
            and len(filled) > max(self._header_width, self._filled_rows > 1)
            and _could_be_header(filled)
            and _weight(filled) > self._header_weight
        )


def _column_names(cells: list[str]) -> set[str]:
    """A table may have no header, so a first row's cell is excused only if it plainly is one."""
    common = set(filter(is_common_field_name, cells))
    return common.union(filter(is_identifier, cells)) if 2 * len(common) > len(cells) else common


def _is_pair(heading: str, left: str, row_alternates: bool) -> bool:
    """Whether two cells are a name and its value, as in a form or a list of settings."""
    if not left:
        return False
    if heading.strip(" *").lower() == "value":
        return True
    is_name = row_alternates or left.rstrip(" *").endswith(":")
    return is_name and not is_common_field_name(heading) and not _EXPLAINS.match(heading)


def _could_be_header(cells: list[str]) -> bool:
    if sum(map(asks_for_a_value, cells)) > 1:  # whatever else it holds, such as years
        return True
    has_data = any(cell.strip()[0].isdigit() or "@" in cell for cell in cells)
    return not has_data and 2 * sum(map(is_heading, cells)) > len(cells)


def _weight(cells: list[str]) -> int:
    """A header outweighs the title above it, and a row that fills a column it leaves unnamed."""
    return sum(bool(cell) + asks_for_a_value(cell) for cell in cells)
