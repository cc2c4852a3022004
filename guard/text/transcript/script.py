"""Chats typed out as "Sam: ..." and "Me: ...", and IRC without times."""

import re
from collections import Counter

from guard.report import ME
from guard.text.transcript.names import (
    ROLES,
    are_people,
    could_be_name,
    identifies,
    is_surely_name,
    needs_reading,
    speaker_called,
)
from guard.text.transcript.post import THEM, Post, around

_LABEL = re.compile(r"\n(?:<[ @+]?(?P<nick>[\w|-]{1,30}+)>|(?P<name>[^\s:][^\n:]{0,40}+):) +(?=\S)")
_NESTED = re.compile(r"^ +(?:- )?[\w-]+:\s|[{;]$|</\w+>", re.MULTILINE)
_SETTING = re.compile(r"[\"'\[{]|[\w./@:-]*[\d_/][\w./@:-]*$|(?:true|false|null)$", re.IGNORECASE)


def script_posts(text: str) -> list[Post]:
    """Return no posts unless at least two people take turns."""
    # Searching for a newline is far quicker than for a line start. Offsets are then one ahead.
    labels = [m for m in _LABEL.finditer("\n" + text) if _could_speak(_name(m))]
    seen = Counter(_name(label).casefold() for label in labels)
    known = {name for name in seen if is_surely_name(name) or name in ROLES}
    # An unknown label that appears once may be a field ("Lithium: 300mg"), unless "Me" answers it.
    only_partner = seen.keys() if ME in seen and len(seen) == 2 else ()
    speakers = known.union(only_partner, (name for name in seen if seen[name] > 1))
    labels = [label for label in labels if _name(label).casefold() in speakers]
    if len(speakers) < 2 or _NESTED.search(text):
        return []
    starts = [label.start() for label in labels]
    first = {_name(label): label for label in reversed(labels)}
    posts = [
        _post(label, end, is_first=first[_name(label)] is label)
        for label, end in zip(labels, [*starts[1:], len(text)], strict=True)
    ]
    bodies = [text[slice(*post.body)].strip() for post in posts]
    if not (_reads_as_talk(bodies, bool(known)) and are_people(speakers, bodies)):
        return []
    return [Post(THEM, (0, starts[0]), (0, starts[0])), *posts] if starts[0] else posts


def _name(label: re.Match[str]) -> str:
    return (label["nick"] or label["name"]).rstrip()


def _could_speak(name: str) -> bool:
    return could_be_name(name) or name.casefold() in ROLES


def _reads_as_talk(bodies: list[str], has_known_speaker: bool) -> bool:
    if all(_SETTING.match(body) for body in bodies):
        return False
    return has_known_speaker or any(body.endswith("?") for body in bodies)


def _post(label: re.Match[str], end: int, is_first: bool) -> Post:
    name, start, body = _name(label), label.start(), label.end() - 1
    at = label.start("nick" if label["nick"] else "name") - 1
    names = ((at, at + len(name)),) if identifies(name) else ()
    asides = names if is_first and needs_reading(name) else ()
    labels = tuple(around((start, body), asides))
    return Post(speaker_called(name), (start, end), (body, end), labels, names=names, asides=asides)
