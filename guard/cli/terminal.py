"""Print a report for a person to read."""

import os
import re
import sys
from collections.abc import Iterator

from guard.report import Finding, Report, Unchecked
from guard.taxonomy import Severity
from guard.wording import counted, heading

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]+")
_COLOURS = {Severity.HIGH: "1;31", Severity.MEDIUM: "1;33", Severity.LOW: "1;36"}
_UNDERLINE, _DIM = "1;4", "2"


def printable(text: str) -> str:
    """Keep the user's text on one line, and unable to steer the terminal."""
    return _CONTROL.sub(" ", text)


def styled(text: str, style: str) -> str:
    plain = (
        not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    )
    return text if plain else f"\x1b[{style}m{text}\x1b[0m"


def describe(text: str, report: Report) -> Iterator[str]:
    line, at = 1, 0
    items: list[Finding | Unchecked] = [*report.findings, *report.unchecked]
    for item in sorted(items, key=lambda item: item.start):
        line += text.count("\n", at, item.start)
        at = item.start
        if isinstance(item, Finding):
            yield from _describe_finding(text, item, line)
        else:
            yield f"line {line}: not checked ({item.reason})"
    yield _summary(report)


def _describe_finding(text: str, finding: Finding, line: int) -> Iterator[str]:
    title = styled(heading(finding), _COLOURS[finding.severity])
    yield f"line {line}: {title} ({finding.severity})"
    parts, telling, at = [], [], finding.start
    for span in finding.spans:
        words = printable(text[span.start : span.end])
        parts += [printable(text[at : span.start]), styled(words, _UNDERLINE)]
        telling.append(f'"{words}"')
        at = span.end
    yield f"  {''.join(parts)}{printable(text[at : finding.end])}"
    if telling:
        yield styled(f"  gives away {', '.join(telling)}", _DIM)
    if finding.answers:
        yield styled(f'  answers "{printable(finding.answers.text)}"', _DIM)


def _summary(report: Report) -> str:
    notes = []
    if report.findings:
        notes.append(f"{counted(len(report.findings), 'private detail')} found.")
    if report.unchecked:
        notes.append("Some of the text could not be checked.")
    if report.let_pass:
        notes.append(f"{counted(report.let_pass, 'private detail')} let pass for this audience.")
    return " ".join(notes) or "Nothing private found."
