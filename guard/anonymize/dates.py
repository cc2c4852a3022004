"""Read a column of times. The column as a whole settles whether the day or the month is first."""

import re
import warnings
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from functools import cache

from guard.anonymize.plan import DateOrder
from guard.errors import InputError

_CLOCK = re.compile(
    r"""(?:T|\s|^)(?P<hour>\d\d?):[0-5]\d(?::[0-6]\d(?:[.,]\d+)?)?
    (?:\s*(?P<half>[ap])\.?m\b\.?)?\s*(?:Z|UTC|GMT|(?-i:[A-Z]{1,3}T)\b)?\s*(?:[+-]\d\d?:?(?:\d\d)?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_ISO_HOUR = re.compile(r"\dT\d\d")
_NUMERIC = re.compile(r"(\d{1,4})([-/.]) ?(\d\d?)\2 ?(\d{1,4})\.?")
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")  # 2024010512 is an hour, not 2034
_DAY_NUMBER = re.compile(r"\d{5}(?:[.,]\d+)?")
_LONGEST = 80
_CENTURY_PIVOT = 69  # as in strptime


# Nobody means January by 01.02.2025, or the year 2015 by 15/01/24.
_CUSTOMARY_SEPARATORS = {DateOrder.DMY: "-/.", DateOrder.MDY: "-/", DateOrder.YMD: "-"}


class _Unreadable(Exception):
    def __init__(self, row: int) -> None:
        self.row = row


_Moments = list[datetime | None]


def read_times(cells: Sequence[str], lines: Sequence[int], order: DateOrder | None) -> _Moments:
    """Give each cell's time, right to the hour, on the clock that it was written in."""
    readings: list[_Moments] = []
    furthest = 0
    for candidate in [order] if order else DateOrder:
        try:
            moments, order_matters = _read_column(cells, candidate, stated=order is not None)
        except _Unreadable as unreadable:
            furthest = max(furthest, unreadable.row)
            continue
        if not order_matters:
            return moments
        readings.append(moments)
    if not readings:
        raise InputError(
            f"line {lines[furthest]}: {_fault(cells[furthest])}; "
            "write it like 2025-03-31 or 2025-03-31 14:05"
        )
    for line, *meanings in zip(lines, *readings, strict=True):
        if len(set(meanings)) > 1:
            raise InputError(
                f"line {line}: the date is ambiguous, as either the day or the month could be "
                "first; add --date-order dmy, mdy or ymd"
            )
    return readings[0]


def has_hour(cell: str) -> bool:
    return bool(_CLOCK.search(cell) or _UNIX_TIME.fullmatch(cell) or _ISO_HOUR.search(cell))


def _fault(cell: str) -> str:
    if not any(map(str.isdigit, cell)):
        return "the time column holds words, as in a total or a second header"
    if _DAY_NUMBER.fullmatch(cell):
        return "the time is a spreadsheet's day number"
    return "the time is not a full date, or its day and month are not in the order of the others"


def _read_column(cells: Sequence[str], order: DateOrder, *, stated: bool) -> tuple[_Moments, bool]:
    order_matters = False

    @cache
    def read_day(text: str) -> datetime:
        nonlocal order_matters
        numeric = _NUMERIC.fullmatch(text)
        if not numeric:
            return _spelled_out(text)
        first, separator, second, third = numeric.groups()
        if len(first) == 4:
            return datetime(int(first), int(second), int(third))
        order_matters = True
        if not stated and separator not in _CUSTOMARY_SEPARATORS[order]:
            raise ValueError
        return _in_order(dict(zip(order, (first, second, third), strict=True)))

    moments: _Moments = []
    try:
        for cell in cells:
            moments.append(_read_moment(cell, read_day) if cell else None)
    except (ValueError, OverflowError):
        raise _Unreadable(len(moments)) from None
    return moments, order_matters


def _read_moment(cell: str, read_day: Callable[[str], datetime]) -> datetime:
    if len(cell) > _LONGEST:
        raise ValueError
    if unix := _UNIX_TIME.fullmatch(cell):
        return datetime.fromtimestamp(int(unix[1]), UTC).replace(tzinfo=None)
    if cell[4:5] == "-":
        try:
            moment = datetime.fromisoformat(cell)
            return moment.replace(tzinfo=None) if moment.tzinfo else moment
        except ValueError:
            pass
    clock = _CLOCK.search(cell)
    if not clock:
        return read_day(cell)
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] in "pP" else 0)
    day = f"{cell[: clock.start()]} {cell[clock.end() :]}".strip(" ,")
    return read_day(day) + timedelta(hours=hour)


def _in_order(parts: dict[str, str]) -> datetime:
    year = int(parts["y"])
    if len(parts["y"]) not in (2, 4) or len(parts["d"]) > 2:
        raise ValueError
    if len(parts["y"]) == 2:
        year += 2000 if year < _CENTURY_PIVOT else 1900
    return datetime(year, int(parts["m"]), int(parts["d"]))


def _spelled_out(text: str) -> datetime:
    if not re.search(r"[A-Za-z]{3}", text):
        return datetime.combine(date.fromisoformat(text), datetime.min.time())
    from dateutil.parser import parse

    # dateutil fills gaps from its default, so a date is whole only if two defaults agree.
    with warnings.catch_warnings(action="ignore"):
        one, other = (
            parse(text, default=default, dayfirst=text[0].isdigit(), ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    if one != other:
        raise ValueError
    return one
