"""Find files, open them, and read them as passages."""

import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from guard.documents.formats import plain
from guard.documents.formats.choice import format_of, read_stream
from guard.documents.passage import MAX_FILE_BYTES, MAX_FILE_MEGABYTES, NOT_DOCUMENTS, Passage, Role
from guard.errors import InputError
from guard.text.limits import MAX_INPUT_BYTES, MAX_INPUT_MEGABYTES


def walk(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield files in order. A folder that is not entered is yielded too, and fails to open."""
    for path in paths:
        try:
            entries = sorted(entry for entry in path.iterdir() if entry.name not in NOT_DOCUMENTS)
        except OSError:
            yield path
            continue
        for entry in entries:
            yield from [entry] if entry.is_symlink() else walk([entry])


def open_file(path: Path) -> IO[bytes]:
    try:
        facts = path.stat()
        if stat.S_ISDIR(facts.st_mode):
            raise InputError("a folder, not a file (scan enters none that is linked to or locked)")
        if not stat.S_ISREG(facts.st_mode):
            raise InputError("not a regular file")
        if facts.st_size > MAX_FILE_BYTES:
            raise InputError(f"over the limit of {MAX_FILE_MEGABYTES} MB")
        return path.open("rb")
    except OSError as error:
        raise InputError(error.strerror or "cannot be opened") from None


def held_in_memory(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Pass passages on until they outgrow what may be checked as one text."""
    size = 0
    for passage in passages:
        size += len(passage.text)
        if size > MAX_INPUT_BYTES:
            raise InputError(f"its text is over the limit of {MAX_INPUT_MEGABYTES} MB")
        yield passage


def running_text(passages: Iterable[Passage]) -> str:
    """Join passages, with a line break wherever one does not carry on from the last."""
    parts: list[str] = []
    for passage in passages:
        if parts and not passage.offset and not parts[-1].endswith("\n"):
            parts.append("\n")
        parts.append(f"{passage.label}: {passage.text}" if passage.label else passage.text)
    return "".join(parts)


def whole_text(path: Path) -> str:
    """Tables and JSON come as they are written, and other formats as the text that they hold."""
    with open_file(path) as stream:
        passages = list(held_in_memory(read_stream(path.name, stream)))
        stream.seek(0)
        if any(passage.role is Role.SENDER for passage in passages):
            from guard.documents.exports import as_transcript

            return as_transcript(path)
        if hasattr(format_of(path.name, stream), "rewrite"):
            return "".join(plain.blocks(stream))
    return running_text(passage for passage in passages if passage.role is not Role.MARKUP)
