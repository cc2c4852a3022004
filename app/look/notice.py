"""A line that says what just happened or what is wrong, with at most one thing to do about it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from app.look.widgets import announce, button, icon_button, label, restyle, row


class Offer(NamedTuple):
    words: str
    action: Callable[[], object]


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._offer: Offer | None = None
        self._words = label(wrap=True)
        self.offer_button = button("", self._accept, "link")
        self.offer_button.hide()
        layout = row(self._words, self.offer_button, icon_button("close", "Close", self.clear))
        layout.setContentsMargins(12, 6, 6, 6)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    @property
    def words(self) -> str:
        return self._words.text()

    def say(self, words: str, offer: Offer | None = None, *, warning: bool = False) -> None:
        self._offer = offer
        self._words.setText(words)
        self.offer_button.setText(offer.words if offer else "")
        self.offer_button.setVisible(offer is not None)
        restyle(self, "role", "warning" if warning else "notice")
        self.show()
        announce(self, words)

    def warn(self, words: str, offer: Offer | None = None) -> None:
        self.say(words, offer, warning=True)

    def clear(self) -> None:
        self._offer = None
        self._words.clear()
        self.hide()

    def _accept(self) -> None:
        offer = self._offer
        self.clear()
        if offer:
            offer.action()
