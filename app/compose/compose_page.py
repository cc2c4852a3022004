"""The page for writing: a draft below the conversation that it continues."""

from collections import deque
from datetime import datetime
from itertools import pairwise

from PySide6.QtWidgets import QWidget

from app.checking.worker import Urgency
from app.compose.conversation import THEM, Conversation
from app.compose.conversation_pane import ConversationPane
from app.compose.editor import Editor
from app.compose.edits import Edit
from app.compose.page import DraftPage
from app.look.notice import Offer
from app.masking.choices import Choices
from app.masking.outgoing import Outgoing
from app.services import Services
from guard.exposure.summary import TimedMessage
from guard.report import ME, Turn

KEPT_FOR_EXPOSURE = 2000
SAMPLE_QUESTION = "how's your son?"
SAMPLE_REPLY = (
    "got flu. Anyway, did you see the game?\n"
    "We're away in Lisbon until the 14th, so the house is empty."
)


class ComposePage(DraftPage):
    def __init__(self, services: Services) -> None:
        editor = Editor("Your message", "Write or paste your message. For example: got flu")
        super().__init__(services, editor, Conversation(services), Urgency.DRAFT)
        self.pane = ConversationPane(self.draft, services, self.notice)
        self.writing.insertWidget(0, self.pane)
        self.sent: deque[TimedMessage] = deque(maxlen=KEPT_FOR_EXPOSURE)
        self._was_chat = False
        self._receipt: str | None = None
        self._copied_by_hand: str | None = None
        pane = self.pane
        first = (pane.who, pane.paste_button, pane.clear_button, pane.turns, pane.speaker)
        for earlier, later in pairwise((self.audience, *first, pane.entry, editor)):
            QWidget.setTabOrder(earlier, later)
        self.sending.starting.connect(pane.add_entry)  # a click on a button leaves the focus there
        self.sending.sent.connect(self._join_conversation)
        self.sending.all_selected_copied.connect(self._note_copied_by_hand)
        self.conversation.cleared.connect(self._drop_copied_by_hand)
        self.draft.checked.connect(self._offer_chat)
        editor.edited.connect(self._join_once_replaced)
        editor.edited.connect(self._drop_receipt)
        self.conversation.expired.connect(
            lambda: self.notice.say("The conversation was idle for a while, so it was cleared.")
        )

    def forget(self) -> None:
        self.sent.clear()
        self._drop_copied_by_hand()
        super().forget()

    def show_sample(self) -> None:
        self.conversation.load([Turn(THEM, SAMPLE_QUESTION)])
        self.editor.replace_all(SAMPLE_REPLY)
        self.draft.check()

    def _join_conversation(self, outgoing: Outgoing, words: str, warning: bool) -> None:
        turn, written, choices = Turn(ME, outgoing.text), self.editor.text, self.draft.choices
        self._drop_copied_by_hand()
        self.editor.start_over()
        self.draft.choose(Choices(identifiers_only=choices.identifiers_only))
        self._add_sent(turn)
        record = self.sent[-1]

        def take_back() -> None:
            if self.sent and self.sent[-1] is record:
                self.sent.pop()
            turns = self.conversation.turns
            if turns and turns[-1] is turn:
                self.conversation.remove(len(turns) - 1)
            if self.editor.text != written:
                self.editor.replace_all("\n".join(filter(None, (written, self.editor.text))))
            self.draft.choose(choices)

        self.editor.record_step(take_back, lambda: None)
        self.notice.say(words, Offer("Edit again", take_back), warning=warning)
        self._receipt = words

    def _add_sent(self, turn: Turn) -> None:
        # The message that it answers goes along, or "got flu" would tell nothing.
        answered = [said for said in self.conversation.context[-1:] if said.speaker != ME]
        self.sent.extend(TimedMessage(datetime.now(), t.speaker, t.text) for t in (*answered, turn))
        self.conversation.add(turn)

    def _note_copied_by_hand(self) -> None:
        self._copied_by_hand = self.editor.text

    def _drop_copied_by_hand(self) -> None:
        self._copied_by_hand = None

    def _join_once_replaced(self, edit: Edit) -> None:
        """Ctrl+C leaves the message in the editor, where it must not be its own context."""
        kept = len(self.editor.text) - edit.growth - (edit.end - edit.start)
        if self._copied_by_hand and not kept:
            turn = Turn(ME, self._copied_by_hand.strip())
            self._drop_copied_by_hand()
            self._add_sent(turn)

    def _drop_receipt(self) -> None:
        """It was about the last message, and the user has begun the next."""
        if self.notice.words == self._receipt:
            self.notice.clear()

    def _offer_chat(self) -> None:
        is_chat = bool(self.draft.report.participants)
        if is_chat and not self._was_chat:
            words = "This looks like a chat or a mail. Masking also hides who took part."
            self.notice.say(words, Offer("Reply to it instead", self._move_to_conversation))
        self._was_chat = is_chat

    def _move_to_conversation(self) -> None:
        self._drop_copied_by_hand()
        self.pane.read(self.editor.text)
        self.editor.replace_all("")
