"""The earlier messages: typed, pasted, or sent from here."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
)

from app.checking.standing import UNREAD
from app.checking.worker import Lane, Urgency, one_step
from app.compose.conversation import THEM, speaker_name
from app.compose.draft import Draft
from app.look.notice import Notice
from app.look.theme import colours
from app.look.widgets import STRETCH, button, column, framed, label, named, row, shortened
from app.platform import Clip
from app.services import Services
from guard.report import ME, Turn
from guard.text.limits import MAX_INPUT_BYTES

IN_WINDOW = "in context"
_VISIBLE_TURNS = 5


class ConversationPane(QFrame):
    def __init__(self, draft: Draft, services: Services, notice: Notice) -> None:
        super().__init__()
        self._draft, self._talk, self._notice = draft, draft.conversation, notice
        self._clips = services.clips
        self._shown: object = None
        self._lane = Lane(services.worker, Urgency.OTHER)
        self._lane.finished.connect(self._take)
        self._lane.failed.connect(lambda why: notice.warn(f"Could not read the chat: {why}."))

        self.turns = self._make_list()
        self.who = named(QComboBox(), "Which of these people you are")
        self.who.activated.connect(lambda: self._talk.say_who_i_am(self.who.currentData()))
        self._who_row = framed(row(label("You are", "muted"), self.who))
        self.speaker = named(QComboBox(), "Who said it")
        self.speaker.addItem("They said", THEM)
        self.speaker.addItem("You said", ME)
        self.entry = named(QLineEdit(maxLength=MAX_INPUT_BYTES), "An earlier message")
        self.entry.setPlaceholderText("What are you replying to? For example: how's your son?")
        self.entry.editingFinished.connect(self.add_entry)
        self.entry.textEdited.connect(self._read_pasted_lines)
        self.entry.returnPressed.connect(draft.editor.setFocus)
        tip = "Read a copied chat or mail thread from the clipboard"
        self.paste_button = button("Paste chat", self._paste, "link", tip)
        self.clear_button = button("Clear", self._talk.clear, "quiet", "Start a new conversation")

        title = row(label("Conversation", "heading"), STRETCH, self._who_row, gap=6)
        title.addLayout(row(self.paste_button, self.clear_button, gap=0))
        self.setProperty("role", "panel")
        self.setLayout(column(title, self.turns, row(self.speaker, self.entry), gap=6, margin=12))
        draft.changed.connect(self._refresh)
        draft.editor.view_changed.connect(self._refresh)
        self._refresh()

    def read(self, text: str) -> None:
        self._lane.submit(one_step(partial(_read_turns, text)), len(text))

    def add_entry(self) -> None:
        text = self.entry.text().strip()
        self.entry.clear()
        if text:
            self._talk.add(Turn(self.speaker.currentData(), text))

    def _make_list(self) -> QTreeWidget:
        turns = QTreeWidget(columnCount=3)
        turns.setHeaderHidden(True)
        turns.setRootIsDecorated(False)
        turns.setAccessibleName("Earlier messages")
        turns.header().setStretchLastSection(False)
        turns.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        turns.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        remove = QAction("Remove this message", turns)
        remove.setShortcut(QKeySequence.StandardKey.Delete)
        remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        remove.triggered.connect(self._remove_current)
        turns.addAction(remove)
        turns.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        return turns

    def _remove_current(self) -> None:
        if (index := self.turns.currentIndex()).isValid():
            self._talk.remove(index.row())

    def _paste(self) -> None:
        def take(clip: Clip) -> None:
            if clip.unread:
                self._notice.warn(f"There is no chat to paste: {UNREAD[clip.unread]}.")
            else:
                self.read(clip.text)

        self._clips.read(take)

    def _read_pasted_lines(self, text: str) -> None:
        if "\n" in text.strip():
            self.entry.clear()
            self.read(text)

    def _take(self, turns: list[Turn]) -> None:
        if len(turns) == 1 and turns[0].speaker == ME:  # no chat, but one message to reply to
            self._talk.add(Turn(self.speaker.currentData(), turns[0].text))
        elif turns:
            self._talk.load(turns)

    def _refresh(self) -> None:
        talk, palette = self._talk, colours()
        shown = (talk.turns, tuple(talk.my_names), self._draft.window, palette)
        if shown == self._shown:
            return
        self._shown = shown
        self.turns.clear()
        bold = self.font()
        bold.setBold(True)
        for index, turn in enumerate(talk.context):
            heard = index in self._draft.window
            cells = [
                shortened(speaker_name(turn), 18),
                shortened(turn.text, 200),
                IN_WINDOW * heard,
            ]
            item = QTreeWidgetItem(self.turns, cells)
            item.setData(0, Qt.ItemDataRole.AccessibleTextRole, ", ".join(filter(None, cells)))
            item.setFont(0, bold)
            for place in (0, 1):
                item.setForeground(place, QColor(palette.text if heard else palette.muted))
            item.setForeground(2, QColor(palette.link))
        self.turns.setVisible(bool(talk.turns))
        rows = min(len(talk.turns), _VISIBLE_TURNS)
        self.turns.setFixedHeight(max(0, self.turns.sizeHintForRow(0)) * rows + 2)
        self.turns.scrollToBottom()
        self._offer_speakers()

    def _offer_speakers(self) -> None:
        speakers = self._talk.speakers
        self._who_row.setVisible(bool(speakers))
        self.who.clear()
        self.who.addItem("Choose…", None)
        for name in speakers:
            self.who.addItem(shortened(name, 18), name)
            if name in self._talk.my_names:
                self.who.setCurrentIndex(self.who.count() - 1)


def _read_turns(text: str) -> list[Turn]:
    from guard.text.transcript import read_turns

    return read_turns(text)
