"""CSV and its relatives, a cell at a time."""

import csv
import io
from collections.abc import Iterator, Mapping
from itertools import accumulate, count
from typing import IO, NamedTuple

from guard.documents.chunks import count_lines
from guard.documents.formats import plain
from guard.documents.formats.fields import under
from guard.documents.passage import Passage, Role
from guard.errors import InputError
from guard.text.columns import Columns
from guard.text.table import SAMPLE_CHARACTERS, as_text, sniff_delimiter

_BAR = " | "
_LONGEST_JOINED_ROW = 400  # characters; the row is walked again for each of its cells


class _Row(NamedTuple):
    cells: list[str]
    line: int
    source: str
    delimiter: str


def read(stream: IO[bytes]) -> Iterator[Passage]:
    columns, slots = Columns(), count()
    for row in _rows(stream):
        line, joined = row.line, _BAR.join(row.cells)
        is_read_whole = (
            len(row.cells) > 1 and len(joined) <= _LONGEST_JOINED_ROW and "\n" not in joined
        )
        starts = accumulate((len(cell) + len(_BAR) for cell in row.cells), initial=0)
        cells = zip(row.cells, columns.read(row.cells), starts, slots, strict=False)
        for column, (cell, meaning, start, slot) in enumerate(cells, 1):
            if cell.strip():
                value = Passage(
                    cell,
                    line,
                    place=f"column {column}",
                    role=Role.MARKUP if meaning.is_column_name else Role.TEXT,
                    row=(joined, start) if is_read_whole else None,
                    slots=((slot, len(cell)),),
                )
                yield under(meaning.field, value)
            line += count_lines(cell)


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
