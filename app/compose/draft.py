"""Keeps an editor's text checked. Its offsets always fit the text as it is now."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from app.checking.request import Request
from app.checking.standing import (
    NOTHING_YET,
    Standing,
    State,
    could_not_check,
    standing_of,
    standing_on_clipboard,
)
from app.checking.worker import Lane, Steps
from app.compose.conversation import Conversation
from app.compose.editor import Editor
from app.compose.edits import Edit
from app.masking.choices import Choices
from guard.report import Finding, Report

if TYPE_CHECKING:
    from guard.engine import Guard

PAUSE_MS = 150


class Draft(QObject):
    changed = Signal()
    checked = Signal()

    def __init__(self, editor: Editor, conversation: Conversation, lane: Lane) -> None:
        super().__init__(editor)
        self.editor, self.conversation = editor, conversation
        self.choices = Choices()
        self.report = Report()  # with the ignored findings
        self.window: list[int] = []  # the turns that the draft is read with
        self.is_checked = False
        self.failure: str | None = None
        self._lane = lane
        self._shown = self.report, self.choices, self.report
        self._stand_in: Standing | None = None
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.check)
        editor.edited.connect(self._follow)
        conversation.changed.connect(self.check)
        lane.progressed.connect(self._show_progress)
        lane.finished.connect(self._finish)
        lane.failed.connect(self._fail)

    @property
    def text(self) -> str:
        return self.editor.text

    @property
    def shown(self) -> Report:
        """Without the ignored findings. It is asked for many times at each keystroke."""
        report, choices, shown = self._shown
        if report is not self.report or choices is not self.choices:
            shown = self.choices.without_ignored(self.text, self.report)
            self._shown = self.report, self.choices, shown
        return shown

    @property
    def standing(self) -> Standing:
        if self.failure:
            return could_not_check(self.failure)
        if self._stand_in and not self.text:
            return self._stand_in
        standing = standing_of(self.shown, finished=self.is_checked)
        if standing.state is not State.CLEAR:
            return standing
        if self.report.findings or self.report.let_pass:
            return Standing(State.CLEAR, "Nothing to fix")
        return standing if self.text.strip() else NOTHING_YET

    def standing_within(self, start: int, end: int) -> Standing:
        if not self.is_checked:
            return could_not_check("copied before the check had ended")
        findings = tuple(f for f in self.report.findings if f.start < end and start < f.end)
        return standing_on_clipboard(replace(self.report, findings=findings))

    def finding_at(self, point: int) -> Finding | None:
        return next((f for f in self.shown.findings if f.start <= point <= f.end), None)

    def request(self) -> Request:
        talk = self.conversation
        return Request(self.text, talk.policy, talk.context, talk.me_in(self.text))

    def stand_in(self, standing: Standing | None) -> None:
        """Say why the editor is empty, when what belongs in it has not been read."""
        self._stand_in = standing
        self.changed.emit()

    def choose(self, choices: Choices) -> None:
        self.choices = choices
        self.changed.emit()

    def check(self) -> None:
        self._pause.stop()
        self.is_checked = False
        self._lane.submit(partial(_check, self.request()), len(self.text))
        self.changed.emit()

    def _follow(self, edit: Edit) -> None:
        self._lane.cancel()
        self.is_checked = False
        self.report = edit.carry(self.report)
        self.conversation.touch()
        self._pause.start()
        self.changed.emit()

    def _show_progress(self, so_far: Report) -> None:
        reached = so_far.findings[-1].end
        later = tuple(finding for finding in self.report.findings if finding.start >= reached)
        self.report = replace(so_far, findings=so_far.findings + later)
        self.changed.emit()

    def _finish(self, result: tuple[Report, list[int]]) -> None:
        self.report, self.window = result
        self.is_checked, self.failure = True, None
        self.changed.emit()
        self.checked.emit()

    def _fail(self, reason: str) -> None:
        self.failure = reason
        self.changed.emit()


def _check(request: Request, guard: "Guard") -> Steps[tuple[Report, list[int]]]:
    from guard.engine import turns_in_window

    return (yield from request.check(guard)), turns_in_window(request.context)
