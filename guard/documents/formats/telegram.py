"""The messages of Telegram Desktop's JSON export."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from guard.documents.formats.tokens import Token, joined, passage_of
from guard.documents.passage import Passage, Role
from guard.report import Turn
from guard.text.transcript.post import THEM

_SENDERS = re.compile(
    r"(?:from|actor)(?:_id)?|user_id|(?:forwarded|saved)_from(?:_id)?|members|(?:first|last)_name"
)
_BOOKKEEPING = re.compile(
    r"(?:\w*message_|document_)?id|type|(?:date|edited)(?:_unixtime)?|width|height|\w+_size"
)
_CHAT_TYPE = re.compile(rb'"type": ?"(?:personal_chat|bot_chat|(?:private|public)_\w+)"')


class Message(NamedTuple):
    speaker: str
    date: str
    text: list[Token]  # formatting cuts a text into pieces
    entities: list[Token]  # the same pieces again
    senders: list[Token]
    rest: list[Token]


def starts_a_chat(start: bytes) -> bool:
    return bool(_CHAT_TYPE.search(start)) and b'"messages"' in start


def is_in_message(keys: Sequence[str | None]) -> bool:
    return "messages" in keys[:-2] and keys[keys.index("messages") + 1] is None


def as_message(group: list[Token]) -> Message | None:
    if "messages" not in group[0].path:
        return None
    depth = group[0].path.index("messages") + 1
    values = [(token.path[depth:], token) for token in group if not token.is_key]
    fields = {path[0]: token.text for path, token in values if len(path) == 1}
    if fields.get("type") not in ("message", "service") or "date" not in fields:
        return None
    message = Message(fields.get("from", THEM), fields["date"], [], [], [], [])
    for path, token in values:
        if path in (("text",), ("text", "text")):
            message.text.append(token)
        elif path == ("text_entities", "text"):
            message.entities.append(token)
        elif path and _SENDERS.fullmatch(path[-1]):
            message.senders.append(token)
        elif not path or not _BOOKKEEPING.fullmatch(path[-1]):
            message.rest.append(token)
    return message


def message_passages(group: list[Token], context: deque[Turn]) -> tuple[list[Token], list[Passage]]:
    """Return the tokens that are ordinary JSON, and passages for the others. Extends `context`."""
    message = as_message(group)
    if not message:
        if not group[0].is_key and group[0].path[-1:] == ("name",):
            context.clear()  # the next chat of a whole-account export
        return group, []
    said = joined(message.text)
    repeated = Role.ECHO if joined(message.entities) == said else Role.TEXT
    passages = [passage_of([sender], Role.SENDER) for sender in message.senders]
    passages += [
        replace(passage_of(tokens, role), speaker=message.speaker, context=tuple(context))
        for tokens, role in ((message.text, Role.TEXT), (message.entities, repeated))
        if tokens
    ]
    if said:
        context.append(Turn(message.speaker, said))
    return message.rest, passages
