"""The first-run screen."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from app.compose.compose_page import SAMPLE_QUESTION
from app.look.widgets import STRETCH, Picture, button, column, framed, label, quoted, row

_FACTS = (
    (
        "clear",
        "It checks the clipboard and this window",
        "It does not see what you type in other programs, and it skips passwords that a password "
        "manager has concealed.",
    ),
    (
        "lock",
        "Nobody is sent anything",
        "Not us, and not your employer. Checking happens on this computer, and no history is kept.",
    ),
    (
        "found",
        "It advises, and you decide",
        f"After {quoted(SAMPLE_QUESTION)}, even “got flu” tells a stranger something. "
        "Mask it, soften it, or send it anyway.",
    ),
)


class WelcomePage(QWidget):
    def __init__(self, try_sample: Callable[[], None], start: Callable[[], None]) -> None:
        super().__init__()
        self.sample_button = button("Try a sample", try_sample, "primary")
        self.start_button = button("Start writing", start)
        title = column(
            label("Welcome to ChatGuard", "title"),
            label("It underlines what you are about to overshare.", "muted"),
            gap=2,
        )
        panel = framed(
            column(
                row(Picture("chatguard", 56), title, STRETCH, gap=14),
                *(_fact(*fact) for fact in _FACTS),
                row(STRETCH, self.start_button, self.sample_button),
                gap=22,
                margin=32,
            ),
            "panel",
        )
        panel.setFixedWidth(600)
        self.setLayout(column(STRETCH, row(STRETCH, panel, STRETCH), STRETCH))
        self.setFocusProxy(self.sample_button)
        self.setAccessibleDescription(" ".join(f"{head}. {body}" for _, head, body in _FACTS))


def _fact(icon_name: str, heading: str, body: str) -> QLayout:
    words = column(label(heading, "heading"), label(body, "muted", wrap=True), gap=3)
    fact = row(column(Picture(icon_name, 24), STRETCH), words, gap=30)
    fact.setContentsMargins(16, 0, 0, 0)
    fact.setStretch(1, 1)
    return fact
