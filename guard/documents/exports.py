"""A chat export as timed messages: WhatsApp's .txt or .zip, or Telegram's JSON."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import BadZipFile

from guard.documents.files import open_file
from guard.documents.formats import archive, plain
from guard.errors import InputError
from guard.text.transcript import read_posts
from guard.text.transcript.post import THEM
from guard.text.transcript.times import DateOrder, read_times

_NOT_AN_EXPORT = "no dated messages: expected a WhatsApp .txt or .zip, or a Telegram .json export"


class ChatMessage(NamedTuple):
    speaker: str
    text: str
    time: datetime  # local to where the export was made


def read_export(path: Path, order: DateOrder | None = None) -> Iterator[ChatMessage]:
    """Yield what people wrote, in the file's order. System lines and bare media are left out."""
    with open_file(path) as stream:
        if path.suffix.lower() == ".json":
            messages = _telegram(stream)
        elif path.suffix.lower() == ".zip":
            messages = _zipped(stream, order)
        else:
            messages = _whatsapp(stream, order)
        if (first := next(messages, None)) is None:
            raise InputError(_NOT_AN_EXPORT)
        yield first
        yield from messages


def as_transcript(path: Path) -> str:
    return "".join(f"[{m.time:%Y-%m-%d, %H:%M}] {m.speaker}: {m.text}\n" for m in read_export(path))


def _whatsapp(stream: IO[bytes], order: DateOrder | None) -> Iterator[ChatMessage]:
    """Read twice: the last date may be the one that settles how to read the first."""
    stamps = [stamp for chunk in plain.read(stream) for _, stamp in read_posts(chunk.text)]
    stream.seek(0)
    turns = (turn for chunk in plain.read(stream) for turn, _ in read_posts(chunk.text))
    last = None
    for turn, time in zip(turns, read_times(stamps, order), strict=True):
        if time and (turn.speaker != THEM or ": " in turn.text):
            yield (last := ChatMessage(turn.speaker, turn.text, time))
        elif last and not time:  # the rest of a message that is longer than a chunk
            yield last._replace(text=turn.text)


def _zipped(stream: IO[bytes], order: DateOrder | None) -> Iterator[ChatMessage]:
    try:
        for part in archive.parts_of(stream):
            if part.name.lower().endswith(".txt"):
                yield from _whatsapp(part.stream, order)
    except BadZipFile:
        raise InputError("damaged, or not a zip") from None


def _telegram(stream: IO[bytes]) -> Iterator[ChatMessage]:
    from guard.documents.formats.structured import token_groups
    from guard.documents.formats.telegram import as_message
    from guard.documents.formats.tokens import joined

    for group in token_groups(stream):
        message = as_message(group)
        if message and (text := joined(message.text)):
            try:
                time = datetime.fromisoformat(message.date).replace(tzinfo=None)
            except ValueError:
                raise InputError(f"line {group[0].line}: the date cannot be read") from None
            yield ChatMessage(message.speaker, text, time)
