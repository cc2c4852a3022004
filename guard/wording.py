"""The words that every front end uses for a finding."""

from guard.report import Finding, Source
from guard.taxonomy import Subject

_ABOUT = {Subject.SELF: "you", Subject.OTHER: "someone else", Subject.ORG: "your organisation"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def heading(finding: Finding) -> str:
    """For example "Health, work - someone else"."""
    if finding.source is Source.TERM:
        return "On the always-hide list"
    return f"{', '.join(finding.categories).capitalize()} - {_ABOUT[finding.subject]}"
