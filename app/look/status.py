"""A state, as an icon of its own shape with words beside it."""

from PySide6.QtWidgets import QWidget

from app.look.widgets import Picture, label, row


class StatusLine(QWidget):
    def __init__(self, role: str, size: int) -> None:
        super().__init__()
        self._picture = Picture("checking", size)
        self.words = label(role=role)
        self.words.setMinimumWidth(1)
        self.setLayout(row(self._picture, self.words, gap=7))

    def show_state(self, icon_name: str, words: str) -> None:
        self._picture.show_icon(icon_name)
        self.words.setText(words)
