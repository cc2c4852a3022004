"""A text with its findings beside it and the ways out below. Compose and Review are both this."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QWidget

from app.checking.worker import Lane, Urgency
from app.compose.card import CARD_WIDTH
from app.compose.cards import Cards
from app.compose.conversation import Conversation
from app.compose.draft import Draft
from app.compose.editor import Editor
from app.compose.fixes import Fixes
from app.compose.preview import Preview
from app.compose.restore import RestoreDialog
from app.compose.sending import Sending
from app.compose.underlines import Underlines
from app.look.notice import Notice
from app.look.status import StatusLine
from app.look.widgets import STRETCH, Picture, announce, button, column, framed, label, named, row
from app.masking.choices import Choices
from app.masking.outgoing import Outgoing
from app.services import Services
from guard.policy import Audience
from guard.settings import AUDIENCE, MANAGED
from guard.wording import counted


class DraftPage(QWidget):
    def __init__(
        self, services: Services, editor: Editor, conversation: Conversation, urgency: Urgency
    ) -> None:
        super().__init__()
        self._services, self.editor = services, editor
        self.notice = Notice()
        self.conversation = conversation
        conversation.setParent(self)
        lane = partial(Lane, services.worker, urgency)
        self.draft = Draft(editor, self.conversation, lane())
        self.fixes = Fixes(self.draft, lane(), services.preferences, self.notice)
        self.underlines = Underlines(self.draft, self.fixes)
        self.cards = Cards(self.draft, self.fixes)
        self.sending = Sending(self.draft, lane(), services.clips, self.notice)
        self._announced = ""

        self.writing = column(editor, gap=10)
        self.writing.setStretch(0, 1)
        middle = row(self.writing, self._make_side(), gap=14)
        middle.setStretch(0, 1)
        layout = column(self._make_header(), middle, self.notice, self._make_footer(), gap=12)
        layout.setContentsMargins(16, 12, 16, 14)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(editor)
        self._add_shortcuts()

        self.underlines.caret_reached.connect(self.cards.activate)
        self.cards.chosen.connect(lambda finding: editor.move_caret(finding.start))
        self.draft.changed.connect(self._refresh)
        self.draft.checked.connect(self._announce)
        services.preferences.changed.connect(self.draft.check)
        services.preferences.forgotten.connect(self.forget)
        self.draft.check()

    def forget(self) -> None:
        self.editor.start_over()
        self.draft.choose(Choices())
        self.conversation.my_names.clear()
        self.conversation.clear()
        self.notice.clear()

    def open_restore(self) -> None:
        RestoreDialog(self._services, self).open()

    def _make_header(self) -> QHBoxLayout:
        self.audience = named(QComboBox(), "Sending to")
        for audience, words in AUDIENCE.choices.items():
            self.audience.addItem(words, audience.value)
        self.audience.activated.connect(
            lambda: self.conversation.choose_audience(Audience(self.audience.currentData()))
        )
        self.audience_note = label(role="caption")
        self.status = StatusLine("heading", 20)
        sending_to = label("Sending to", "muted")
        return row(sending_to, self.audience, self.audience_note, STRETCH, self.status)

    def _make_side(self) -> QWidget:
        self.who_only = QCheckBox("Hide who, keep what")
        self.who_only.setToolTip("Mask names, places and values; keep details, times and amounts")
        self.who_only.clicked.connect(
            lambda: self._choose(identifiers_only=self.who_only.isChecked(), picked={})
        )
        self.preview_button = button("Preview", self._preview, "link", "See the masked text")
        self.unignore_button = button("", lambda: self._choose(ignored=frozenset()), "quiet")
        options = row(self.who_only, STRETCH, self.preview_button)
        side = framed(column(self.cards, self.unignore_button, options, gap=6))
        side.setFixedWidth(max(CARD_WIDTH, self.fontMetrics().horizontalAdvance("n") * 44))
        return side

    def _make_footer(self) -> QHBoxLayout:
        tip = "Put the originals back into a reply"
        self.as_is_button = button("Copy as is", self.sending.copy_as_is)
        self.masked_button = button("Copy masked", self.sending.copy_masked, "primary")
        self.restore_button = button("Restore reply", self.open_restore, "quiet", tip)
        promise = row(Picture("lock", 15), label("Checked on this computer", "muted"), gap=6)
        return row(promise, STRETCH, self.restore_button, self.as_is_button, self.masked_button)

    def _add_shortcuts(self) -> None:
        shortcuts: dict[str, Callable[[], None]] = {
            "Ctrl+Return": self.masked_button.click,
            "Ctrl+Enter": self.masked_button.click,
            "Ctrl+Shift+Return": self.as_is_button.click,
            "Ctrl+P": self.preview_button.click,
            "F8": partial(self.underlines.go_to_next, 1),
            "Shift+F8": partial(self.underlines.go_to_next, -1),
            "Ctrl+.": self.underlines.open_menu_at_caret,
            "Ctrl+Z": self.editor.step_back,
        }
        for keys, action in shortcuts.items():
            QShortcut(QKeySequence(keys), self, action)

    def _choose(self, **changes: Any) -> None:
        self.draft.choose(replace(self.draft.choices, **changes))

    def _preview(self) -> None:
        def show(outgoing: Outgoing) -> None:
            Preview(outgoing, self.sending.copy, self).open()

        self.sending.with_masked(show)

    def _refresh(self) -> None:
        draft, standing = self.draft, self.draft.standing
        self.status.show_state(standing.state, standing.words)
        for way_out in (self.preview_button, self.as_is_button, self.masked_button):
            way_out.setEnabled(bool(draft.text) and not draft.text.isspace())
        self.who_only.setChecked(draft.choices.identifiers_only)
        ignored = len(draft.report.findings) - len(draft.shown.findings)
        self.unignore_button.setText(f"Show {ignored:,} ignored")
        self.unignore_button.setVisible(ignored > 0)

        locked = self._services.preferences.settings.is_locked(AUDIENCE)
        self.audience.setEnabled(not locked)
        self.audience.setCurrentIndex(
            self.audience.findData(self.conversation.policy.audience.value)
        )
        notes = [MANAGED] * locked
        if passed := draft.report.let_pass:
            notes.append(f"{counted(passed, 'detail')} let pass for this audience")
        self.audience_note.setText(" · ".join(notes))

    def _announce(self) -> None:
        words = self.draft.standing.words
        if words != self._announced and self.isVisible():
            announce(self.status, words)
        self._announced = words
