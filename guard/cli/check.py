"""`chatguard check`"""

import argparse
import json

from guard.cli.exits import EXIT_FOR, Exit
from guard.cli.inputs import Reply, add_input_options, answer_lines, read_text
from guard.cli.options import add_policy_options, policy_from
from guard.cli.terminal import describe
from guard.report import Turn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    add_policy_options(parser)
    parser.epilog = "Exit status: 0 clear, 1 found, 2 error, 3 some text could not be checked."


def run(options: argparse.Namespace) -> Exit:
    text = "" if options.jsonl else read_text(options.text)
    from guard.engine import Guard  # after the input, so that bad input is refused at once

    guard = Guard(policy_from(options))

    def answer(text: str, context: list[Turn]) -> Reply:
        report = guard.check(text, context, me=options.me)
        return report.to_json(), EXIT_FOR[report.status]

    if options.jsonl:
        return answer_lines(options.text, answer)
    report = guard.check(text, me=options.me)
    print(json.dumps(report.to_json()) if options.json else "\n".join(describe(text, report)))
    return EXIT_FOR[report.status]
