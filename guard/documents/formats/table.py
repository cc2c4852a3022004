"""CSV and its relatives, a cell at a time."""

import csv
import io
from collections.abc import Iterator, Mapping
from itertools import count
from typing import IO, NamedTuple

from guard.documents.chunks import count_lines
from guard.documents.formats import plain
from guard.documents.formats.fields import (
    asks_for_a_value,
    is_common_field_name,
    is_heading,
    is_identifier,
    under,
)
from guard.documents.passage import Passage, Role
from guard.errors import InputError
from guard.text.table import SAMPLE_CHARACTERS, as_text, sniff_delimiter

_HEADER_WITHIN_ROWS = 4  # not counting titles, which fill one cell


class _Row(NamedTuple):
    cells: list[str]
    line: int
    source: str
    delimiter: str


def read(stream: IO[bytes]) -> Iterator[Passage]:
    header: list[str] = []
    slots, filled_rows, wide_rows = count(), 0, 0
    for row in _rows(stream):
        filled = [cell for cell in row.cells if cell.strip()]
        filled_rows += bool(filled)
        wide_rows += len(filled) > 1
        is_header = (
            wide_rows <= _HEADER_WITHIN_ROWS
            and len(filled) > max(sum(map(bool, header)), filled_rows > 1)
            and _could_be_header(filled)
            and _weight(filled) > _weight(header)
        )
        names = _column_names(filled) if is_header else set()
        line = row.line
        for column, (cell, slot) in enumerate(zip(row.cells, slots, strict=False)):
            field = header[column] if column < len(header) and not is_header else ""
            if (
                column == 1
                and len(filled) == 2
                and cell not in names
                and _is_pair(field, row.cells[0])
            ):
                field = row.cells[0]
            if cell.strip():
                value = Passage(
                    cell,
                    line,
                    place=f"column {column + 1}",
                    role=Role.MARKUP if cell in names else Role.TEXT,
                    slots=((slot, len(cell)),),
                )
                yield under(field, value)
            line += count_lines(cell)
        if is_header:
            header = row.cells


def _column_names(cells: list[str]) -> set[str]:
    """A table may have no header, so a first row's cell is excused only if it plainly is one."""
    common = set(filter(is_common_field_name, cells))
    return common.union(filter(is_identifier, cells)) if 2 * len(common) > len(cells) else common


def _is_pair(heading: str, left: str) -> bool:
    """Whether a row is a name and its value, as in a list of settings."""
    return heading.strip().lower() == "value" or (
        asks_for_a_value(left) and not is_common_field_name(heading)
    )


def _could_be_header(cells: list[str]) -> bool:
    if sum(map(asks_for_a_value, cells)) > 1:  # whatever else it holds, such as years
        return True
    has_data = any(cell.strip()[0].isdigit() or "@" in cell for cell in cells)
    return not has_data and 2 * sum(map(is_heading, cells)) > len(cells)


def _weight(cells: list[str]) -> int:
    """A header outweighs the title above it, and a row that fills a column it leaves unnamed."""
    return sum(bool(cell) + asks_for_a_value(cell) for cell in cells)


def rewrite(stream: IO[bytes], changes: Mapping[int, str]) -> Iterator[str]:
    """Yield the table with new text in the numbered cells. Other rows stay as they were."""
    slots = count()
    for row in _rows(stream):
        numbered = list(zip(row.cells, slots, strict=False))
        if not any(slot in changes for _, slot in numbered):
            yield row.source
            continue
        written = io.StringIO()
        csv.writer(written, delimiter=row.delimiter).writerow(
            as_text(changes[slot]) if slot in changes else cell for cell, slot in numbered
        )
        yield written.getvalue().removesuffix("\r\n") + row.source[len(row.source.rstrip("\r\n")) :]


def _rows(stream: IO[bytes]) -> Iterator[_Row]:
    source: list[str] = []

    def lines(text: IO[str]) -> Iterator[str]:
        for line in text:
            source.append(plain.refuse_binary(line))
            yield line
        if source:  # the file ended inside a cell, which has swallowed the rows after it
            first = reader.line_num - len(source) + 1
            raise InputError(f"line {first} has a quote that is never closed")

    with plain.as_text(stream) as text:
        delimiter = sniff_delimiter(plain.refuse_binary(text.read(SAMPLE_CHARACTERS)))
        text.seek(0)
        reader = csv.reader(lines(text), delimiter=delimiter, skipinitialspace=True)
        try:
            for cells in reader:
                yield _Row(cells, reader.line_num - len(source) + 1, "".join(source), delimiter)
                source.clear()
        except csv.Error:
            raise InputError(f"line {reader.line_num} is not valid CSV") from None
