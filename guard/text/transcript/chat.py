"""Chats whose messages carry a time: WhatsApp, Telegram, Slack, Discord, Teams and IRC."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from guard.text.folding import Range
from guard.text.transcript.names import (
    are_people,
    could_be_name,
    identifies,
    is_surely_name,
    needs_reading,
    speaker_called,
)
from guard.text.transcript.post import THEM, Post, around, line_at
from guard.text.transcript.stamps import DATE_AND_TIME, HALF_DAY, RECENT_TIME, TIME

_NAME = r"(?P<name>[^\s:](?:[^\n:]{0,62}?[^\s:])??)"
_END = r" *(?:\n|\Z)"
_SENDER = rf"(?:(?:~ ?)?{_NAME}:(?: |$))?"  # a system line has none
_NICK = r"(?P<name>[^\W\d][\w|^`\[\]-]{0,30})"
_STATUS = r":[\w+-]{1,40}:"  # Slack puts this emoji before the time
_CLOCK = re.compile(r"[:.](?<=\d[:.])[0-5]\d")
# Seconds, with the year first or no date. Elsewhere they are how WhatsApp and Telegram write.
_LOG_TIME = re.compile(r"(?:\d{4}[^,]*|\d?)\d:\d\d:\d\d")
_NOISE = re.compile(
    r"""<(?:media\ omitted|this\ message\ was\ edited)>$ | \(edited\)$
    | (?:^|(?<=:\ ))(?:(?:image|video|audio|sticker|gif|document)\ omitted
        | (?:this\ message\ was\ deleted|you\ deleted\ this\ message)\.?)$
    | ^(?:\d+\ repl(?:y|ies) | last\ reply\ \d+\ \w+\ ago(?:view\ thread)? | view\ thread
        | :[a-z_+-]+:\n\d{1,3} | \d+\ (?:like|heart|laugh|surprised|sad|angry)\ reactions?\.?)$""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


@dataclass(frozen=True)
class _Shape:
    pattern: str
    lines_above: int = 0  # how many lines before the time the header starts
    loose: bool = False  # a sentence could stand where the name does


_SLACK = _Shape(
    rf"{_NAME}(?: ?(?P=name))?(?: ?\n(?:{_STATUS})? *| {{2,4}})"
    rf"\[?(?P<stamp>{RECENT_TIME})\]?{_END}",
    1,
    True,
)
_SHAPES = (
    _Shape(rf"(?P<stamp>{DATE_AND_TIME}) - {_SENDER}"),  # WhatsApp on Android
    _Shape(rf"\[(?P<stamp>{DATE_AND_TIME})\] (?:~ ?)?{_NAME}:(?: |$)"),  # other WhatsApp, Telegram
    _Shape(rf"{_NAME}, \[(?P<stamp>{DATE_AND_TIME})\]:?{_END}"),  # older Telegram
    _Shape(rf"\[?(?P<stamp>{RECENT_TIME})\]? +(?:<[ @+%~&]?{_NICK}> ?|(?=\* \w|-!- ))"),  # IRC
    _Shape(rf"\[(?P<stamp>{RECENT_TIME})\] ?{_NAME}: ", loose=True),  # compact Discord
    _Shape(rf"\[(?P<stamp>{RECENT_TIME})\] {_NAME}{_END}", loose=True),  # classic Teams
    _Shape(rf"{_NAME}\s{{1,2}}\u2014 (?P<stamp>{RECENT_TIME}){_END}", loose=True),  # Discord
    _Shape(_SLACK.pattern, loose=True),  # Slack, with name and time on one line
    _SLACK,  # and new Teams
)
_BARE_TIME = re.compile(rf"^\[?{TIME}\]? *$\n?", re.IGNORECASE | re.MULTILINE)
_HAS_HALF_DAY = re.compile(rf"\d ?{HALF_DAY}", re.IGNORECASE)


class _Header(NamedTuple):
    start: int
    end: int
    name: str
    name_at: Range
    stamp: str


def chat_posts(text: str) -> list[Post]:
    """Return no posts unless `text` is a chat."""
    found: defaultdict[_Shape, list[_Header]] = defaultdict(list)
    for shape, header in _candidates(text):
        found[shape].append(header)
    chats = [(shape, _believable(text, shape, headers)) for shape, headers in found.items()]
    shape, headers = max(chats, key=lambda chat: len(chat[1]), default=(_SLACK, []))
    return list(_posts(text, shape, headers)) if headers else []


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.MULTILINE)


