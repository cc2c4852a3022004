"""The pieces of a JSON document that hold text."""

from typing import NamedTuple

from guard.documents.passage import Passage, Role, SourceLines


class Token(NamedTuple):
    """A key, string or number of a JSON document."""

    text: str
    path: tuple[str, ...]  # the keys that lead to it
    is_key: bool
    line: int
    slot: int


def joined(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens)


def passage_of(tokens: list[Token], role: Role) -> Passage:
    slots = tuple((token.slot, len(token.text)) for token in tokens)
    return Passage(joined(tokens), role=role, source_lines=SourceLines(tokens[0].line), slots=slots)
