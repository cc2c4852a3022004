"""Options that several commands share."""

import argparse
import sys
from typing import Any

from guard.policy import Audience, Policy, Sensitivity


def add_policy_options(parser: argparse.ArgumentParser, *, audience: bool = True) -> None:
    parser.add_argument(
        "--sensitivity",
        choices=[choice.value for choice in Sensitivity],
        help="how readily a sentence is flagged (default: your setting, at first balanced)",
    )
    if not audience:
        parser.set_defaults(audience=None)
        return
    parser.add_argument(
        "--audience",
        choices=[choice.value for choice in Audience],
        help="who will read it (default: your setting, at first public)",
    )


def policy_from(options: argparse.Namespace) -> Policy:
    """The policy in force. Whatever is not as the user asked is said on standard error."""
    from guard.settings import AUDIENCE, MANAGED, SENSITIVITY, Setting, Settings  # not for `--help`

    given: dict[Setting[Any], str | None] = {
        AUDIENCE: options.audience,
        SENSITIVITY: options.sensitivity,
    }
    flags = {setting: value for setting, value in given.items() if value}
    settings = Settings(flags)
    settings.load_terms()
    overruled = [
        f"--{setting.key} is ignored: the setting is {MANAGED} ({settings[setting]})"
        for setting, value in flags.items()
        if settings[setting] != value
    ]
    for note in [*settings.problems, *overruled]:
        print(f"chatguard: {note}", file=sys.stderr)
    return settings.policy()
