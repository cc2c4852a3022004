"""`chatguard redact`"""

import argparse
import sys
from typing import Any

from guard.cli.exits import Exit
from guard.cli.inputs import add_input_options, answer_lines, read_text
from guard.cli.options import add_policy_options, policy_from
from guard.masking.masker import Masker
from guard.report import Turn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument(
        "--identifiers-only",
        action="store_true",
        help="hide who, keep what: leave details, times and amounts in",
    )
    add_policy_options(parser)
    parser.epilog = "Exit status: 0 done, 2 error, 3 some text was passed on unchecked."


def run(options: argparse.Namespace) -> Exit:
    text = "" if options.jsonl else read_text(options.text)
    from guard.engine import Guard  # after the input, so that bad input is refused at once

    guard = Guard(policy_from(options))

    def answer(text: str, context: list[Turn]) -> tuple[dict[str, Any], Exit]:
        report = guard.check(text, context, me=options.me)
        masked = Masker().mask(text, report, identifiers_only=options.identifiers_only)
        if not report.unchecked:
            return {"text": masked}, Exit.CLEAR
        reasons = ", ".join(dict.fromkeys(part.reason for part in report.unchecked))
        print(f"chatguard: some text was passed on unchecked ({reasons})", file=sys.stderr)
        return {"text": masked, "unchecked": report.to_json()["unchecked"]}, Exit.UNCHECKED

    if options.jsonl:
        return answer_lines(options.text, answer)
    reply, status = answer(text, [])
    print(reply["text"], end="" if options.text is None else "\n")
    return status
