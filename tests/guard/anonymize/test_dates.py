from datetime import datetime

import pytest

from guard.anonymize.dates import read_times
from guard.anonymize.periods import assign_periods
from guard.anonymize.plan import DateOrder, Period
from guard.errors import InputError


def hours(*cells, order=None):
    times = read_times(cells, range(2, len(cells) + 2), order)
    return [time and f"{time:%Y-%m-%d %H}" for time in times]


@pytest.mark.parametrize(
    "cell",
    [
        "2025-03-14 15:09",
        "2025-03-14T15:09:26.535+09:00",
        "2025-03-14 15:09:26 UTC",
        "2025/3/14 15:09",
        "2025/03/14 3:09:26 PM GMT+1",
        "2025/03/14 3:09:26 PM GMT+5:30",
        "14/03/2025 15:09",
        "3/14/25, 3:09\u202fPM",
        "14.03.2025 15:09:26",
        "14-Mar-25 15:09",
        "March 14th, 2025 at 3:09 p.m.",
        "Fri, 14 Mar 2025 15:09:26 -0500",
        "Fri Mar 14 15:09:26 CET 2025",
        "1741964966",
        "1741964966000",
    ],
)
def test_spellings_of_one_time(cell):
    assert hours(cell) == ["2025-03-14 15"]


def test_one_clear_date_settles_the_column():
    assert hours("01/02/2025", "13/02/2025")[0] == "2025-02-01 00"
    assert hours("01/02/2025", "02/13/2025")[0] == "2025-01-02 00"


@pytest.mark.parametrize("cell", ["01/02/2025", "25-03-14"])
def test_an_ambiguous_date_is_not_guessed(cell):
    with pytest.raises(InputError, match=r"line 3.*--date-order"):
        hours("2025-01-01", cell)


def test_the_order_can_be_stated():
    assert hours("01/02/2025", order=DateOrder.MDY) == ["2025-01-02 00"]
    assert hours("25-03-14", order=DateOrder.YMD) == ["2025-03-14 00"]


@pytest.mark.parametrize(
    "cell", ["soon", "14:05", "March 2025", "14 March", "2025-02-30", "45730", "02/13/2025"]
)
def test_a_bad_time_is_named_by_its_line_and_not_quoted(cell):
    with pytest.raises(InputError, match="line 3") as caught:
        hours("13/02/2025", cell)
    assert cell not in str(caught.value).split(";")[0]


@pytest.mark.parametrize(
    ("period", "label"),
    list(
        zip(
            Period,
            ["2024-12-30 09:00", "2024-12-30", "2025-W01", "2024-12", "2024-Q4", "2024"],
            strict=True,
        )
    ),
)
def test_period_names(period, label):
    assert assign_periods([datetime(2024, 12, 30, 9, 5)] * 2, period, 2).labels == [label]


@pytest.mark.parametrize(
    ("days", "labels"),
    [
        ([1, 2, 2, 3, 3], ["2025-01-01 to 2025-01-02", "2025-01-03"]),
        ([1, 1, 2, 2, 9], ["2025-01-01", "2025-01-02 to 2025-01-09"]),
        ([1, 1, None], ["2025-01-01 or unknown"]),
        ([1, 1, None, None], ["2025-01-01", "unknown"]),
    ],
)
def test_short_periods_join_a_neighbour(days, labels):
    moments = [day and datetime(2025, 1, day) for day in days]
    assert assign_periods(moments, Period.DAY, 2).labels == labels
