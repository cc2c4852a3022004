"""The app's own popup. It takes no focus, and shows counts only: the screen may be shared."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QFrame, QPushButton

from app.look.notice import Offer
from app.look.widgets import STRETCH, Picture, announce, button, column, label, row

SHOWN_MS = 12_000
_WIDTH = 360
_SCREEN_MARGIN = 16
_ROLES = ("primary", "", "quiet")


class Popup(QFrame):
    def __init__(self) -> None:
        kind = Qt.WindowType
        flags = kind.Tool | kind.FramelessWindowHint | kind.WindowStaysOnTopHint
        super().__init__(None, flags | kind.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setAttribute(Qt.WidgetAttribute.WA_X11NetWmWindowTypeNotification)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setWindowTitle("ChatGuard popup")
        self.setProperty("role", "popup")
        self._offers: Sequence[Offer] = ()
        self._picture = Picture("found", 32)
        self.title = label(role="heading", wrap=True)
        self.detail = label(role="muted", wrap=True)
        self._buttons = [button("", partial(self._accept, i), r) for i, r in enumerate(_ROLES)]
        words = column(self.title, self.detail, gap=3)
        words.addSpacing(8)
        words.addLayout(row(*self._buttons, STRETCH))
        layout = row(column(self._picture, STRETCH), words, gap=12, margin=16)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.expiry = QTimer(self, singleShot=True, interval=SHOWN_MS)
        self.expiry.timeout.connect(
            lambda: self.expiry.start() if self.underMouse() else self.hide()
        )

    @property
    def buttons(self) -> dict[str, QPushButton]:
        return {offer.words: made for offer, made in zip(self._offers, self._buttons, strict=False)}

    def tell(self, icon_name: str, title: str, detail: str, *offers: Offer) -> None:
        self._offers = offers
        self._picture.show_icon(icon_name)
        self.title.setText(title)
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))
        for index, made in enumerate(self._buttons):
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.setText(offers[index].words if index < len(offers) else "")
            made.setVisible(index < len(offers))
        self._place()
        self.show()
        self.expiry.start()
        announce(self, f"{title}. {detail}")

    def _place(self) -> None:
        self.ensurePolished()
        width = max(_WIDTH, self.minimumSizeHint().width())
        self.setFixedSize(width, self.heightForWidth(width))
        screen = QGuiApplication.screenAt(QCursor.pos()) or QGuiApplication.primaryScreen()
        offset = QPoint(self.width() + _SCREEN_MARGIN, self.height() + _SCREEN_MARGIN)
        self.move(screen.availableGeometry().bottomRight() - offset)

    def _accept(self, index: int) -> None:
        self.hide()
        self._offers[index].action()
