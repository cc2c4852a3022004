"""Text, Markdown, code, and chats saved as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from guard.documents.chunks import CHUNK_CHARACTERS, passages_of
from guard.documents.passage import Passage
from guard.errors import InputError

NOT_TEXT = "binary, or text that is not saved as UTF-8"


@contextmanager
def as_text(stream: IO[bytes], newline: str | None = "") -> Iterator[IO[str]]:
    """Decode `stream`, by default keeping its line ends, and leave it open."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", newline=newline)
    try:
        yield text
    except UnicodeDecodeError:
        raise InputError(NOT_TEXT) from None
    finally:
        if not stream.closed:
            text.detach()


def blocks(stream: IO[bytes], newline: str | None = "") -> Iterator[str]:
    with as_text(stream, newline) as text:
        while block := text.read(CHUNK_CHARACTERS):
            yield refuse_binary(block)


def refuse_binary(text: str) -> str:
    if "\0" in text:
        raise InputError(NOT_TEXT)
    return text


def read(stream: IO[bytes]) -> Iterator[Passage]:
    return passages_of(blocks(stream))
