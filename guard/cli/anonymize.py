"""`chatguard anonymize`"""

import argparse
import csv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from guard.anonymize.plan import DateOrder, Outcome, Period, Plan
from guard.cli.exits import Exit
from guard.cli.options import add_policy_options, policy_from
from guard.cli.progress import progress_bar
from guard.cli.terminal import printable
from guard.errors import GuardError
from guard.policy import Audience
from guard.report import Reason
from guard.wording import counted

if TYPE_CHECKING:
    from guard.engine import Guard


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", type=Path, metavar="IN.csv", help="a table with a header row")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT.csv", help="the copy to write"
    )
    parser.add_argument("--k", type=int, default=5, help="the least size of a group (default: 5)")
    parser.add_argument("--time", required=True, metavar="COLUMN", help="becomes the period")
    parser.add_argument(
        "--period",
        choices=[choice.value for choice in Period],
        default=Period.DAY,
        help="how coarse times become (default: day)",
    )
    for flag, meaning in {
        "--quasi": "columns that could identify someone when combined: these are generalised",
        "--text": "columns of free text: these are masked",
        "--keep": "columns to copy as they are",
    }.items():
        parser.add_argument(
            flag,
            type=_names,
            action="extend",
            default=[],
            required=flag == "--quasi",
            metavar="COLUMN,...",
            help=meaning,
        )
    parser.add_argument(
        "--date-order",
        choices=[choice.value for choice in DateOrder],
        help="how to read dates such as 01/02/2025, when the table does not show it",
    )
    add_policy_options(parser, audience=False)
    parser.epilog = "Columns that you do not name are dropped. Exit status: 0 done, 2 error."


def _names(argument: str) -> list[str]:
    """Split at commas. A name that holds one goes in double quotes."""
    return [name.strip() for name in next(csv.reader([argument])) if name.strip()]


def run(options: argparse.Namespace) -> Exit:
    from guard.anonymize.publish import anonymize

    plan = Plan(
        options.k,
        options.time,
        Period(options.period),
        tuple(options.quasi),
        tuple(options.text),
        tuple(options.keep),
        options.date_order and DateOrder(options.date_order),
    )
    guard = _guard(options) if plan.text else None
    with progress_bar("row") as progress:
        outcome = anonymize(options.table, options.output, plan, guard, progress)
    for line in _describe(outcome, plan, options.output):
        print(printable(line))
    return Exit.CLEAR


def _guard(options: argparse.Namespace) -> "Guard":
    from guard.engine import Guard

    policy = policy_from(options)
    if policy.terms.unreadable:
        raise GuardError(f"every text cell would be withheld: {Reason.TERMS_LOCKED}")
    # The saved audience is about the user's chats, and says nothing of who gets this table.
    return Guard(replace(policy, audience=Audience.PUBLIC))


def _describe(outcome: Outcome, plan: Plan, output: Path) -> Iterator[str]:
    sizes = " to ".join(map(str, sorted({outcome.smallest_group, outcome.largest_group})))
    yield f"Wrote {counted(outcome.rows, 'row')} to {output}."
    yield (
        f"Made {counted(outcome.groups, 'group')} of {sizes} rows "
        f"in {counted(outcome.periods, 'period')} (k = {plan.k})."
    )
    if outcome.short_periods:
        short = counted(outcome.short_periods, plan.period)
        yield f"{short} had fewer than {plan.k} rows and joined a neighbour."
    if outcome.undated_rows:
        yield f'{counted(outcome.undated_rows, "row")} had no time, published as "unknown".'
    lost = ", ".join(f"{name} {share:.0%}" for name, share in outcome.detail_lost.items())
    yield f"Detail lost: {lost}."
    if plan.text:
        yield (
            f"Text: {counted(outcome.masked_cells, 'cell')} masked, "
            f"{outcome.withheld_cells:,} withheld as unchecked."
        )
    if outcome.dropped_columns:
        yield f"Dropped: {', '.join(outcome.dropped_columns)}."
    covered = ", ".join((plan.time, *plan.quasi))
    yield f"Each row matches at least {counted(plan.k - 1, 'other')} in these columns: {covered}."
    uncovered = ", ".join((*plan.text, *plan.keep))
    yield "This guarantee does not cover the text or kept columns" + (
        f" ({uncovered}): read them before you share the table."
        if uncovered
        else "; there are none."
    )
