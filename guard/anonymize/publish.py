"""From a table to its anonymous copy."""

import csv
import hashlib
import io
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from guard.anonymize.dates import has_hour, read_times
from guard.anonymize.partition import Axis, Indices, partition
from guard.anonymize.periods import assign_periods
from guard.anonymize.plan import Outcome, Period, Plan
from guard.anonymize.quasi import Quasi
from guard.anonymize.reading import Table, read_table
from guard.anonymize.text import WITHHELD, mask_rows
from guard.documents.output import refuse_to_overwrite, write_output
from guard.errors import InputError
from guard.text.table import as_text
from guard.wording import counted

if TYPE_CHECKING:
    from guard.engine import Guard

Progress = Callable[[int, int], object]


def anonymize(
    source: Path,
    target: Path,
    plan: Plan,
    guard: "Guard | None" = None,
    progress: Progress | None = None,
) -> Outcome:
    """Write `target` whole or not at all. Text columns need a `guard`."""
    refuse_to_overwrite(target, [source])
    table = read_table(source, plan.columns)
    if len(table.lines) < plan.k:
        rows = counted(len(table.lines), "row")
        raise InputError(f"the table has {rows}, too few for a group of k = {plan.k}")
    cells = {name: column.cells for name, column in table.columns.items()}
    if plan.period is Period.HOUR and not any(map(has_hour, cells[plan.time])):
        raise InputError("the time column has no hours: choose a period of a day or longer")
    periods = assign_periods(
        read_times(cells[plan.time], table.lines, plan.date_order), plan.period, plan.k
    )
    quasi = {name: Quasi(cells[name]) for name in plan.quasi}
    masked = _masked({name: cells[name] for name in plan.text}, guard, progress)
    carried = masked | {name: cells[name] for name in plan.keep}

    contents = [_sorted_codes(column) for column in carried.values()]
    group_of_row = _grouped(periods.of_row, [q.axis for q in quasi.values()], contents, plan.k)
    # Sorted on what is published alone, so a row's place in the file tells nothing more.
    order = np.lexsort([*contents, group_of_row])

    published = {name: _picked(column, order) for name, column in carried.items()}
    published[plan.time] = _picked(periods.labels, periods.of_row[order])
    detail_lost = {}
    for name, values in quasi.items():
        labels, detail_lost[name] = values.generalise(group_of_row)
        published[name] = _picked(labels, group_of_row[order])
    write_output(target, _as_csv(table, published))

    sizes = np.bincount(group_of_row)
    withheld = sum(column.count(WITHHELD) for column in masked.values())
    changed = sum(
        after not in (before, WITHHELD)
        for name, column in masked.items()
        for before, after in zip(cells[name], column, strict=True)
    )
    return Outcome(
        rows=len(order),
        groups=len(sizes),
        smallest_group=int(sizes.min()),
        largest_group=int(sizes.max()),
        periods=len(periods.labels),
        short_periods=periods.short,
        undated_rows=cells[plan.time].count(""),
        detail_lost=detail_lost,
        masked_cells=changed,
        withheld_cells=withheld,
        dropped_columns=table.dropped,
    )


def _masked(
    columns: dict[str, list[str]], guard: "Guard | None", progress: Progress | None
) -> dict[str, list[str]]:
    if not columns:
        return {}
    if guard is None:
        raise TypeError("text columns need a guard")
    total = len(next(iter(columns.values())))
    masked: dict[str, list[str]] = {name: [] for name in columns}
    rows = zip(*columns.values(), strict=True)
    for done, row in enumerate(mask_rows(guard, list(columns), rows), 1):
        for column, cell in zip(masked.values(), row, strict=True):
            column.append(cell)
        if progress:
            progress(done, total)
    return masked


def _grouped(period_of_row: Indices, axes: list[Axis], contents: list[Indices], k: int) -> Indices:
    """Partition, with a shuffle to choose among equal rows that a cut must separate.

    Choosing by file order would tell who wrote first, and choosing by content would gather like
    answers in one group. The rows seed the shuffle, so one table always gives one result.
    """
    keys = [period_of_row, *(axis.codes for axis in axes), *contents]
    canonical = np.lexsort(keys)
    digest = hashlib.blake2b()
    for key in keys:
        digest.update(key[canonical].tobytes())
    order = np.random.default_rng(int.from_bytes(digest.digest())).permutation(canonical)
    group_of_row = np.empty_like(order)
    shuffled = [Axis(axis.codes[order], axis.positions) for axis in axes]
    group_of_row[order] = partition(period_of_row[order], shuffled, k)
    return group_of_row


def _sorted_codes(cells: list[str]) -> Indices:
    code_of = {cell: code for code, cell in enumerate(sorted(set(cells)))}
    return np.fromiter(map(code_of.__getitem__, cells), np.int64, len(cells))


def _picked(cells: Sequence[str], indices: Indices) -> list[str]:
    picked: list[str] = np.array(list(map(cache(as_text), cells)), object)[indices].tolist()
    return picked


def _as_csv(table: Table, published: dict[str, list[str]]) -> str:
    names = sorted(published, key=lambda name: table.columns[name].position)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(as_text(table.columns[name].name) for name in names)
    writer.writerows(zip(*(published[name] for name in names), strict=True))
    return text.getvalue()
