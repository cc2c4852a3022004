"""Parse the command line and run one command. Only that command's module is imported."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from guard.cli.exits import Exit
from guard.errors import describe

# Each module has `add_arguments(parser)` and `run(options) -> int`.
COMMANDS = {
    "check": ("guard.cli.check", "report the sentences that disclose something private"),
    "redact": ("guard.cli.redact", "print the text with its private details masked"),
    "scan": ("guard.cli.scan", "check files and folders"),
    "exposure": ("guard.cli.exposure", "show what a chat export keeps revealing"),
    "anonymize": ("guard.cli.anonymize", "make a table k-anonymous, period by period"),
    "review": ("app.review", "open the clipboard in the app"),
    "doctor": ("guard.cli.doctor", "check that this installation works"),
}
APP = "app.launch"
INTERRUPTED = 130

_QUOTED_ARGUMENT = re.compile(
    r"(invalid (?:choice|\w+ value)|explicit argument):? .*?(?= \(choose from [^(]*$|$)"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """Leave out the words at fault, as they are often the user's text without its quotes."""
        if message.startswith(("unrecognized arguments", "ambiguous option")):
            message = 'unknown option or too many words: put the text in quotes, after "--"'
        super().error(_QUOTED_ARGUMENT.sub(r"\1", message))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # slow, and no other option needs it

        print("chatguard", version("chatguard"))
        parser.exit()


def build_parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="chatguard",
        description="Find what a message gives away. With no command, start the app.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.add_argument("--tray", action="store_true", help="start the app with no window open")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if name == chosen:
            import_module(module).add_arguments(command)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    chosen = next((argument for argument in arguments if argument in COMMANDS), None)
    options = build_parser(chosen).parse_args(arguments)
    module = COMMANDS[options.command][0] if options.command else APP
    try:
        status = import_module(module).run(options)
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Or Python complains at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.ERROR
    except OSError as error:
        return _fail(": ".join(filter(None, (str(error.filename or ""), error.strerror))))
    except Exception as error:  # uncaught, it would exit with 1, which means "found"
        return _fail(describe(error))
    return int(status)


def _fail(message: str) -> Exit:
    print(f"chatguard: {message}", file=sys.stderr)
    return Exit.ERROR
