"""Turns an offer into a clip or a snapshot. All of this runs off the UI thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from typing import TypeVar

from app.platform.board import PATIENCE_SECONDS, Dialect, Offer
from app.platform.clips import Clip, Snapshot, Unread
from app.platform.errors import DesktopError, TooLargeError, UnreachableError
from app.platform.links import hidden_links

MAX_TEXT_BYTES = 8_000_000
MAX_HTML_BYTES = 32_000_000
MAX_SNAPSHOT_BYTES = 64_000_000

T = TypeVar("T")


def read_clip(pending: AbstractContextManager[Offer], dialect: Dialect, serial: int) -> Clip:
    try:
        content = _patiently(pending, lambda offer: _text_and_html(offer, dialect))
    except TooLargeError:
        return Clip(serial, unread=Unread.TOO_LARGE)
    except UnreachableError:
        return Clip(serial, unread=Unread.UNREACHABLE)
    if isinstance(content, Unread):
        return Clip(serial, unread=content)
    text, html = content
    return Clip(serial, text, hidden_links(html, text))


def read_snapshot(pending: AbstractContextManager[Offer], dialect: Dialect) -> Snapshot | None:
    try:
        return _patiently(pending, lambda offer: _every_format(offer, dialect))
    except DesktopError:
        return None


def _text_and_html(offer: Offer, dialect: Dialect) -> tuple[str, bytes] | Unread:
    if not offer.names:
        return Unread.EMPTY
    if dialect.is_concealed(offer):
        return Unread.CONCEALED
    name = dialect.best_text(offer.names)
    if name is None or dialect.holds_files(offer):
        return Unread.NOT_TEXT
    data = offer.get(name, MAX_TEXT_BYTES)
    if data is None:
        return Unread.UNREACHABLE
    text = dialect.decode(name, data)
    if not text:
        return Unread.EMPTY if set(offer.names) <= set(dialect.text) else Unread.NOT_TEXT
    html = offer.get(dialect.html, MAX_HTML_BYTES) if dialect.html in offer.names else None
    return text, html or b""


def _every_format(offer: Offer, dialect: Dialect) -> Snapshot | None:
    if dialect.is_concealed(offer):
        return None
    formats, room = [], MAX_SNAPSHOT_BYTES
    for name in offer.names:
        if (data := offer.get(name, room)) is not None:
            formats.append((name, data))
            room -= len(data)
    return Snapshot(tuple(formats)) if formats else None


def _patiently(pending: AbstractContextManager[Offer], read: Callable[[Offer], T]) -> T:
    """Some systems block for as long as the owner likes, so the wait is on a thread of its own."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            with pending as offer:
                result = read(offer)
            outcome.set_result(result)
        except TooLargeError as error:
            outcome.set_exception(error)
        except Exception:  # whatever the system's library raises, the clip was not read
            outcome.set_exception(UnreachableError())

    threading.Thread(target=run, name="clipboard transfer", daemon=True).start()
    try:
        return outcome.result(PATIENCE_SECONDS)
    except TimeoutError:
        raise UnreachableError from None
