"""Copying the draft out, masked or as it is, and previewing that."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from app.checking.standing import Standing, standing_on_clipboard
from app.checking.worker import Lane
from app.clips.watch import ClipWatch
from app.compose.draft import Draft
from app.look.notice import Notice
from app.look.widgets import quoted
from app.masking.choices import words_of
from app.masking.outgoing import Outgoing, mask
from app.platform import DesktopError


class Sending(QObject):
    starting = Signal()
    sent = Signal(object, str, bool)  # the Outgoing, what to say of it, and whether as a warning
    all_selected_copied = Signal()

    def __init__(self, draft: Draft, lane: Lane, clips: ClipWatch, notice: Notice) -> None:
        super().__init__(draft)
        self._draft, self._lane, self._clips, self._notice = draft, lane, clips, notice
        self._then: Callable[[Outgoing], None] | None = None
        lane.finished.connect(self._finish)
        lane.failed.connect(self._fail)
        draft.editor.edited.connect(self._abandon)
        draft.editor.copy_requested.connect(self._copy_by_hand)

    def with_masked(self, then: Callable[[Outgoing], None]) -> None:
        """Mask the text as it is now, whatever the underlines last showed."""
        self.starting.emit()
        draft, self._then = self._draft, then
        self._notice.say("Masking…")
        job = partial(mask, draft.request(), draft.choices, draft.conversation.names)
        self._lane.submit(job, len(draft.text))

    def copy_masked(self) -> None:
        self.with_masked(self.copy)

    def copy(self, outgoing: Outgoing) -> None:
        if self._write(outgoing.text, standing_on_clipboard(outgoing.report)):
            self.sent.emit(outgoing, f"Copied, with {verdict(outgoing)}", bool(outgoing.doubts))

    def copy_as_is(self) -> None:
        self.starting.emit()
        draft = self._draft
        self._abandon()
        if self._copy_selection(0, len(draft.text)):
            self.sent.emit(Outgoing(draft.text, draft.report), "Copied as it is.", False)

    def _copy_by_hand(self, start: int, end: int) -> None:
        text = self._draft.text
        if self._copy_selection(start, end) and text[start:end].strip() == text.strip() != "":
            self.all_selected_copied.emit()

    def _copy_selection(self, start: int, end: int) -> bool:
        text = self._draft.text[start:end]
        self._draft.conversation.names.note_typed(text)
        return self._write(text, self._draft.standing_within(start, end))

    def _write(self, text: str, standing: Standing) -> bool:
        try:
            self._clips.write(text, standing)
        except DesktopError as error:
            self._notice.warn(f"Nothing was copied. {error}")
            return False
        return True

    def _finish(self, outgoing: Outgoing) -> None:
        then, self._then = self._then, None
        self._notice.clear()
        if then:
            then(outgoing)

    def _fail(self, reason: str) -> None:
        self._then = None
        self._notice.warn(f"Nothing was copied, as the text could not be checked: {reason}.")

    def _abandon(self) -> None:
        if self._then:
            self._then = None
            self._lane.cancel()
            self._notice.warn("The text changed while it was being masked, so nothing was copied.")


def verdict(outgoing: Outgoing) -> str:
    words = f"{outgoing.summary}. {outgoing.doubts}".strip()
    if outgoing.revealing:
        return f"{words} Look at {quoted(words_of(outgoing.text, outgoing.revealing[0]))}"
    if outgoing.report.findings:
        return f"{words} What you chose to keep is still in it."
    return words
