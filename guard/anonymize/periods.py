"""Sort rows into periods, and join the periods that have fewer than k rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

import numpy as np

from guard.anonymize.partition import Indices
from guard.anonymize.plan import Period

_UNDATED = np.iinfo(np.int64).max  # sorts last
_UNKNOWN = "unknown"


@dataclass(frozen=True)
class Periods:
    of_row: Indices
    labels: list[str]
    short: int  # periods that had fewer than k rows


def assign_periods(moments: Sequence[datetime | None], period: Period, k: int) -> Periods:
    """There must be at least `k` moments. Rows without one form a last period, "unknown"."""
    hours = np.array([m.toordinal() * 24 + m.hour if m else _UNDATED for m in moments], np.int64)
    distinct, hour_of_row = np.unique(hours, return_inverse=True)
    numbers: dict[str, int] = {}
    number_of_hour = [numbers.setdefault(_name(h, period), len(numbers)) for h in distinct.tolist()]
    names, own = list(numbers), np.array(number_of_hour)[hour_of_row]
    sizes = np.bincount(own)
    runs = _runs(sizes.tolist(), k)
    run_of_period = np.repeat(np.arange(len(runs)), [len(run) for run in runs])
    labels = [_range_name(names[run.start : run.stop]) for run in runs]
    return Periods(run_of_period[own], labels, int((sizes < k).sum()))


def _runs(sizes: list[int], k: int) -> list[range]:
    """A short period joins the next one; short ones at the end join the one before."""
    runs, start, rows = [], 0, 0
    for stop, size in enumerate(sizes, 1):
        rows += size
        if rows >= k:
            runs.append(range(start, stop))
            start, rows = stop, 0
    runs[-1] = range(runs[-1].start, len(sizes))
    return runs


def _name(hours: int, period: Period) -> str:
    if hours == _UNDATED:
        return _UNKNOWN
    day = date.fromordinal(hours // 24)
    match period:
        case Period.HOUR:
            return f"{day} {hours % 24:02}:00"
        case Period.DAY:
            return str(day)
        case Period.WEEK:
            return "{:04}-W{:02}".format(*day.isocalendar())
        case Period.MONTH:
            return f"{day.year:04}-{day.month:02}"
        case Period.QUARTER:
            return f"{day.year:04}-Q{(day.month + 2) // 3}"
        case Period.YEAR:
            return f"{day.year:04}"


def _range_name(names: list[str]) -> str:
    if len(names) == 1:
        return names[0]
    if names[-1] == _UNKNOWN:
        return f"{_range_name(names[:-1])} or {names[-1]}"
    return f"{names[0]} to {names[-1]}"
