"""Word documents, with the parts that authors forget: comments, deletions, headers and notes."""

import re
from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element, iterparse

from guard.documents.chunks import passages_of
from guard.documents.formats.archive import open_zip
from guard.documents.formats.layout import Layout
from guard.documents.passage import ONLY_PICTURES, PartlyReadError, Passage, Role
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
            role, layout = Role.HIDDEN if place == "comments" else Role.TEXT, Layout()
            like = Passage("", place=place, role=role, source_lines=layout.source_lines)
            unseen: list[Passage] = []
            with archive.open(part[0]) as xml:
                for passage in passages_of(_paragraphs(xml, layout, unseen), like):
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
        raise PartlyReadError(ONLY_PICTURES)


def _paragraphs(xml: IO[bytes], layout: Layout, unseen: list[Passage]) -> Iterator[str]:
    """Yield the text, in which a paragraph counts as a line. Add what is hidden to `unseen`."""
    ancestors: list[Element] = []
    line = fallbacks = 0
    for event, element in iterparse(xml, ("start", "end")):
        name = _name(element)
        # A text box is stored twice, the second time as a fallback for old versions of Word.
        if name == "Fallback":
            fallbacks += 1 if event == "start" else -1
        if event == "start":
            ancestors.append(element)
            if not fallbacks:
                _follow_table(element, layout)
            continue
        ancestors.pop()
        if name == "p" and not fallbacks:
            line += 1
            runs = [item for run in element.iter() if _name(run) == "r" for item in run]
            layout.write("".join(map(_text, runs)), line)
            layout.write("\n", line)
            for text, place, role in _unseen(element):
                unseen += passages_of([text], Passage("", line, place=place, role=role))
        elif name == "tr" and not fallbacks:
            layout.end_row()
        if name in ("p", "tr"):
            ancestors[-1].remove(element)
            yield layout.take()


def _follow_table(element: Element, layout: Layout) -> None:
    name = _name(element)
    if name == "tbl":
        layout.part_tables()
    if name in ("tc", "gridBefore"):
        layout.start_cell()
    if name in ("gridSpan", "gridBefore"):
        layout.span(int(next(iter(element.attrib.values()), 1)))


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
