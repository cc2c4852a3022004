"""The masked text, exactly as it would be copied."""

from collections.abc import Callable
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QWidget

from app.checking.failures import sentence
from app.compose.editor import Editor
from app.compose.marks import Wash
from app.compose.sending import verdict
from app.look.theme import colours
from app.look.widgets import STRETCH, button, column, label, row
from app.masking.outgoing import Outgoing
from guard.masking.placeholders import PLACEHOLDER

_MOST_HIGHLIGHTS = 300


class Preview(QDialog):
    def __init__(
        self, outgoing: Outgoing, copy: Callable[[Outgoing], None], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preview")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view = Editor("The masked text")
        self.view.setReadOnly(True)
        self.view.start_over(outgoing.text)
        colour = QColor(colours().accent_wash)
        found = islice(PLACEHOLDER.finditer(self.view.text), _MOST_HIGHLIGHTS)
        self.view.wash(Wash(*match.span(), colour) for match in found)
        self.view.copy_requested.connect(self.accept)
        self.accepted.connect(lambda: copy(outgoing))
        send = button("Copy masked", self.accept, "primary")
        send.setDefault(True)
        self.setLayout(
            column(
                label("What they will see", "heading"),
                self.view,
                label(sentence(verdict(outgoing)), "muted", wrap=True),
                row(STRETCH, button("Back", self.reject), send),
                gap=10,
                margin=16,
            )
        )
        send.setFocus()
        self.resize(600, 380)
