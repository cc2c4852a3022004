"""`chatguard redact`"""

import argparse
import sys
from pathlib import Path

from guard.cli.exits import Exit
from guard.cli.inputs import Reply, add_input_options, answer_lines, read_text
from guard.cli.options import add_policy_options, policy_from
from guard.cli.terminal import printable
from guard.errors import InputError
from guard.masking.masker import Masker
from guard.report import Report, Turn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument(
        "--identifiers-only",
        action="store_true",
        help="hide who, keep what: leave details, times and amounts in",
    )
    parser.add_argument("--file", type=Path, metavar="IN", help="mask this file instead")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="where to write the file's masked copy"
    )
    add_policy_options(parser)
    parser.epilog = "Exit status: 0 done, 2 error, 3 some text was passed on unchecked."


def run(options: argparse.Namespace) -> Exit:
    if options.file:
        return _redact_file(options)
    if options.output:
        raise InputError("-o goes with --file")
    text = "" if options.jsonl else read_text(options.text)
    from guard.engine import Guard  # after the input, so that bad input is refused at once

    guard = Guard(policy_from(options))

    def answer(text: str, context: list[Turn]) -> Reply:
        report = guard.check(text, context, me=options.me)
        masked = Masker().mask(text, report, identifiers_only=options.identifiers_only)
        if not report.unchecked:
            return {"text": masked}, Exit.CLEAR
        _warn_unchecked(report)
        return {"text": masked, "unchecked": report.to_json()["unchecked"]}, Exit.UNCHECKED

    if options.jsonl:
        return answer_lines(options.text, answer)
    reply, status = answer(text, [])
    print(reply["text"], end="" if options.text is None else "\n")
    return status


def _redact_file(options: argparse.Namespace) -> Exit:
    source, target = options.file, options.output
    if options.text is not None or options.jsonl:
        raise InputError("give --file or text, not both")
    from guard.documents.output import refuse_to_overwrite, write_output
    from guard.documents.redaction import masked_copy
    from guard.engine import Guard

    if target:
        refuse_to_overwrite(target, [source])
    guard = Guard(policy_from(options))
    try:
        copy = masked_copy(guard, source, me=options.me, identifiers_only=options.identifiers_only)
    except InputError as error:
        raise InputError(printable(f"{source}: {error}")) from None
    if not target:
        print(copy.text, end="")
    else:
        write_output(target, copy.text)
        if not copy.keeps_format and target.suffix.lower() != ".txt":
            _note(f"{target} is plain text, whatever its name")
    if copy.report.unchecked:
        _warn_unchecked(copy.report)
    if copy.left_out:
        _note(f"{source}: the copy leaves out what could not be read: {copy.left_out}")
        return Exit.ERROR
    return Exit.UNCHECKED if copy.report.unchecked else Exit.CLEAR


def _warn_unchecked(report: Report) -> None:
    reasons = ", ".join(dict.fromkeys(part.reason for part in report.unchecked))
    _note(f"some text was passed on unchecked ({reasons})")


def _note(message: str) -> None:
    print(f"chatguard: {printable(message)}", file=sys.stderr)
