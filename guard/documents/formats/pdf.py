"""PDF: each page's text, notes and form fields."""

import logging
import re
from collections.abc import Iterator
from typing import IO, cast

from pypdf import PageObject, PasswordType, PdfReader
from pypdf.generic import DictionaryObject, NameObject, StreamObject, create_string_object

from guard.documents.chunks import last_turns, passages_of
from guard.documents.passage import PartlyReadError, Passage
from guard.errors import InputError
from guard.text.sentences import WRAP_WIDTHS

logging.getLogger("pypdf").setLevel(logging.CRITICAL + 1)  # its warnings quote the file

# The sentence splitter rejoins lines as wide as a mail's; a page's lines can be wider.
_WIDE_LINE = re.compile(rf"^(.{{{WRAP_WIDTHS.stop - 2},}}[^.!?:\s]) *\n", re.MULTILINE)
_STAMP_CHARACTERS = 40  # a scanner may add a page number or its own name as text


def read(stream: IO[bytes]) -> Iterator[Passage]:
    reader = PdfReader(stream)
    if reader.is_encrypted and reader.decrypt("") is PasswordType.NOT_DECRYPTED:
        raise InputError("encrypted")
    problems, text = [], ""
    for number, page in enumerate(reader.pages, 1):
        like = Passage("", place=f"page {number}", context=last_turns(text))
        text = _WIDE_LINE.sub(r"\1 ", page.extract_text()).strip()
        if _is_picture(page, text):
            problems.append(f"page {number} has no text that can be read (a scan?)")
        yield from passages_of([text, "\n", *_annotations(page)], like)
    if reader.attachments:
        problems.append("it has attached files, which cannot be read")
    if "/AcroForm" in reader.root_object and "/XFA" in cast(
        DictionaryObject, reader.root_object["/AcroForm"]
    ):
        problems.append("it has an XFA form, which cannot be read")
    if problems:
        raise PartlyReadError.naming(problems)


def _is_picture(page: PageObject, text: str) -> bool:
    if text:
        return text.count("\ufffd") * 2 > len(text) or (
            len(text) < _STAMP_CHARACTERS and len(page.images) > 0
        )
    contents = page.get_contents()
    painting = {b"Do", b"INLINE IMAGE", b"Tj", b"TJ", b"c"}  # images, unreadable fonts, outlines
    return contents is not None and any(op in painting for _, op in contents.operations)


def _annotations(page: PageObject) -> Iterator[str]:
    for reference in page.annotations or ():
        note = reference.get_object()
        field = note["/Parent"] if "/Parent" in note and "/V" not in note else note
        if "/Contents" in note:
            yield f"{note['/Contents']}\n"
        if "/A" in note and "/URI" in note["/A"]:
            yield f"{note['/A']['/URI']}\n"
        if "/V" in field and field["/V"] not in ("", "/Off"):
            yield f"{field.get('/T', '')}: {_as_text(field['/V'])}\n"


def _as_text(value: object) -> str:
    if isinstance(value, StreamObject):  # a long answer
        return str(create_string_object(value.get_data()))
    if isinstance(value, list):  # several choices
        return ", ".join(map(_as_text, value))
    return value.removeprefix("/") if isinstance(value, NameObject) else str(value)
