"""Word documents, with the parts that authors forget: comments, deletions, headers and notes."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from guard.documents.chunks import passages_of
from guard.documents.formats.archive import open_zip
from guard.documents.passage import PartlyReadError, Passage, Role
from guard.errors import InputError

_PART = re.compile(
    r"word/(document|header|footer|footnotes|endnotes|comments|diagrams(?=/data)|charts(?=/chart))"
    r"(?:/[a-z]+)?\d*\.xml"
)
_EMBEDDED = re.compile(r"word/(?:embeddings/|a(?:lt|f)chunk)", re.IGNORECASE)
_SYMBOLS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LINK = re.compile(rb'Target="((?:mailto|tel|https?|ftp):[^"]*)"')


def read(stream: IO[bytes]) -> Iterator[Passage]:
    with open_zip(stream) as archive:
        names = archive.namelist()
        parts = [part for part in map(_PART.fullmatch, names) if part]
        if not any(part[1] == "document" for part in parts):
            raise InputError("not a Word document")
        has_text = False
        for part in sorted(parts, key=lambda part: part[1] != "document"):
            place = "" if part[1] == "document" else part[1]
            like = Passage("", place=place, role=Role.HIDDEN if place == "comments" else Role.TEXT)
            unseen: list[Passage] = []
            with archive.open(part[0]) as xml:
                for passage in passages_of(_paragraphs(xml, unseen), like):
                    has_text |= not place and bool(passage.text.strip())
                    yield passage
            yield from unseen
        for name in names:
            if name.startswith("word/_rels/"):
                links = (link.decode() + "\n" for link in _LINK.findall(archive.read(name)))
                yield from passages_of(links, Passage("", place="links", role=Role.MARKUP))
    if any(map(_EMBEDDED.match, names)):
        raise PartlyReadError("it has embedded files, which cannot be read")
    if not has_text and any(name.startswith("word/media/") for name in names):
        raise PartlyReadError("it has pictures and no text (a scan?)")


def _paragraphs(xml: IO[bytes], unseen: list[Passage]) -> Iterator[str]:
    """Yield a line for each paragraph, and add what it holds but does not show to `unseen`."""
    ancestors: list[Element] = []
    line = 0
    for event, element in iterparse(xml, ("start", "end")):
        if event == "start":
            ancestors.append(element)
            continue
        ancestors.pop()
        if _name(element) != "p":
            continue
        runs = [item for run in element.iter() if _name(run) == "r" for item in run]
        # A text box is stored twice, the second time as a fallback for old versions of Word.
        if not any(_name(ancestor) == "Fallback" for ancestor in ancestors):
            line += 1
            yield "".join(map(_text, runs)) + "\n"
            for text, place, role in _unseen(element):
                unseen += passages_of([text], Passage("", line, place=place, role=role))
        ancestors[-1].remove(element)


def _unseen(paragraph: Element) -> Iterator[tuple[str, str, Role]]:
    def text_of(*names: str) -> str:
        return "".join(item.text or "" for item in paragraph.iter() if _name(item) in names)

    yield text_of("delText"), "deleted text", Role.HIDDEN
    yield text_of("instrText", "delInstrText"), "links", Role.MARKUP
    for item in paragraph.iter():
        if _name(item) == "docPr":
            yield item.get("descr", ""), "picture description", Role.HIDDEN


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(item: Element) -> str:
    return (item.text or "") if _name(item) == "t" else _SYMBOLS.get(_name(item), "")
