"""Every setting on one page. A change applies at once."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QMessageBox, QWidget

from app.look.notice import Notice
from app.look.widgets import STRETCH, Part, button, column, framed, label, row, scrolling
from app.pages.controls import SettingRow
from app.pages.terms import TermList
from app.preferences import Preferences
from guard import settings as declared

_WIDTH = 780
_FORGETTING = (
    "Removes your settings, your terms and their key, and clears drafts, conversations and the "
    "originals behind placeholders."
)


class SettingsPage(QWidget):
    def __init__(self, preferences: Preferences, no_hotkeys: str | None) -> None:
        super().__init__()
        self._preferences = preferences
        self.rows: dict[declared.Setting[Any], SettingRow] = {}
        self.notice = Notice()
        settings = preferences.settings
        checking = self._rows(
            declared.AUDIENCE,
            declared.SENSITIVITY,
            declared.CONTEXT_IDLE_MINUTES,
            declared.PHONE_REGION,
        )
        clipboard = self._rows(
            declared.CLIP_ACTION,
            declared.REVIEW_HOTKEY,
            declared.MASK_HOTKEY,
            declared.START_AT_LOGIN,
            declared.ALLOW_PAUSE,
        )
        if no_hotkeys:
            clipboard.insert(3, label(no_hotkeys, "muted", wrap=True))
        self.hidden = TermList(
            "hide", "Flagged wherever they appear.", settings.always_hide, preferences
        )
        self.allowed = TermList(
            "allow",
            "The rest of the sentence is still checked.",
            settings.always_allow,
            preferences,
        )
        stored = "Matched on whole words. Stored encrypted, with the key in your system's keyring."
        self.forget_button = button("Forget everything…", self._confirm_forgetting)
        forgetting = row(label(_FORGETTING, "muted", wrap=True), self.forget_button, gap=24)
        forgetting.setStretch(0, 1)
        terms = row(self.hidden, self.allowed, gap=24)
        sections = framed(
            column(
                _section("Checking", *checking),
                _section("Clipboard", *clipboard),
                _section("Your terms", terms, label(stored, "caption", wrap=True)),
                _section("What to look for", self._category_grid()),
                _section("Your data", forgetting, self.notice),
                STRETCH,
                gap=14,
            )
        )
        sections.setMaximumWidth(_WIDTH)
        self.setLayout(column(scrolling(row(sections, margin=16))))

    def _rows(self, *settings: declared.Setting[Any]) -> list[QWidget]:
        self.rows |= {setting: SettingRow(setting, self._preferences) for setting in settings}
        return [self.rows[setting] for setting in settings]

    def _category_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(12)
        for index, made in enumerate(self._rows(*declared.CATEGORIES.values())):
            grid.addWidget(made, *divmod(index, 2))
            grid.setColumnStretch(index % 2, 1)
        return grid

    def _confirm_forgetting(self) -> None:
        box = QMessageBox(self)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle("Forget everything")
        box.setText("Forget everything?")
        box.setInformativeText(f"{_FORGETTING} This cannot be undone.")
        forget = box.addButton("Forget everything", QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(box.addButton("Cancel", QMessageBox.ButtonRole.RejectRole))
        done = partial(self.notice.say, "Everything has been forgotten.")
        forget.clicked.connect(lambda: self._preferences.forget_everything(done))
        box.open()


def _section(title: str, *parts: Part) -> QFrame:
    return framed(column(label(title, "section"), *parts, gap=14, margin=20), "panel")
