"""`chatguard review`, for users to bind to a key."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mask", action="store_true", help="mask the clipboard in place instead of opening it"
    )


def run(options: argparse.Namespace) -> int:
    from app.launch import launch  # `--help` needs no Qt
    from app.shell.instance import Wish

    return launch(Wish.MASK if options.mask else Wish.REVIEW)
