"""Is this a name? A likely one shapes the turns, but only a listed one is kept from the model."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from guard.report import ME
from guard.text.transcript.words import (
    GIVEN_NAMES,
    NEVER_IN_A_NAME,
    RELATIONS,
    ROLE_WORDS,
    SURNAMES,
    TITLES,
)

ADDRESS = r"[\w.%+'-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,8}+"

ROLES = (ME, "you", "them", "him", "her", "user", "assistant", "customer", "agent")

_LISTED = GIVEN_NAMES | SURNAMES | RELATIONS | TITLES
_LONGEST_NAME = 64
_MOST_WORDS = 4
_CONTACT = re.compile(rf"\+?\(?\d[\d ().-]{{6,22}}\d|{ADDRESS}|\[(?:person|value)_\d+\]")
_HANDLE = re.compile(r"[^\W\d_]+[\d_][\w.]*")  # "jdoe42" is no phrase
_NOT_IN_A_NAME = re.compile(r"""[!?;:=<>{}\[\]"`$%*#\\/]|^-|^\d++(?!\w{4})|\w\(|\w{4}\.$""")
_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*")
_ORDINARY_ENDING = re.compile(r"..(?:ed|ing|tion|itis|osis|oma|emia|ism|ic|ive|ual|ness|'s)$|\d")
_SPOKEN = re.compile(
    r"\b(?:i(?![/.])|im|me|my|we|our|you|your|u|he|she|his|her|they|hi|hey|hello|yo|bye|thanks"
    r"|please|sorry|yes|yeah|yep|nope|ok|okay|sure|lol|haha)\b|n't\b",
    re.IGNORECASE,
)
_MESSAGES_PER_SPOKEN = 10


def _words(label: str) -> list[str]:
    return _WORD.findall(label.casefold())


def is_contact(label: str) -> bool:
    """A phone number or an address in place of a name, or the placeholder for either."""
    return bool(_CONTACT.fullmatch(label.casefold()))


@lru_cache(maxsize=256)
def could_be_name(label: str) -> bool:
    if len(label) > _LONGEST_NAME:
        return False
    words = _words(label)
    return is_contact(label) or (
        0 < len(words) <= _MOST_WORDS
        and not _NOT_IN_A_NAME.search(label)
        and NEVER_IN_A_NAME.isdisjoint(words)
    )


@lru_cache(maxsize=256)
def is_surely_name(label: str) -> bool:
    """Whether the words alone show it, with no help from where they stand."""
    if not could_be_name(label) or is_contact(label):
        return is_contact(label)
    first, *rest = _words(label)
    if first in RELATIONS:
        return not rest
    return (
        (first in GIVEN_NAMES or first in TITLES)
        and len(rest) <= 1 + (first in TITLES)
        and not any(_ORDINARY_ENDING.search(word) for word in rest if word not in GIVEN_NAMES)
    )


def needs_reading(label: str) -> bool:
    """Whether a label that passes for a name has a word that could tell something after all."""
    if is_contact(label) or label.casefold() in ROLES or _HANDLE.fullmatch(label):
        return False
    return any(len(word) > 1 and word.isascii() and word not in _LISTED for word in _words(label))


def is_part_of(label: str, full_names: frozenset[str]) -> bool:
    words = set(_words(label)) - TITLES
    return bool(words) and any(words <= set(_words(name)) for name in full_names)


def speaker_called(label: str) -> str:
    return ME if label.casefold() in (ME, "you") else label


def identifies(label: str) -> bool:
    """Whether masking should hide this label as a person's name. The rules find the contacts."""
    is_role = label.casefold() in ROLES or ROLE_WORDS.issuperset(_words(label))
    is_initial = len(label) == 1 and label.isascii()  # "Q:" and "A:"
    return not (is_role or is_initial or is_contact(label))


def are_people(labels: Iterable[str], bodies: Sequence[str]) -> bool:
    """Agendas and lists have labels too. Half must be known speakers, or the text be speech."""
    distinct = {label.casefold() for label in labels}
    known = sum(is_surely_name(label) or not identifies(label) for label in distinct)
    spoken = sum(bool(_SPOKEN.search(body)) for body in bodies)
    return 2 * known >= len(distinct) or _MESSAGES_PER_SPOKEN * spoken >= len(bodies)
