"""Read the named columns of a CSV file, as people really save it."""

import csv
import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from guard.errors import InputError
from guard.text.table import SAMPLE_CHARACTERS, sniff_delimiter

MAX_TABLE_MEGABYTES = 250
_ROWS_ABOVE_HEADER = 50
_SUMMARY = re.compile(r"\s*(?:(?:grand |sub-?)?totals?|sum|average|mean):?\s*", re.IGNORECASE)

_Rows = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Column:
    name: str  # as the file spells it
    position: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    columns: dict[str, Column]  # by the name that was asked for
    lines: Sequence[int]  # where each row starts in the file
    dropped: tuple[str, ...]  # the names of the other columns


def column_key(name: str) -> str:
    return " ".join(name.replace("_", " ").split()).casefold()


def read_table(path: Path, names: Sequence[str]) -> Table:
    """The first of `names` is the time column."""
    if path.stat().st_size > MAX_TABLE_MEGABYTES * 1_000_000:
        raise InputError(f"the table is over the limit of {MAX_TABLE_MEGABYTES} MB")
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            return _collect(_rows(file), names)
    except UnicodeDecodeError:
        raise _not_utf8() from None


def _not_utf8() -> InputError:
    return InputError('the table is binary, or text that is not UTF-8: save it as "CSV UTF-8"')


def _rows(file: TextIO) -> _Rows:
    """Yield each row that is not empty, with its first line."""
    sample = file.readlines(SAMPLE_CHARACTERS)
    if any("\0" in line for line in sample):
        raise _not_utf8()
    delimiter = sniff_delimiter("".join(sample)[:SAMPLE_CHARACTERS])
    # Strict, or one unclosed quote would swallow the rows after it.
    reader = csv.reader(
        chain(sample, file), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for row in reader:
            if "".join(row).strip():
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: a quoted cell is broken ({error})") from None


def _find_header(rows: _Rows, names: Sequence[str]) -> list[str]:
    fewest_missing = list(names)
    for _, row in islice(rows, _ROWS_ABOVE_HEADER):
        keys = [column_key(cell) for cell in row]
        missing = [name for name in names if column_key(name) not in keys]
        if not missing:
            if twice := [name for name in names if keys.count(column_key(name)) > 1]:
                raise InputError(f'two columns are named "{twice[0]}": rename one')
            return [cell.strip() for cell in row]
        fewest_missing = min(fewest_missing, missing, key=len)
    listed = " or ".join(f'"{name}"' for name in fewest_missing)
    raise InputError(f"the table's header has no column named {listed}")


def _collect(rows: _Rows, names: Sequence[str]) -> Table:
    header = _find_header(rows, names)
    keys, width = [column_key(cell) for cell in header], len(header)
    positions = {name: keys.index(column_key(name)) for name in names}
    columns = {name: Column(header[at], at, []) for name, at in positions.items()}
    fill = [(column.cells.append, column.position) for column in columns.values()]
    lines, time = array("q"), positions[names[0]]
    for line, row in rows:
        if len(row) != width:
            if "".join(row[width:]).strip():  # text may have slid into a column that is kept
                raise InputError(
                    f"line {line}: {len(row)} cells under a header of {width}; "
                    "put quotes around a cell that holds the separator"
                )
            row += [""] * (width - len(row))
        if not row[time] and any(map(_SUMMARY.fullmatch, row)):
            raise InputError(f"line {line}: a total would count as a person; delete that row")
        lines.append(line)
        for append, position in fill:
            append(row[position].strip())
    dropped = (name for at, name in enumerate(header) if name and at not in positions.values())
    return Table(columns, lines, tuple(dropped))
