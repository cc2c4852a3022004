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
from guard.errors import GuardError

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
    options = build_parser(next((a for a in arguments if a in COMMANDS), None)).parse_args(
        arguments
    )
    try:
        status = import_module(COMMANDS[options.command][0] if options.command else APP).run(
            options
        )
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # or Python complains at exit
        return Exit.ERROR
    except GuardError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(": ".join(filter(None, (str(error.filename or ""), error.strerror))))
    except Exception as error:  # its message may quote the text, and exit 1 would mean "found"
        return _fail(f"internal error ({type(error).__name__})")
    return int(status)


def _fail(message: str) -> Exit:
    print(f"chatguard: {message}", file=sys.stderr)
    return Exit.ERROR
