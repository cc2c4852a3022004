"""The four states that window and tray show. Their words hold no text and no category."""

from dataclasses import dataclass
from enum import StrEnum

from app.platform import Unread
from guard.report import Report
from guard.wording import counted


class State(StrEnum):
    """Each is also the name of its icon."""

    CHECKING = "checking"
    CLEAR = "clear"
    FOUND = "found"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class Standing:
    state: State
    words: str


CHECKING = Standing(State.CHECKING, "Checking…")
NOTHING_YET = Standing(State.CLEAR, "Nothing to check yet")
UNREAD = {
    Unread.EMPTY: "the clipboard is empty",
    Unread.CONCEALED: "a password manager concealed it",
    Unread.NOT_TEXT: "it is not text",
    Unread.TOO_LARGE: "it is too large",
    Unread.UNREACHABLE: "the clipboard did not answer",
}


def could_not_check(reason: str) -> Standing:
    return Standing(State.UNCHECKED, f"Could not check: {reason}")


def unchecked_reasons(report: Report) -> str:
    return ", ".join(dict.fromkeys(part.reason for part in report.unchecked))


def standing_of(report: Report, *, finished: bool = True) -> Standing:
    if report.findings:
        words = counted(len(report.findings), "private detail")
        if not finished:
            return Standing(State.FOUND, f"{words}…")
        return Standing(State.FOUND, f"{words}, some text unchecked" if report.unchecked else words)
    if not finished:
        return CHECKING
    if report.unchecked:
        return could_not_check(unchecked_reasons(report))
    return Standing(State.CLEAR, "Nothing private found")


def standing_on_clipboard(report: Report) -> Standing:
    """A clip can be pasted anywhere, so what one audience may read is not clear there."""
    if report.let_pass and not report.findings:
        return Standing(State.FOUND, f"{counted(report.let_pass, 'private detail')} let pass")
    return standing_of(report)
