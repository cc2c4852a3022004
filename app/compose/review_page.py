"""The page for a clip or a file. It has a conversation of its own, and leaves the draft alone."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from app.checking.errands import Errands
from app.checking.failures import sentence
from app.checking.standing import CHECKING, UNREAD, could_not_check
from app.checking.worker import LONG_TEXT, Urgency
from app.clips.triage import text_with_links
from app.compose.conversation import Conversation
from app.compose.editor import Editor
from app.compose.page import DraftPage
from app.look.notice import Notice, Offer
from app.masking.names import Names
from app.masking.outgoing import Outgoing
from app.platform import Clip
from app.services import Services


class ReviewPage(DraftPage):
    reply_requested = Signal(str)

    def __init__(self, services: Services) -> None:
        conversation = Conversation(services, public=True)  # as the clipboard was checked
        super().__init__(services, Editor("The text under review"), conversation, Urgency.OTHER)
        self.set_aside = Notice()
        self.writing.insertWidget(0, self.set_aside)
        self._kept_elsewhere = ""  # the text as it was opened, or last copied out
        self._reader = Errands(self)
        self._awaited: Callable[[], str] | None = None
        self._offered = False
        self.sending.sent.connect(self._note_sent)
        self.draft.checked.connect(self._offer_reply)

    def show_clip(self, clip: Clip, my_names: list[str]) -> None:
        self._begin(my_names)
        if clip.unread:
            self.draft.stand_in(could_not_check(UNREAD[clip.unread]))
            return
        if len(clip.text) > LONG_TEXT:  # the page opens first, or the two would add up to a stall
            self._show_later(partial(text_with_links, clip))
        else:
            self._show(text_with_links(clip))
        if clip.links:
            self.notice.say("The copied text had links behind it. They are listed at its end.")

    def show_file(self, path: Path, my_names: list[str]) -> None:
        self._begin(my_names)
        self._show_later(partial(_read_file, path))

    def _show_later(self, fetch: Callable[[], str]) -> None:
        self._awaited = fetch
        self.draft.stand_in(CHECKING)

        def read(text: str) -> None:
            if self._awaited is fetch:
                self._show(text)

        def refuse(reason: str) -> None:
            if self._awaited is fetch:
                self.draft.stand_in(could_not_check("the file was not read"))
                self.notice.warn(sentence(reason))

        self._reader.run(fetch, read, refuse)

    def forget(self) -> None:
        self.set_aside.clear()
        self._empty()

    def _empty(self) -> None:
        self._awaited, self._offered, self._kept_elsewhere = None, False, ""
        self.draft.stand_in(None)
        super().forget()

    def _begin(self, my_names: list[str]) -> None:
        if self.editor.text not in ("", self._kept_elsewhere):
            earlier = partial(self._bring_back, self.editor.text, self.conversation.names)
            words = "You had edited the text that was here before."
            self.set_aside.say(words, Offer("Bring it back", earlier))
        self._empty()
        self.conversation.my_names = list(my_names)

    def _bring_back(self, text: str, names: Names) -> None:
        self._begin(self.conversation.my_names.copy())
        self.conversation.names = names
        self._show(text)
        self._kept_elsewhere = ""

    def _show(self, text: str) -> None:
        self.draft.stand_in(None)
        self.editor.start_over(text)
        self._kept_elsewhere = self.editor.text
        self.draft.check()

    def _note_sent(self, _: Outgoing, words: str, warning: bool) -> None:
        self._kept_elsewhere = self.editor.text
        self.notice.say(words, warning=warning)

    def _offer_reply(self) -> None:
        if self.draft.report.participants and not self._offered:
            self._offered = True
            offer = Offer("Reply to it", lambda: self.reply_requested.emit(self.editor.text))
            self.notice.say("This is a chat or a mail. Masking also hides who took part.", offer)


def _read_file(path: Path) -> str:
    from guard.documents import read_text

    return read_text(path)
