"""The page for a clip or a file. It has a conversation of its own, and leaves the draft alone."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from app.checking.errands import Errands
from app.checking.failures import sentence
from app.checking.standing import CHECKING, UNREAD, could_not_check
from app.checking.worker import Urgency
from app.clips.triage import text_with_links
from app.compose.editor import Editor
from app.compose.page import DraftPage
from app.look.notice import Offer
from app.platform import Clip
from app.services import Services
from guard.policy import Audience


class ReviewPage(DraftPage):
    reply_requested = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__(services, Editor("The text under review"), Urgency.OTHER)
        self._reader = Errands(self)
        self._awaited: Path | None = None
        self._offered = False
        self.sending.sent.connect(lambda _, words, bad: self.notice.say(words, warning=bad))
        self.draft.checked.connect(self._offer_reply)

    def show_clip(self, clip: Clip, my_names: list[str]) -> None:
        self._begin(my_names)
        if clip.unread:
            self.draft.stand_in(could_not_check(UNREAD[clip.unread]))
            return
        self._show(text_with_links(clip))
        if clip.links:
            self.notice.say("The copied text had links behind it. They are listed at its end.")

    def show_file(self, path: Path, my_names: list[str]) -> None:
        self._begin(my_names)
        self._awaited = path
        self.draft.stand_in(CHECKING)

        def read(text: str) -> None:
            if self._awaited is path:
                self._show(text)

        def refuse(reason: str) -> None:
            if self._awaited is path:
                self.draft.stand_in(could_not_check("the file was not read"))
                self.notice.warn(sentence(reason))

        self._reader.run(partial(_read_file, path), read, refuse)

    def forget(self) -> None:
        self._awaited, self._offered = None, False
        self.draft.stand_in(None)
        super().forget()

    def _begin(self, my_names: list[str]) -> None:
        self.forget()
        self.conversation.my_names = list(my_names)
        self.conversation.choose_audience(Audience.PUBLIC)  # as the clipboard was checked

    def _show(self, text: str) -> None:
        self.draft.stand_in(None)
        self.editor.start_over(text)
        self.draft.check()

    def _offer_reply(self) -> None:
        if self.draft.report.participants and not self._offered:
            self._offered = True
            offer = Offer("Reply to it", lambda: self.reply_requested.emit(self.editor.text))
            self.notice.say("This is a chat or a mail. Masking also hides who took part.", offer)


def _read_file(path: Path) -> str:
    from guard.documents import read_text

    return read_text(path)
