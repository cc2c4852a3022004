"""HTML: the text that a browser shows, and what the source holds besides."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import IO

from guard.documents.chunks import passages_of
from guard.documents.formats import plain
from guard.documents.formats.layout import Layout
from guard.documents.passage import ONLY_PICTURES, PartlyReadError, Passage, Role

_INLINE = re.compile(
    r"a|abbr|b|bd[io]|big|cite|code|del|em|font|i|ins|kbd|label|mark|q|s|samp|small|span|strike"
    r"|strong|su[bp]|time|tt|u|var|wbr"
)
_ATTRIBUTES = {
    **dict.fromkeys(("alt", "title", "value", "placeholder", "aria-label", "label"), Role.HIDDEN),
    **dict.fromkeys(("href", "src", "action", "content", "srcdoc"), Role.MARKUP),
}
_PICTURES = ("img", "svg", "object", "embed")
_WORD_OR_SPACE = re.compile(r"(\s+)|\S+")


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.shown = Layout()
        self.has_text = self.has_pictures = False
        self.unseen: list[Passage] = []
        self._inside = ""
        self._preformatted = self._in_line = self._space_due = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_endtag(tag)
        self._inside = tag
        self._preformatted |= tag in ("pre", "textarea")
        self.has_pictures |= tag in _PICTURES
        if tag in ("td", "th"):
            self.shown.start_cell()
            self.shown.span(*(_count(dict(attrs).get(name)) for name in ("colspan", "rowspan")))
        for name, value in attrs:
            role = Role.MARKUP if name.startswith(("data-", "on")) else _ATTRIBUTES.get(name)
            if name == "content" and ("name", "description") in attrs:
                role = Role.HIDDEN
            if role and value and not value.startswith("data:"):
                self._note(value, role, f"{name} attribute")

    def handle_endtag(self, tag: str) -> None:
        self._inside = ""
        self._preformatted &= tag not in ("pre", "textarea")
        if not _INLINE.fullmatch(tag):
            self._end_line()
        if tag == "tr":
            self.shown.end_row()
        elif tag == "table":
            self.shown.part_tables()

    def handle_comment(self, data: str) -> None:
        self._note(data, Role.MARKUP if data.startswith("[if") else Role.HIDDEN, "comment")

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Read "<![" as a browser does. The base class fails on one that it does not know."""
        return self.parse_bogus_comment(i)

    def unknown_decl(self, data: str) -> None:
        self._note(data, Role.HIDDEN, "comment")

    def handle_data(self, data: str) -> None:
        if self._inside == "script":
            self._note(data, Role.MARKUP, "script")
        elif self._inside != "style":
            self._show(data)

    def _show(self, data: str) -> None:
        line = self.getpos()[0]
        for piece in _WORD_OR_SPACE.finditer(data):
            if space := piece[1]:
                line += space.count("\n")
                self._space_due = True
                if self._preformatted and "\n" in space:
                    self._end_line()
            else:
                self.shown.write(" " * (self._in_line and self._space_due) + piece[0], line)
                self.has_text |= self._inside != "title"
                self._in_line, self._space_due = True, False

    def _end_line(self) -> None:
        if self._in_line:
            self.shown.write("\n", self.getpos()[0])
        self._in_line = False

    def _note(self, text: str, role: Role, place: str) -> None:
        self.unseen += passages_of([text], Passage("", self.getpos()[0], place=place, role=role))


def _count(attribute: str | None) -> int:
    digits = re.match(r"\s*(\d{1,4})", attribute or "")
    return int(digits[1]) if digits else 1


def read(stream: IO[bytes]) -> Iterator[Passage]:
    page = _Page()
    yield from _passages(page, plain.blocks(stream, newline=None))
    if page.has_pictures and not page.has_text:
        raise PartlyReadError(ONLY_PICTURES)


def read_markup(markup: str) -> Iterator[Passage]:
    return _passages(_Page(), [markup])


def _passages(page: _Page, blocks: Iterable[str]) -> Iterator[Passage]:
    def shown() -> Iterator[str]:
        waiting = ""
        for block in blocks:
            waiting += block
            if len(waiting) >= len(page.rawdata):  # each feed reads an unfinished tag again
                page.feed(waiting)
                yield page.shown.take()
                waiting = ""
        page.feed(waiting)
        page.close()
        page.shown.end_row()
        yield page.shown.take()

    for passage in passages_of(shown(), Passage("", source_lines=page.shown.source_lines)):
        yield passage
        yield from page.unseen
        page.unseen.clear()
    yield from page.unseen
