"""Email threads: cut at each heading and change of quoting, then put the oldest first."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from guard.report import ME
from guard.text.transcript.courtesies import with_courtesies
from guard.text.transcript.mail_headers import Heading, heading_at
from guard.text.transcript.post import THEM, Post

_SIGNS = ("from:", "subject:", "wrote:", "original message", "forwarded message")
_QUOTED_QUESTION = re.compile(r"^> [^\n]*\? *\n\s*+[^>]", re.MULTILINE)
_LINE = re.compile(r"(?P<quotes>(?:> ?)*+)(?P<words>.*)\n?")
_NEXT_QUOTES = re.compile(r"(?:[> ]*+\n){0,3}+((?:> ?)*+)")


class _Author(NamedTuple):
    depth: int  # of quoting
    name: str
    stamp: str = ""


class _Cut(NamedTuple):
    start: int
    age: int  # how many mails enclose this one
    author: _Author
    heading: Heading | None = None


def mail_posts(text: str) -> list[Post]:
    """Return no posts unless `text` has a mail's heading, or quotes a question and answers it."""
    answers_quote = "> " in text and _QUOTED_QUESTION.search(text)
    lowered = text.lower()
    if not answers_quote and not any(sign in lowered for sign in _SIGNS):
        return []
    cuts = list(_cuts(text))
    headings = [cut.heading for cut in cuts if cut.heading]
    if not headings and not answers_quote:
        return []
    everyone = [text[slice(*name)] for heading in headings for name in heading.names]
    people = frozenset(everyone[:50])  # every sign-off is compared with each
    ends = [*(cut.start for cut in cuts[1:]), len(text)]
    posts = [
        (cut.age, with_courtesies(text, _post(cut, end), people))
        for cut, end in zip(cuts, ends, strict=True)
        if cut.start < end
    ]
    return list(_oldest_first(posts))


def _cuts(text: str) -> Iterator[_Cut]:
    authors = [_Author(0, ME)]
    yield _Cut(0, 1, authors[0])
    at = 0
    while at < len(text) and (line := _LINE.match(text, at)):
        start, at, depth = at, line.end(), line["quotes"].count(">")
        if not line["words"].strip():
            continue
        before = authors[-1]
        while authors[-1].depth > depth:
            authors.pop()
        if heading := heading_at(text, start):
            at = heading.end
            if heading.is_attribution and (following := _NEXT_QUOTES.match(text, at)):
                depth = max(depth, following[1].count(">"))
            authors.append(_Author(depth, heading.sender, heading.stamp))
        elif depth > authors[-1].depth:
            authors.append(_Author(depth, THEM))
        if authors[-1] is not before:
            yield _Cut(start, len(authors), authors[-1], heading)


def _post(cut: _Cut, end: int) -> Post:
    heading = cut.heading or Heading(cut.start)
    return Post(
        cut.author.name,
        (cut.start, end),
        (heading.end, end),
        tuple(heading.labels),
        names=tuple(heading.names),
        stamp=cut.author.stamp,
        quoted=cut.author.depth > 0,
        asides=tuple(heading.names),
    )


def _oldest_first(posts: list[tuple[int, Post]]) -> Iterator[Post]:
    """Text above a quote was written after it; text below one answers it where it stands."""
    waiting: list[tuple[int, Post]] = []
    previous_age = 0
    for age, post in posts:
        while waiting and waiting[-1][0] >= age:
            yield waiting.pop()[1]
        if age < previous_age:
            yield post
        else:
            waiting.append((age, post))
        previous_age = age
    yield from (post for _, post in reversed(waiting))
