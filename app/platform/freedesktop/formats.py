"""Clipboard formats by MIME type and X11 target."""

from collections.abc import Mapping

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from app.platform.board import Dialect, Offer
from app.platform.reading import MAX_TEXT_BYTES

_UTF8_TEXT = ("text/plain;charset=utf-8", "UTF8_STRING", "text/plain")


def _holds_files(offer: Offer) -> bool:
    if "text/uri-list" not in offer.names:
        return False
    uris = offer.get("text/uri-list", MAX_TEXT_BYTES) or b""
    return any(uri.startswith(b"file:") for uri in uris.splitlines())


# Our clips go without the password hint, the only marker there is. A clipboard manager skips a
# clip that has it, and would bring back the unmasked one before it once we quit.
DIALECT = Dialect(
    text={**dict.fromkeys(_UTF8_TEXT, "utf-8"), "STRING": "latin-1", "TEXT": "utf-8"},
    html="text/html",
    is_concealed=lambda offer: "x-kde-passwordManagerHint" in offer.names,
    holds_files=_holds_files,
    formats_for=lambda text: dict.fromkeys(_UTF8_TEXT, text.encode(errors="replace")),
)


def put_through_qt(formats: Mapping[str, bytes]) -> None:
    content = QMimeData()
    if "UTF8_STRING" in formats:  # Qt serves that X11 target from text/plain alone
        content.setData("text/plain", formats["UTF8_STRING"])
    for name, data in formats.items():
        content.setData(name, data)
    QGuiApplication.clipboard().setMimeData(content)
