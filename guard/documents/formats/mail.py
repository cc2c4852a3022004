"""A mail (.eml) or a mailbox (mbox), with its attachments."""

import codecs
import io
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from itertools import chain, pairwise
from typing import IO

from guard.documents.chunks import passages_of
from guard.documents.formats.choice import MBOX_SEPARATOR, Part, parsing, read_parts
from guard.documents.formats.plain import refuse_binary
from guard.documents.formats.web import read_markup
from guard.documents.passage import PartlyReadError, Passage, Role, SourceLines
from guard.errors import InputError

_FIELDS = ("From", "To", "Cc", "Bcc", "Reply-To", "Date", "Subject")
_WORD = re.compile(r"\w+")
# Headers are read as written: the address parser drops comments, and fails on a stray quote.
_AS_WRITTEN = policy.default.clone(header_factory=HeaderRegistry(use_default_map=False))


def read(stream: IO[bytes]) -> Iterator[Passage]:
    problems = []
    for number, (first_line, lines) in enumerate(_mails(stream), 1):
        try:
            with parsing():
                yield from _read_mail(lines, first_line)
        except InputError as error:
            problems.append(f"mail {number}: {error}")
    if problems:
        raise PartlyReadError.naming(problems)


def _mails(stream: IO[bytes]) -> Iterator[tuple[int, list[bytes]]]:
    """`mailbox` needs a path, opens it for writing and knows no line numbers, so cut here."""
    first_line = 1
    lines: list[bytes] = []
    for number, line in enumerate(chain.from_iterable(map(bytes.splitlines, stream)), 1):
        line = line.removeprefix(codecs.BOM_UTF8) + b"\n"
        if MBOX_SEPARATOR.match(line) or not (lines or line.strip()):
            if lines:
                yield first_line, lines
            first_line, lines = number + 1, []
        else:
            lines.append(line)
    if lines:
        yield first_line, lines


def _read_mail(lines: list[bytes], first_line: int) -> Iterator[Passage]:
    refuse_binary(lines[0].decode("latin-1"))
    mail = message_from_bytes(b"".join(lines), policy=_AS_WRITTEN)
    if not any(key in mail for key in _FIELDS):
        raise InputError("it has no mail headers")
    texts: list[str] = []
    attachments: list[Part] = []
    unseen: list[Passage] = []
    for part in mail.walk():
        if any(key in part for key in _FIELDS):
            texts.append(_heading(part))
        if part.get_content_type() == "multipart/encrypted":
            raise InputError("encrypted")
        for aside in filter(None, (part.preamble, part.epilogue, part.get_filename())):
            unseen += passages_of([aside], Passage("", role=Role.HIDDEN))
        if part.is_multipart():
            continue
        content = part.get_payload(decode=True)
        assert isinstance(content, bytes)
        kind = part.get_content_type()
        if part.get_filename() or not kind.startswith(("text/", "multipart/")):
            name = f"attachment {len(attachments) + 1}"
            attachments.append(Part(name, part.get_filename(""), io.BytesIO(content)))
        elif kind == "text/html":
            page = list(read_markup(_decoded(content, part)))
            unseen += [passage for passage in page if passage.role is not Role.TEXT]
            texts.append(
                _new_lines("".join(p.text for p in page if p.role is Role.TEXT), texts[-1])
            )
        else:
            texts.append(_decoded(content, part))
    text = "\n".join(filter(None, texts)).replace("\r\n", "\n").replace("\r", "\n").rstrip()
    source_lines = _source_lines(text, lines, first_line)
    yield from passages_of([text, "\n\n"], Passage("", source_lines=source_lines))
    for passages in (unseen, read_parts(attachments)):
        yield from (replace(passage, source_lines=SourceLines(first_line)) for passage in passages)


def _heading(mail: EmailMessage) -> str:
    fields = [(key, ", ".join(map(str, mail.get_all(key, [])))) for key in _FIELDS]
    return "".join(f"{key}: {value}\n" for key, value in fields if value)


def _decoded(content: bytes, part: EmailMessage) -> str:
    try:
        return refuse_binary(content.decode(part.get_content_charset("utf-8")))
    except (LookupError, UnicodeError):
        raise InputError("its text is not in the encoding that it declares") from None


def _new_lines(page: str, previous: str) -> str:
    """An HTML part mostly repeats the plain one. Keep the lines that say anything else."""
    said = _WORD.findall(previous.casefold())
    singles, pairs = set(said), set(pairwise(said))
    has_table = "\t" in previous

    def is_new(line: str) -> bool:
        if "\t" in line.strip() and not has_table:  # the plain part has lost the columns
            return True
        words = _WORD.findall(line.casefold())
        return not (singles.issuperset(words) and pairs.issuperset(pairwise(words)))

    return "".join(filter(is_new, page.splitlines(keepends=True)))


def _source_lines(text: str, lines: list[bytes], first_line: int) -> SourceLines:
    """Find each line in the file. One that is encoded there gets the last line that was found."""
    numbers: defaultdict[bytes, deque[int]] = defaultdict(deque)
    for number, line in enumerate(lines, first_line):
        numbers[line.strip()].append(number)
    found, line_number = SourceLines(first_line), first_line
    for written in text.split("\n"):
        places = numbers[written.encode(errors="replace").strip()]
        line_number = places.popleft() if places else line_number
        found.extend(written + "\n", line_number)
    return found
