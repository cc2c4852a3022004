"""`chatguard exposure`"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from guard.cli.exits import Exit
from guard.cli.options import add_policy_options, policy_from
from guard.cli.progress import progress_bar
from guard.cli.terminal import printable
from guard.errors import InputError
from guard.exposure.summary import Exposure, Pattern, without_redundant
from guard.text.transcript.times import DateOrder
from guard.wording import counted

_HOURS = {"h": 1, "d": 24, "w": 24 * 7, "y": 24 * 365}
_LISTED = 20
_BAR_WIDTH = 24


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("export", type=Path, metavar="EXPORT", help="a WhatsApp or Telegram export")
    parser.add_argument(
        "--window",
        type=_duration,
        default="30d",
        help="how far back from the newest message: 12h, 30d, 8w or 1y (default: 30d)",
    )
    parser.add_argument("--me", metavar="NAME", help="count this person's messages (default: all)")
    parser.add_argument(
        "--history", action="store_true", help="also list what recurred in earlier windows"
    )
    parser.add_argument(
        "--date-order",
        choices=[choice.value for choice in DateOrder],
        help="how to read dates such as 01/02/2025, when the export does not show it",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    add_policy_options(parser, audience=False)
    parser.epilog = "Exit status: 0 done, 2 error, 3 no pattern but some text was not checked."


def _duration(text: str) -> timedelta:
    if not (match := re.fullmatch(r"([1-9]\d{0,4}) ?([hdwy])", text.strip().lower())):
        raise argparse.ArgumentTypeError("expected a length of time such as 12h, 30d, 8w or 1y")
    return timedelta(hours=int(match[1]) * _HOURS[match[2]])


def run(options: argparse.Namespace) -> Exit:
    from guard.engine import Guard
    from guard.exposure.analysis import from_export

    guard = Guard(policy_from(options))
    try:
        with progress_bar("message") as progress:
            exposure = from_export(
                options.export,
                guard,
                options.window,
                me=options.me,
                progress=progress,
                history=options.history,
                date_order=options.date_order and DateOrder(options.date_order),
            )
    except InputError as error:
        raise InputError(printable(f"{options.export}: {error}")) from None
    if options.json:
        print(json.dumps(exposure.to_json()))
    else:
        print("\n".join(map(printable, _describe(exposure, everyone=options.me is None))))
    return Exit.UNCHECKED if exposure.unchecked and not exposure.patterns else Exit.CLEAR


def _describe(exposure: Exposure, *, everyone: bool) -> Iterator[str]:
    dates = f", {exposure.start:%Y-%m-%d} to {exposure.end:%Y-%m-%d}" if exposure.start else ""
    yield f"{counted(exposure.messages, 'message')} in the window{dates}."
    if everyone and len(exposure.speakers) > 1:
        names = ", ".join(exposure.speakers[:_LISTED])
        yield f"Everyone's are counted. For yours alone, add --me with your name ({names})."
    if exposure.unchecked:
        yield f"{counted(exposure.unchecked, 'message')} could not be checked in full."
    if exposure.patterns:
        yield f"Learned threshold: {exposure.threshold:.2%} of the messages."
    else:
        yield "No private term recurs" + (" in what was checked." if exposure.unchecked else ".")
    highlights = exposure.highlights
    yield from _section("Terms that recur", [p for p in highlights if len(p.terms) == 1])
    yield from _section("Combinations that recur", [p for p in highlights if len(p.terms) > 1])
    yield from _section("No longer recurring, at their peak", without_redundant(exposure.earlier))
    yield from _chart(exposure)


def _section(title: str, patterns: Sequence[Pattern]) -> Iterator[str]:
    if not patterns:
        return
    yield from ("", title)
    for pattern in patterns[:_LISTED]:
        terms, categories = " + ".join(pattern.terms), ", ".join(pattern.categories)
        yield f"  {pattern.messages:>5,} messages  {terms}  ({categories})"
    if len(patterns) > _LISTED:
        yield f"  and {len(patterns) - _LISTED:,} more, which --json lists"


def _chart(exposure: Exposure) -> Iterator[str]:
    bars = [bar for bar in exposure.timeline if bar.total]
    if not bars:
        return
    step = "day" if exposure.bar_days == 1 else f"{exposure.bar_days} days"
    yield from ("", f"Private details per {step}")
    tallest = max(bar.total for bar in bars)
    width = min(tallest, _BAR_WIDTH)
    for bar in bars:
        drawn = "#" * max(1, bar.total * width // tallest)
        counts = ", ".join(f"{category} {count}" for category, count in bar.counts)
        yield f"  {bar.start}  {drawn:<{width}}  {counts}"
