"""What a rule returns, and the words nearby that all rules heed."""

import re
from enum import Enum, auto
from typing import NamedTuple

from guard.taxonomy import Category


class Proof(Enum):
    CERTAIN = auto()
    UNLESS_PUBLIC = auto()  # flags, unless the model is sure that it is no private contact
    IF_FLAGGED = auto()  # masked in a sentence that discloses, but no finding in itself


class Value(NamedTuple):
    start: int
    end: int
    category: Category
    proof: Proof = Proof.CERTAIN


_LEAD_CHARACTERS = 48
_WORD = re.compile(r"[^\W\d_]{2}")
_REFERENCE = re.compile(
    r"""(?:(?<![a-z])(?:order|invoice|tracking|ticket|ref(?:erence)?|serial|part|sku|isbn|imei|ean
        |build|version|commit|hash|checksum|seed|nonce|timestamp|epoch|time|size|bytes|offset|case
        |confirmation|transaction|parcel|shipment|item|model|batch|job|run|trace|request|id|ts)s?
      |_id)
    (?:[\W_]{1,3}(?:number|no|nr|num|id|code|is|was))*[\s:=\#"'.?(-]*$""",
    re.IGNORECASE | re.VERBOSE,
)


def lead(sentence: str, start: int, before: str) -> str:
    """The words that lead up to a value, from the sentence before when its own has none."""
    own = sentence[max(0, start - _LEAD_CHARACTERS) : start]
    return own if len(own.split()) > 1 else f"{before[-_LEAD_CHARACTERS:]} {own}"


def is_reference(words: str) -> bool:
    """Whether the leading words call the number an order, a version, a timestamp or the like."""
    return bool(_REFERENCE.search(words))


def stands_alone(sentence: str, start: int, end: int) -> bool:
    return not _WORD.search(sentence, 0, start) and not _WORD.search(sentence, end)
