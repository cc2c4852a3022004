"""Mask the free-text cells of a table, row by row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from guard.documents.checking import check_passage
from guard.documents.formats.fields import under
from guard.documents.passage import Passage
from guard.masking.masker import Masker, replace_ranges
from guard.masking.selection import spans_to_hide, with_repeats
from guard.parallel import mapped
from guard.report import Span

if TYPE_CHECKING:
    from guard.engine import Guard

WITHHELD = "[WITHHELD]"
_BETWEEN_CELLS = "\n|\n"  # no name reaches across it


def mask_rows(
    guard: "Guard", headings: Sequence[str], rows: Iterator[Sequence[str]]
) -> Iterator[list[str]]:
    return mapped(partial(_mask_row, guard, headings), rows)


def _mask_row(guard: "Guard", headings: Sequence[str], cells: Sequence[str]) -> list[str]:
    """Placeholders count from 1 in each row: a number shared by two rows would link them."""
    reports = [check_passage(guard, value) for value in map(under, headings, map(Passage, cells))]
    starts = [0, *accumulate(len(cell) + len(_BETWEEN_CELLS) for cell in cells[:-1])]
    placed = list(zip(cells, reports, starts, strict=True))
    spans = [
        _moved(span, start)
        for cell, report, start in placed
        for span in spans_to_hide(cell, report)
    ]
    if len(cells) > 1:  # a name that is hidden in one cell must not show in the next
        spans = with_repeats(_BETWEEN_CELLS.join(cells), spans)
    masker, masked = Masker(), []
    for cell, report, start in placed:
        own = [_moved(span, -start) for span in spans if start <= span.start < start + len(cell)]
        masked.append(
            WITHHELD if report.unchecked else replace_ranges(cell, masker.replacements(cell, own))
        )
    return masked


def _moved(span: Span, distance: int) -> Span:
    return replace(span, start=span.start + distance, end=span.end + distance)
