"""`chatguard scan`"""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING

from guard.cli.exits import EXIT_FOR, Exit, worst
from guard.cli.options import add_policy_options, policy_from
from guard.cli.terminal import printable, styled
from guard.errors import InputError
from guard.wording import heading

if TYPE_CHECKING:
    from guard.documents.scanning import FileResult, Hit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or a folder")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each file")
    parser.add_argument("--html", type=Path, metavar="REPORT", help="also write a report page")
    parser.add_argument("--me", metavar="NAME", help="your name in chats and mails")
    add_policy_options(parser)
    parser.epilog = (
        "Exit status: 0 clear, 1 found, 2 a file could not be read, 3 some text was not checked."
    )


def run(options: argparse.Namespace) -> Exit:
    from tqdm import tqdm

    from guard.documents.scanning import scan, size_of
    from guard.documents.summary import scan_summary
    from guard.engine import Guard

    files = _files(options.paths, options.html)
    guard = Guard(policy_from(options))
    show = _as_json if options.json else _as_lines
    scanned: list[tuple[FileResult, list[Hit]]] = []
    total = sum(map(size_of, files))
    # The bar would cut into a half-written line of JSON on the same terminal.
    quiet = not sys.stderr.isatty() or (options.json and sys.stdout.isatty())
    with tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=quiet) as progress:
        results = scan(guard, files, me=options.me, advance=progress.update)
        for result, events in groupby(results, key=lambda event: event[0]):
            hits = (hit for _, hit in events if hit)
            kept = list(hits) if options.html else []  # only the page needs them all at once
            for text in show(result, chain(kept, hits)):
                if sys.stdout.isatty():
                    progress.clear()
                print(text, end="")
            if result.error and (options.json or not sys.stdout.isatty()):
                progress.write(printable(f"chatguard: {result.path}: {result.error}"), sys.stderr)
            scanned.append((result, kept))
    if not options.json:
        print(scan_summary([result for result, _ in scanned]))
    if options.html:
        from guard.documents.html_report import html_report
        from guard.documents.output import write_output

        write_output(options.html, html_report(scanned))
    return worst({Exit.ERROR if r.error else EXIT_FOR[r.status] for r, _ in scanned})


def _files(paths: list[Path], report: Path | None) -> list[Path]:
    from guard.documents.files import walk

    files = list(dict.fromkeys(walk(paths)))
    if report:
        from guard.documents.html_report import is_report
        from guard.documents.output import is_same_file, refuse_to_overwrite

        if is_report(report):  # from the last run
            files = [file for file in files if not is_same_file(file, report)]
        refuse_to_overwrite(report, files)
    if not files:
        raise InputError("there are no files to check")
    return files


def _as_lines(result: "FileResult", hits: Iterator["Hit"]) -> Iterator[str]:
    from guard.documents.summary import file_summary

    path = printable(str(result.path))
    for hit in hits:
        place = f" ({printable(hit.place)})" if hit.place else ""
        yield f"{path}:{hit.line}: {heading(hit.finding)}{place}\n"
    yield f"{styled(path, '1')}: {printable(file_summary(result))}\n"


def _as_json(result: "FileResult", hits: Iterator["Hit"]) -> Iterator[str]:
    """Write the findings as they come, and the totals after them."""
    yield f'{{"path": {json.dumps(str(result.path))}, "findings": ['
    for number, hit in enumerate(hits):
        yield ", " * bool(number) + json.dumps(hit.to_json())
    yield f"], {json.dumps(result.totals()).removeprefix('{')}\n"
