"""Column names and keys, which give a bare value its meaning."""

import re
from dataclasses import replace

from guard.documents.passage import Passage
from guard.report import Turn
from guard.text.transcript.post import THEM

_FIELD_NAME = re.compile(r"[^\W\d][\w.-]{0,60}(?: [\w.#-]{1,20}){0,2}")
_LABEL = re.compile(r"[^\W\d][\w.,'\u2019#& -]{0,100}")
_DECORATION = re.compile(r"^\s*\d+[.)]\s|\([^()]*\)|[/*\[\]]|:\W*$")  # "2. Phone (home):"
_ADDRESSES_READER = re.compile(r"\byour\b", re.IGNORECASE)
_QUESTION = re.compile(r"\?(?!\w)")  # not a link's query
_LONGEST_FIELD = 500  # characters
_WORD_BREAK = re.compile(r"[_-]+|(?<=[a-z])(?=[A-Z])")
_COMMON = re.compile(
    r"\b(?:id|name|date|time|timestamp|e ?mail|phone|address|city|age|text|message|comments?"
    r"|notes?|feedback|description|status|type|user|customer|author|amount|title|body|key|value"
    r"|password|token|card|iban|ssn|salary|diagnosis|gender|birth|dob|country|zip|postcode)\b"
)
_WORD = re.compile(r"[^\W\d_]\S*")
_LONGEST_BARE_VALUE = 4  # words
_HOLDS_WORDS = re.compile("mnemonic|phrase", re.IGNORECASE)
_ONLY_BOOKKEEPING = re.compile(r"(?:id|date|time|timestamp|(?:created|updated)(?: at)?)")


def is_field_name(text: str) -> bool:
    return bool(_FIELD_NAME.fullmatch(text.strip()))


def is_identifier(text: str) -> bool:
    """A field name of one word. With more, it could be a sentence: "Sam has cancer"."""
    return is_field_name(text) and " " not in text.strip()


def is_common_field_name(text: str) -> bool:
    is_short = len(text.split()) <= 2 or _spaced(text) == "date of birth"
    return is_field_name(text) and is_short and bool(_COMMON.search(_spaced(text)))


def is_heading(text: str) -> bool:
    """Whether it could stand over a column."""
    return is_field_name(_plain(text)) or _is_question(text)


def asks_for_a_value(text: str) -> bool:
    """Whether it plainly does: a common field name, or a line of a form."""
    plain = _plain(text)
    return (
        is_common_field_name(plain) or _is_question(text) or bool(_ADDRESSES_READER.search(plain))
    )


def under(field: str, value: Passage) -> Passage:
    """A sentence speaks for itself, but "lupus" or "hunter2" is read with its field's name."""
    if _is_question(field):
        return replace(value, context=(Turn(THEM, field),))
    label = _plain(field)
    is_bare = len(_WORD.findall(value.text[:200])) <= _LONGEST_BARE_VALUE
    is_bare |= bool(_HOLDS_WORDS.search(label))
    if is_bare and _LABEL.fullmatch(label) and not _ONLY_BOOKKEEPING.fullmatch(_spaced(label)):
        return replace(value, label=label)
    return value


def _is_question(field: str) -> bool:
    return len(field) <= _LONGEST_FIELD and bool(_QUESTION.search(field))


def _plain(field: str) -> str:
    return " ".join(_DECORATION.sub(" ", field[:_LONGEST_FIELD]).split())


def _spaced(field: str) -> str:
    return _WORD_BREAK.sub(" ", field.strip()).lower()
