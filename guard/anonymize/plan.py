"""What to do with a table, and what came of it."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from guard.anonymize.reading import column_key
from guard.errors import InputError


class DateOrder(StrEnum):
    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


class Period(StrEnum):
    HOUR = "hour"
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    QUARTER = "quarter"
    YEAR = "year"


@dataclass(frozen=True)
class Plan:
    """Each column has one role. A column without one is dropped."""

    k: int
    time: str
    period: Period
    quasi: tuple[str, ...]
    text: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    date_order: DateOrder | None = None

    def __post_init__(self) -> None:
        if self.k < 2:
            raise InputError("k must be 2 or more: a group of one hides nobody")
        if not self.quasi:
            raise InputError("name at least one quasi-identifier")
        uses = Counter(map(column_key, self.columns))
        if twice := [name for name in self.columns if uses[column_key(name)] > 1]:
            raise InputError(f'the column "{twice[0]}" is named twice: give it one role')

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.time, *self.quasi, *self.text, *self.keep)


@dataclass(frozen=True)
class Outcome:
    rows: int
    groups: int
    smallest_group: int
    largest_group: int
    periods: int
    short_periods: int  # had fewer than k rows, and joined a neighbour
    undated_rows: int
    detail_lost: dict[str, float]  # by quasi-identifier, from 0 (exact) to 1 (says nothing)
    masked_cells: int
    withheld_cells: int
    dropped_columns: tuple[str, ...]
