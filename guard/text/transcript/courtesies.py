"""The names in a letter's greeting and signature."""

import re
from dataclasses import replace

from guard.text.folding import Range
from guard.text.transcript.names import (
    could_be_name,
    identifies,
    is_part_of,
    is_surely_name,
    needs_reading,
)
from guard.text.transcript.post import Post

_FLAGS = re.IGNORECASE | re.MULTILINE
_NAME = r"(?P<name>[^\W\d_][\w.' -]{0,40}?)"
_CLOSING = (
    r"(?:(?:many )?thanks(?: again)?|thank you|cheers|(?:all the )?best(?: wishes)?|love|warmly"
    r"|(?:(?:kind|best|warm) )?regards|(?:yours )?(?:sincerely|faithfully|truly)|take care|--)"
)
_GREETING = re.compile(
    rf"[\s>]*+(?P<all>(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)),? {_NAME}"
    r"(?P<alone>[,!:.]? *$)"
    r"|(?:hi|hello|hey|dear) (?P<inline>(?:(?:mrs?|ms|dr)\.? )?[^\W\d_]++)(?=[,!]))",
    _FLAGS,
)
_SIGN_OFF = re.compile(
    rf"^[> ]*+(?P<all>(?:(?P<closing>{_CLOSING}[,!.]? *\n[\s>]{{0,6}})|{_CLOSING},? |- ?)?{_NAME})"
    r"(?(closing)(?:, [a-z.]{2,5}| [|(].*)?)\.? *$",  # a degree, a job title or pronouns may follow
    _FLAGS,
)
_SIGNATURE_CHARACTERS = 400


def with_courtesies(text: str, post: Post, people: frozenset[str] = frozenset()) -> Post:
    """Add the greeting and the sign-off of `post`, whose headers named `people`."""
    unread: list[Range] = []
    names: list[Range] = []

    def add(match: re.Match[str]) -> None:
        names.append(match.span("name"))
        name = match["name"]
        if (is_surely_name(name) and not needs_reading(name)) or is_part_of(name, people):
            unread.append(match.span("all"))

    start, end = post.body
    if greeting := _GREETING.match(text, start, end):
        if greeting["inline"]:
            if (people or " " in greeting["inline"]) and is_surely_name(greeting["inline"]):
                names.append(greeting.span("inline"))
        elif _is_person(greeting["name"]):
            add(greeting)
        start = greeting.end()
    for line in _SIGN_OFF.finditer(text, max(start + 1, end - _SIGNATURE_CHARACTERS), end):
        name = line["name"]
        closes = line["closing"] or (
            is_surely_name(name) and line["all"][0] != "-" and line["all"] != name
        )
        if _is_person(name) and (closes or is_part_of(name, people)):
            add(line)
    if not names:
        return post
    return replace(post, courtesies=tuple(unread), names=post.names + tuple(names))


def _is_person(name: str) -> bool:
    return could_be_name(name) and identifies(name)
