"""Turn a conversation's timestamps into times."""

import re
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from itertools import pairwise

from dateutil import parser

from guard.errors import InputError
from guard.text.transcript.stamps import MONTH

_DATE = re.compile(r"(?<![\d:.])(\d{1,4})([./-]) ?(\d\d?)\2 ?(\d{1,4})(?!\d)")
_TIME = re.compile(r"(\d\d?)[:.](\d\d)(?:[:.](\d\d))? ?(?:([ap])\.? ?m)?", re.IGNORECASE)
_NAMED_DATE_WITH_YEAR = re.compile(rf"{MONTH}.{{0,8}} \d{{4}}", re.IGNORECASE)


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class AmbiguousDatesError(InputError):
    """Nothing in the conversation shows whether 3/9 is in March or in September."""


def read_times(stamps: Sequence[str], order: DateOrder | None = None) -> list[datetime | None]:
    """Give each stamp its local time, or None if it has no full date ("Today at 4:05 PM").

    Without `order`, take the one in which every date exists and the messages are in sequence.
    """
    readings = []
    for candidate in [order] if order else list(DateOrder):
        try:
            readings.append([_time(stamp, candidate) for stamp in stamps])
        except ValueError:
            continue
    if not readings:
        wanted = f"the order {order}" if order else "either day/month or month/day"
        raise InputError(f"the dates cannot all be read as {wanted}")
    if readings[0] == readings[-1]:
        return readings[0]
    day_first, month_first = map(_steps_back, readings)
    if day_first == month_first:
        raise AmbiguousDatesError(
            "the dates could be day/month or month/day: say which with --date-order dmy or mdy"
        )
    return min(readings, key=_steps_back)


def _steps_back(times: list[datetime | None]) -> int:
    days = [time.date() for time in times if time]
    return sum(later < earlier for earlier, later in pairwise(days))


def _time(stamp: str, order: DateOrder) -> datetime | None:
    if _NAMED_DATE_WITH_YEAR.search(stamp):
        return parser.parse(stamp, ignoretz=True, fuzzy=True)
    date = _DATE.search(stamp)
    clock = date and _TIME.search(f"{stamp[: date.start()]} {stamp[date.end() :]}")
    if not date or not clock:
        return None
    day, month, year = int(date[1]), int(date[3]), int(date[4])
    if len(date[1]) == 4:
        year, day = day, year
    elif order is DateOrder.MONTH_FIRST and date[2] != ".":  # no locale writes month.day.year
        day, month = month, day
    hour = int(clock[1]) % 12 + 12 * (clock[4] in "pP") if clock[4] else int(clock[1]) % 24
    year += 2000 if year < 100 else 0
    return datetime(year, month, day, hour, int(clock[2]), int(clock[3] or 0))