def _candidates(text: str) -> Iterator[tuple[_Shape, _Header]]:
    """Try the shapes only on lines that hold a time, which keeps long prose cheap."""
    at = taken = 0
    while clock := _CLOCK.search(text, at):
        line, at = line_at(text, clock.start())
        starts = line, line_at(text, max(line - 1, 0))[0]
        for shape in _SHAPES:
            start = starts[shape.lines_above]
            match = _compiled(shape.pattern).match(text, start) if start >= taken else None
            if match:
                name = match["name"] or ""
                yield shape, _Header(*match.span(), name, match.span("name"), match["stamp"])
                taken = match.end()
                at = max(at, taken)
                break


def _believable(text: str, shape: _Shape, headers: list[_Header]) -> list[_Header]:
    if shape.loose:
        headers = [header for header in headers if could_be_name(header.name)]
    if shape is _SLACK and any(_HAS_HALF_DAY.search(header.stamp) for header in headers):
        # There a time with no AM or PM continues a speaker, and the line above is a message.
        headers = [header for header in headers if _HAS_HALF_DAY.search(header.stamp)]
    names = [header.name for header in headers if could_be_name(header.name)]
    if shape.loose and headers:
        ends = [*(header.start for header in headers[1:]), len(text)]
        bodies = [text[header.end : end] for header, end in zip(headers, ends, strict=True)]
        if not are_people(names, bodies) and not any(body.strip().endswith("?") for body in bodies):
            return []
    if any(map(is_surely_name, names)):
        return headers
    if not names or all(_LOG_TIME.fullmatch(header.stamp) for header in headers):
        return []
    return headers if len(names) > 1 or not shape.loose else []


def _posts(text: str, shape: _Shape, headers: list[_Header]) -> Iterator[Post]:
    seen = Counter(header.name.casefold() for header in headers)
    starts = [_preview_start(text, header) for header in headers]
    starts = [max(s, end) for s, end in zip(starts, [0, *(h.end for h in headers)], strict=False)]
    already_read: set[str] = set()
    if starts[0]:
        yield Post(THEM, (0, starts[0]), (0, starts[0]))
    for header, start, end in zip(headers, starts, [*starts[1:], len(text)], strict=True):
        name, name_at = header.name, header.name_at
        recurs = seen[name.casefold()] > 1
        speaker, body = speaker_called(name), header.end
        labels = [(header.start, header.end)]
        asides: tuple[Range, ...] = ()
        if not name:
            speaker = THEM
        elif not could_be_name(name):  # "Ana changed the subject to: ...", or "Work Phone: ..."
            labels = [(header.start, name_at[0])]
            speaker, body = (name, body) if recurs else (THEM, name_at[0])
        elif shape.loose and not recurs and not is_surely_name(name):
            labels = around(labels[0], [name_at])
        elif name not in already_read and needs_reading(name):
            already_read.add(name)
            labels, asides = around(labels[0], [name_at]), (name_at,)
        if start < header.start:  # the preview itself is read, so that masking hides it as well
            labels.append((max(start, header.start - len(f" by {name}\n")), header.start))
        labels += _noise(text, header.end, end, shape is _SLACK)
        names = (name_at,) if could_be_name(name) and identifies(name) else ()
        labels = [label for label in labels if label[0] < label[1]]
        yield Post(
            speaker,
            (start, end),
            (body, end),
            tuple(labels),
            names=names,
            stamp=header.stamp,
            asides=asides,
        )


def _preview_start(text: str, header: _Header) -> int:
    """New Teams puts "first words... by Ana Ruiz" on the line above the name."""
    byline = f" by {header.name}\n"
    if (
        header.name
        and text[max(0, header.start - len(byline)) : header.start].lower() == byline.lower()
    ):
        return line_at(text, header.start - 1)[0]
    return header.start


def _noise(text: str, start: int, end: int, has_bare_times: bool) -> list[Range]:
    found = [match.span() for match in _NOISE.finditer(text, start, end)]
    if has_bare_times:  # a message's first line is never one: it may be the answer to "when?"
        times = _BARE_TIME.finditer(text, start, end)
        found += [time.span() for time in times if start + 1 < time.start() and time.end() < end]
    return found
