"""Tables inside folded text: drawn with bars as in Markdown, or copied with tabs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from guard.text.columns import Columns
from guard.text.fields import is_common_field_name, names_a_field
from guard.text.folding import Range

LONGEST_QUOTED_CELL = 4000  # characters

# A spreadsheet puts quotes around a cell of several lines.
_QUOTED = rf'(?:[^\t"]|"(?=[^\t\n])){{0,{LONGEST_QUOTED_CELL}}}+'
_FIELD = rf'(?>"{_QUOTED}"|[^\t\n]*)'
_TAB_ROW = rf"{_FIELD}(?:\t{_FIELD})++"
_RULE = r"(?=.*[|+])(?=.*-)[ \t>]*+[-|+: \t]++$"  # |---|:-:| or +---+
_BAR_ROW = r"(?=.*\|).++"
_TABLE = re.compile(
    rf"""^(?: (?P<ruled>{_BAR_ROW}\n{_RULE})\n?(?:(?:{_RULE}|{_BAR_ROW})\n?)*+
            | (?:[ >]*+\|.*\|[ ]*$\n?)++
            | (?P<tabbed>(?:{_TAB_ROW}\n?(?:[ ]*+\n)?)++) )""",
    re.MULTILINE | re.VERBOSE,
)
_TAB_ROWS = re.compile(_TAB_ROW)
_TAB_CELLS = re.compile(rf'(?:^|\t)(?:"({_QUOTED})"|([^\t]*+))')
_BAR_ROWS = re.compile(rf"^(?!{_RULE}).++", re.MULTILINE)
_BAR_CELLS = re.compile(r"(?:^(?:[ \t>]*+\|)?|\|)((?:\\.|[^|])*+)")


class Cell(NamedTuple):
    extent: Range
    field: str
    is_column_name: bool
    left: str  # the text of the cell before it in its row


class Row(NamedTuple):
    extent: Range
    cells: list[Cell]  # those that are filled
    is_header: bool


def rows_and_prose(text: str, start: int, end: int) -> Iterator[Row | Range]:
    """Yield the rows of each table in `text[start:end]`, and the stretches around the tables."""
    at = start
    for table in filter(_has_names, _candidates(text[start:end])):
        yield at, start + table.start()
        yield from _rows(table, start)
        at = start + table.end()
    yield at, end


def open_heading(text: str) -> str:
    """The lines that let more rows be read as part of the table that `text` ends in."""
    table = next((table for table in _candidates(text) if table.end() == len(text)), None)
    if not table:
        return ""
    if table["ruled"]:
        return table["ruled"] + "\n"
    headers = [text[slice(*row.extent)] + "\n" for row in _rows(table) if row.is_header]
    return "".join(headers[-1:])


def last_row_start(text: str) -> int:
    """Where the last row of any table starts, or 0."""
    rows = (row for table in _candidates(text) for row in _row_matches(table))
    return max((row.start() for row in rows), default=0)


def _candidates(text: str) -> Iterator[re.Match[str]]:
    return _TABLE.finditer(text) if "\t" in text or "|" in text else iter(())


def _has_names(table: re.Match[str]) -> bool:
    """Tabs also indent code and space out logs, so a row must stand under a known name."""

    def is_record(row: Row) -> bool:
        is_indented = table.string.startswith("\t", row.extent[0])
        named = sum(names_a_field(cell.field) for cell in row.cells)
        return len(row.cells) > 1 and named > is_indented

    return bool(table["ruled"]) or any(map(is_record, _rows(table)))


def _starts_anew(cells: list[str], width: int) -> bool:
    """Whether a row below a blank line belongs to another table."""
    return len(cells) != width or 2 * sum(map(is_common_field_name, cells)) >= width


def _row_matches(table: re.Match[str]) -> Iterator[re.Match[str]]:
    return (_TAB_ROWS if table["tabbed"] else _BAR_ROWS).finditer(table.string, *table.span())


def _rows(table: re.Match[str], shift: int = 0) -> Iterator[Row]:
    columns, width, next_line = Columns(), 0, table.start()
    for row in _row_matches(table):
        found = (_TAB_CELLS if table["tabbed"] else _BAR_CELLS).finditer(row[0])
        spans = [cell.span(cell.lastindex or 0) for cell in found]
        texts = [row[0][start:end].strip() for start, end in spans]
        if table["tabbed"] and row.start() > next_line and _starts_anew(texts, width):
            columns = Columns()
        width, next_line = len(texts), row.end() + 1
        meanings = columns.read(texts, marked_as_header=row.start() == table.start("ruled"))
        at = shift + row.start()
        cells = [
            Cell((at + start, at + end), field, is_name, left)
            for (start, end), text, (field, is_name), left in zip(
                spans, texts, meanings, ["", *texts], strict=False
            )
            if text
        ]
        yield Row((at, shift + row.end()), cells, columns.at_header)
