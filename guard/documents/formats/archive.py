"""A zip, such as WhatsApp's export. Nothing is unpacked to disk."""

import zipfile
from collections.abc import Iterator
from typing import IO

from guard.documents.formats.choice import Part, read_parts
from guard.documents.passage import MAX_FILE_BYTES, MAX_FILE_MEGABYTES, NOT_DOCUMENTS, Passage
from guard.errors import InputError

_ENCRYPTED = 0x1


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """`zipfile` stops at a member's declared size, so the declared sizes can be trusted."""
    archive = zipfile.ZipFile(stream)
    if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
        raise InputError(f"unpacks to over the limit of {MAX_FILE_MEGABYTES} MB")
    if any(member.flag_bits & _ENCRYPTED for member in archive.infolist()):
        raise InputError("encrypted")
    return archive


def parts_of(stream: IO[bytes]) -> Iterator[Part]:
    if isinstance(stream, zipfile.ZipExtFile):  # each level would multiply the limit
        raise InputError("a zip inside a zip: unpack it first")
    with open_zip(stream) as archive:
        for member in archive.infolist():
            if not member.is_dir() and NOT_DOCUMENTS.isdisjoint(member.filename.split("/")):
                with archive.open(member) as content:
                    yield Part(member.filename, member.filename, content)


def read(stream: IO[bytes]) -> Iterator[Passage]:
    return read_parts(parts_of(stream))
