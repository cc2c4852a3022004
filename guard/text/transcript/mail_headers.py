"""The lines that introduce a mail: a block of header fields, or "On DATE, NAME wrote:"."""

import re
from dataclasses import dataclass, field
from functools import cache

from guard.text.folding import Range
from guard.text.transcript.names import (
    ADDRESS,
    could_be_name,
    identifies,
    is_surely_name,
    needs_reading,
)
from guard.text.transcript.post import THEM, around
from guard.text.transcript.stamps import MAIL_DATE

_FLAGS = re.IGNORECASE | re.MULTILINE
_QUOTES = r"(?:> ?)*+"
_DIVIDER = re.compile(
    rf"{_QUOTES}(?:-{{2,}}+ ?(?:original|forwarded) message ?-++|_{{10,}}+"
    r"|begin forwarded message:) *\n(?:[> ]*+\n)?",
    _FLAGS,
)
_FIELD = re.compile(
    rf"{_QUOTES}\*?(?P<key>from|to|b?cc|reply-to|sent|date|subject|importance|attachments):\*?"
    r"[ \t]*+(?P<value>.*+(?:\n[ \t]++(?=.*@).*+)*+)\n?",
    _FLAGS,
)
_MAILBOX = rf"(?:[<\[(][\s>]{{0,6}}(?:mailto:)?(?:{ADDRESS}|\[value_\d+\])[>\])]|{ADDRESS})"
_PERSON = re.compile(
    rf"""[\s,;]*+(?:{_MAILBOX}|["']?(?P<name>[^\s<>@;"][^\n<>@;"]{{0,63}}?)["']?
    (?:[\s>]{{0,6}}(?=[<\[(])(?P<address>{_MAILBOX})|\ *+(?=;|\Z)))[\s,;]*+""",
    re.IGNORECASE | re.VERBOSE,
)
_ADDRESS = re.compile(ADDRESS)
_PEOPLE_FIELDS = ("from", "to", "cc", "bcc", "reply-to")


@dataclass
class Heading:
    end: int
    is_attribution: bool = False
    sender: str = THEM
    stamp: str = ""
    labels: list[Range] = field(default_factory=list)
    names: list[Range] = field(default_factory=list)


def heading_at(text: str, start: int) -> Heading | None:
    """Read the heading that begins on the line at `start`, if there is one."""
    return _header_block(text, start) or _attribution(text, start)


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A date and an attribution. They are slow to compile, and only a mail needs them."""
    attribution = (
        rf"{_QUOTES}on (?P<stamp>{MAIL_DATE}),?[\s>]{{1,6}}"
        r"(?P<who>[^\n]{1,120}?(?:\n[^\n]{1,120}?)??),?(?:\n[> ]*| )wrote: *$\n?"
    )
    return re.compile(f"{MAIL_DATE} *", _FLAGS), re.compile(attribution, _FLAGS)


def _header_block(text: str, start: int) -> Heading | None:
    divider = _DIVIDER.match(text, start)
    fields: dict[str, re.Match[str]] = {}
    at = divider.end() if divider else start
    while (line := _FIELD.match(text, at)) and line["key"].lower() not in fields:
        fields[line["key"].lower()], at = line, line.end()
    # "From: London", "To: Paris" and a date are a journey.
    has_address = any("@" in fields[key]["value"] for key in ("from", "to") if key in fields)
    is_mail = ("from" in fields or "subject" in fields) and has_address
    is_mail |= "from" in fields and ("subject" in fields or "sent" in fields)
    if not is_mail and not (divider and not divider[0].lstrip("> ").startswith("_")):
        return None
    heading = Heading(at, labels=[divider.span()] if divider else [])
    for key, line in fields.items():
        read: list[Range] = [line.span("value")]
        if key in _PEOPLE_FIELDS:
            first, read = _read_people(text, line.span("value"), heading)
            heading.sender = first if key == "from" else heading.sender
        elif key in ("sent", "date") and _patterns()[0].fullmatch(line["value"]):
            heading.stamp, read = line["value"], []
        heading.labels += around(line.span(), read)
    return heading


def _attribution(text: str, start: int) -> Heading | None:
    line = _patterns()[1].match(text, start)
    if not line or not ("@" in line["who"] or could_be_name(line["who"])):
        return None
    if "@" not in line["who"] and ":" not in line["stamp"] and not is_surely_name(line["who"]):
        return None  # "On 3 May, my oncologist wrote:"
    heading = Heading(line.end(), is_attribution=True, stamp=line["stamp"])
    heading.sender, read = _read_people(text, line.span("who"), heading)
    heading.labels += around(line.span(), read)
    return heading


def _read_people(text: str, value: Range, heading: Heading) -> tuple[str, list[Range]]:
    """Note the names in `value`. Return its first person, and the parts that are not people."""
    at, end = value
    people, read = [], []
    while at < end and (person := _PERSON.match(text, at, end)):
        name, at = person["name"], person.end()
        if name and could_be_name(name):
            heading.names += [person.span("name")] if identifies(name) else []
        if name and (not could_be_name(name) or (not person["address"] and needs_reading(name))):
            read.append(person.span("name"))
        address = _ADDRESS.search(person[0])
        people.append(name or (address[0] if address else THEM))
    return people[0] if people else THEM, [*read, (at, end)] if at < end else read
