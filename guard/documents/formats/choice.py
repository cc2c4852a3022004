"""Choose the reader for a file, or for a part of a zip or a mail."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath
from types import ModuleType
from typing import IO, NamedTuple

from guard.documents.passage import PartlyReadError, Passage
from guard.errors import InputError

MBOX_SEPARATOR = re.compile(rb"From (?:\S+ +\w{3} \w{3} +\d+ \d+:\d+|\r?\n)")

_BY_SUFFIX = {
    **dict.fromkeys((".csv", ".tsv"), "table"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "structured"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "web"),
    **dict.fromkeys((".eml", ".mbox", ".mbx", ".mht", ".mhtml"), "mail"),
    ".docx": "word",
    ".pdf": "pdf",
    ".zip": "archive",
}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the wrapper of an encrypted .docx


class Part(NamedTuple):
    place: str
    name: str
    stream: IO[bytes]


def format_of(name: str, stream: IO[bytes]) -> ModuleType:
    """Return a module with `read(stream)`, and `rewrite` if a masked copy keeps the format."""
    start = stream.read(200)
    stream.seek(0)
    if start.startswith(_OLD_OFFICE):
        raise InputError("encrypted, or in an old Office format")
    chosen = _BY_SUFFIX.get(PurePath(name).suffix.lower(), "plain")
    if start.startswith(b"%PDF-"):
        chosen = "pdf"
    elif MBOX_SEPARATOR.match(start):
        chosen = "mail"
    return import_module(f"{__package__}.{chosen}")


@contextmanager
def parsing() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # parsers raise all sorts, with the file's text in the message
        raise InputError(f"damaged, or not what its name says ({type(error).__name__})") from None


def read_stream(name: str, stream: IO[bytes]) -> Iterator[Passage]:
    with parsing():
        yield from format_of(name, stream).read(stream)


def read_parts(parts: Iterable[Part]) -> Iterator[Passage]:
    problems = []
    for place, name, stream in parts:
        try:
            for passage in read_stream(name, stream):
                yield replace(passage, place=", ".join(filter(None, (place, passage.place))))
        except InputError as error:
            problems.append(f"{place}: {error}")
    if problems:
        raise PartlyReadError.naming(problems)
