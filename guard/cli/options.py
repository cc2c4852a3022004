"""Options that several commands share."""

import argparse
from dataclasses import replace

from guard.policy import Audience, Policy, Sensitivity


def add_policy_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sensitivity",
        choices=[choice.value for choice in Sensitivity],
        help="how readily a sentence is flagged (default: your setting, at first balanced)",
    )
    parser.add_argument(
        "--audience",
        choices=[choice.value for choice in Audience],
        help="who will read it (default: your setting, at first public)",
    )


def policy_from(options: argparse.Namespace) -> Policy:
    policy = Policy()
    if options.sensitivity:
        policy = replace(policy, sensitivity=Sensitivity(options.sensitivity))
    if options.audience:
        policy = replace(policy, audience=Audience(options.audience))
    return policy
