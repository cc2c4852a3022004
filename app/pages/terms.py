"""One of the user's two lists of terms."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from app.look.widgets import STRETCH, button, column, label, named, row
from app.preferences import Preferences
from guard.settings import MANAGED


class TermList(QWidget):
    def __init__(
        self, name: str, meaning: str, add: Callable[[str], None], preferences: Preferences
    ) -> None:
        """`name` is the list's field in the user's terms and in the managed policy."""
        super().__init__()
        self._name, self._add, self._preferences = name, add, preferences
        title = f"Always {name}"
        self.terms = named(QListWidget(), title)
        self.terms.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.terms.setFixedHeight(130)
        self.entry = named(QLineEdit(), f"A term to always {name}")
        self.entry.setPlaceholderText("A word or phrase")
        self.entry.returnPressed.connect(self._add_entry)
        self.remove_button = button("Remove", self._remove, "quiet")
        delete = QShortcut(QKeySequence.StandardKey.Delete, self.terms, self.remove_button.click)
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.setLayout(
            column(
                row(label(title), STRETCH, self.remove_button),
                label(meaning, "caption", wrap=True),
                self.terms,
                row(self.entry, button("Add", self._add_entry)),
                gap=6,
            )
        )
        self.terms.itemSelectionChanged.connect(self._enable_remove)
        preferences.changed.connect(self._refresh)
        self._refresh()

    def _add_entry(self) -> None:
        term = self.entry.text()

        def saved() -> None:  # until then it stays, so that a failed save loses nothing
            if self.entry.text() == term:
                self.entry.clear()

        if term.strip():
            self._preferences.with_keyring(partial(self._add, term), saved)

    def _remove(self) -> None:
        chosen = [item.text() for item in self.terms.selectedItems()]
        self._preferences.with_keyring(partial(self._preferences.settings.remove_terms, *chosen))

    def _enable_remove(self) -> None:
        self.remove_button.setEnabled(bool(self.terms.selectedItems()))

    def _refresh(self) -> None:
        settings = self._preferences.settings
        self.terms.clear()
        fixed = [f"{term} ({MANAGED})" for term in getattr(settings.managed, self._name)]
        if settings.terms is None:
            fixed.append("Your terms could not be read")
        else:
            self.terms.addItems(getattr(settings.terms, self._name))
        for words in fixed:
            QListWidgetItem(words, self.terms).setFlags(Qt.ItemFlag.NoItemFlags)
        self._enable_remove()
