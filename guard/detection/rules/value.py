"""What a rule returns, and the words nearby that all rules heed."""

import re
from enum import Enum, auto
from typing import NamedTuple

from guard.taxonomy import Category, SpanKind


class Proof(Enum):
    CERTAIN = auto()
    UNLESS_PUBLIC = auto()  # flags, unless the model is sure that it is no private contact
    IF_FLAGGED = auto()  # masked in a sentence that discloses, but no finding in itself


class Value(NamedTuple):
    start: int
    end: int
    category: Category
    proof: Proof = Proof.CERTAIN
    kind: SpanKind = SpanKind.VALUE


_LEAD_CHARACTERS = 48
_WORD = re.compile(r"[^\W\d_]{2}")
_NUMBERED = r"""order|invoice|tracking|ticket|ref(?:erence)?|serial|sku|isbn|imei|ean|version|commit
    |hash|checksum|nonce|timestamp|epoch|bytes|offset|confirmation|transaction|parcel|shipment"""
# "Just in case" and "any time" also come before a real card or phone number.
_EVERYDAY = "part|build|seed|time|size|case|item|model|batch|job|run|trace|request|id|ts"
_REFERENCE = re.compile(
    rf"""(?<![a-z])(?:{_NUMBERED}|(?P<everyday>{_EVERYDAY}))s?
    (?P<number>[\W_]{{1,3}}(?:number|no\.?|nr\.?|num|id|code)|\ ?[\#=]|(?<=ref)\.)?
    (?:\ (?:is|was))?[\s:=\#"'?(-]*$""",
    re.IGNORECASE | re.VERBOSE,
)


def after(before: str, sentence: str) -> tuple[str, int]:
    """Put the end of the sentence before in front, and say where `sentence` then starts."""
    tail = before[-_LEAD_CHARACTERS:]
    return f"{tail}\n{sentence}", len(tail) + 1


def lead(sentence: str, start: int, before: str) -> str:
    """The words that lead up to a value, from the sentence before when its own has none."""
    own = sentence[max(0, start - _LEAD_CHARACTERS) : start]
    return own if len(own.split()) > 1 else f"{before[-_LEAD_CHARACTERS:]} {own}"


def is_reference(words: str, number: str) -> bool:
    """Whether the leading words call the number an order, a version, a timestamp or the like."""
    found = _REFERENCE.search(words)
    return bool(found and (not found["everyday"] or found["number"] or number.isdigit()))


def stands_alone(sentence: str, start: int, end: int) -> bool:
    return not _WORD.search(sentence, 0, start) and not _WORD.search(sentence, end)
