"""DIDF against median-split Mondrian run per period, and the time for a whole table."""

import argparse
import csv
import time
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from guard.anonymize.dates import read_times
from guard.anonymize.partition import partition
from guard.anonymize.periods import assign_periods
from guard.anonymize.plan import Period, Plan
from guard.anonymize.publish import anonymize
from guard.anonymize.quasi import Quasi
from guard.anonymize.reading import read_table

ROWS_A_DAY = 2740  # a million rows span a year


def write_table(path, rows, time_format):
    random, start = np.random.default_rng(0), datetime(2025, 1, 1)
    seconds = random.integers(0, max(1, rows // ROWS_A_DAY) * 86_400, rows).tolist()
    columns = {
        "time": (f"{start + timedelta(seconds=second):{time_format}}" for second in seconds),
        "age": random.normal(42, 14, rows).clip(16, 95).astype(int),
        "city": (f"City {number}" for number in random.zipf(1.4, rows) % 200),
        "rating": random.integers(1, 6, rows),
        "email": (f"user{number}@example.org" for number in range(rows)),
    }
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))


def mondrian(period_of_row, axes, k):
    """The relaxed variant, which may cut between equal values and so makes the most groups."""
    points = np.stack([axis.positions[axis.codes] for axis in axes], axis=1)
    parts = [np.flatnonzero(period_of_row == period) for period in np.unique(period_of_row)]
    group_of_row, groups = np.empty(len(points), np.int64), 0
    while parts:
        rows = parts.pop()
        if len(rows) < 2 * k:
            group_of_row[rows], groups = groups, groups + 1
            continue
        own = points[rows]
        rows = rows[np.argsort(own[:, np.ptp(own, axis=0).argmax()], kind="stable")]
        parts += [rows[: len(rows) // 2], rows[len(rows) // 2 :]]
    return group_of_row


def compare(source, plan):
    table = read_table(source, plan.columns)
    moments = read_times(table.columns[plan.time].cells, table.lines, plan.date_order)
    periods = assign_periods(moments, plan.period, plan.k)
    quasi = {name: Quasi(table.columns[name].cells) for name in plan.quasi}
    for method, split in {"DIDF": partition, "Mondrian": mondrian}.items():
        groups = split(periods.of_row, [values.axis for values in quasi.values()], plan.k)
        lost = ", ".join(f"{name} {q.generalise(groups)[1]:.1%}" for name, q in quasi.items())
        print(f"{method:9} {groups.max() + 1:,} groups, detail lost: {lost}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1_000_000, help="rows")
    parser.add_argument("--k", type=int, default=5)
    parser.add_argument("--time-format", default="%Y-%m-%d %H:%M:%S")
    options = parser.parse_args()
    plan = Plan(options.k, "time", Period.DAY, ("age", "city"), keep=("rating",))
    with TemporaryDirectory() as folder:
        source, target = Path(folder, "in.csv"), Path(folder, "out.csv")
        write_table(source, options.size, options.time_format)
        wall, cpu = time.perf_counter(), time.process_time()
        outcome = anonymize(source, target, plan)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        print(f"{outcome.rows:,} rows, file to file: {wall:.1f} s ({cpu:.1f} s of CPU)")
        compare(source, plan)


if __name__ == "__main__":
    main()
