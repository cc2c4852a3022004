"""JSON and JSON Lines, a value at a time. A Telegram export also gets speakers and context."""

import json
import re
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import count
from typing import IO, Any, NamedTuple

import ijson

from guard.documents.chunks import CHUNK_CHARACTERS
from guard.documents.formats import plain
from guard.documents.formats.fields import under
from guard.documents.formats.telegram import is_in_message, message_passages, starts_a_chat
from guard.documents.formats.tokens import Token, passage_of
from guard.documents.passage import CONTEXT_TURNS, Passage, Role
from guard.errors import InputError
from guard.report import Turn
from guard.text.fields import is_common_field_name, is_identifier, telling_key

# In valid JSON, these are exactly the keys, strings and numbers.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|-?\d[\d.eE+-]*+')
_TOKEN_EVENTS = ("map_key", "string", "number")
_DEEPEST = 200
_NAMES_A_VALUE = re.compile(r"name|key|type|kind|label|field|id|attr|param|prop|system|var", re.I)


class _Event(NamedTuple):
    kind: str
    value: Any
    line: int


def read(stream: IO[bytes]) -> Iterator[Passage]:
    context: deque[Turn] = deque(maxlen=CONTEXT_TURNS)
    is_chat = starts_a_chat(stream.read(1000))
    stream.seek(0)
    last_value = None
    for group in token_groups(stream):
        if is_chat and group[0].path in (("name",), ("id",)) and not group[0].is_key:
            yield passage_of(group, Role.SENDER)
            continue
        unread, passages = message_passages(group, context)
        for token in unread:
            key = "" if token.is_key else _key_of(token, last_value)
            last_value = last_value if token.is_key else token
            is_name = token.is_key and (
                is_identifier(token.text) or is_common_field_name(token.text)
            )
            role = Role.MARKUP if is_name else Role.TEXT
            passages.append(under(key, passage_of([token], role)))
        yield from sorted(passages, key=lambda passage: passage.slots)


def _key_of(value: Token, before: Token | None) -> str:
    """In {"name": "PIN", "value": ...}, the value before stands in for the key."""
    if (
        before
        and before.path
        and [key.lower() for key in value.path[-1:]] == ["value"]
        and before.path[:-1] == value.path[:-1]
        and _NAMES_A_VALUE.search(before.path[-1])
        and is_identifier(before.text)
    ):
        return telling_key([*value.path, before.text])
    return telling_key(value.path)


def token_groups(stream: IO[bytes]) -> Iterator[list[Token]]:
    """Yield each token alone, but those of one entry of a "messages" list together."""
    keys: list[str | None] = []  # None stands for a list
    group: list[Token] = []
    slots = count()
    for kind, value, line in _events(stream):
        if kind in ("start_map", "start_array"):
            keys.append(None)
            if len(keys) > _DEEPEST:
                raise InputError(f"line {line} is nested too deeply")
        elif kind in ("end_map", "end_array"):
            keys.pop()
        elif kind in _TOKEN_EVENTS:
            if kind == "map_key":
                keys[-1] = value
            path = tuple(key for key in keys if key is not None)
            group.append(Token(str(value), path, kind == "map_key", line, next(slots)))
        if group and not is_in_message(keys):
            yield group
            group = []


def rewrite(stream: IO[bytes], changes: Mapping[int, str]) -> Iterator[str]:
    """Yield the document with new strings for the numbered tokens, and all else as it was."""
    slots = count()

    def changed(token: re.Match[str]) -> str:
        slot = next(slots)
        if slot not in changes:
            return token[0]
        return json.dumps(changes[slot], ensure_ascii=token[0].isascii())

    yield _TOKEN.sub(changed, "".join(plain.blocks(stream)))


def _events(stream: IO[bytes]) -> Iterator[_Event]:
    """Feed the parser a line at a time, which is how it comes to know line numbers."""
    found = ijson.sendable_list()
    parser = ijson.basic_parse_coro(found, multiple_values=True)
    line, size = 1, CHUNK_CHARACTERS
    try:
        with plain.as_text(stream, newline=None) as text:
            while piece := text.readline(size):
                parser.send(plain.refuse_binary(piece).encode())
                yield from (_Event(kind, value, line) for kind, value in found)
                # The parser reads an unfinished string again with each piece.
                size = CHUNK_CHARACTERS if found else size + len(piece)
                found.clear()
                line += piece.endswith("\n")
        parser.close()
    except (ijson.JSONError, UnicodeError):
        raise InputError(f"line {line} is not valid JSON") from None
    yield from (_Event(kind, value, line) for kind, value in found)
