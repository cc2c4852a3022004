"""Column names and keys, which give a bare value its meaning."""

import re
from collections.abc import Sequence

_FIELD_NAME = re.compile(r"[^\W\d][\w.-]{0,60}(?: [\w.#-]{1,20}){0,2}")
_LABEL = re.compile(r"[^\W\d][\w.,'\u2019#& -]{0,100}")
_DECORATION = re.compile(r"^\s*\d+[.)]\s|\([^()]*\)|[/*`\[\]]|:\W*$")  # "2. Phone (home):"
_ADDRESSES_READER = re.compile(r"\byour\b", re.IGNORECASE)
_QUESTION = re.compile(r"\?(?!\w)")  # not a link's query
LONGEST_FIELD = 500  # characters
_WORD_BREAK = re.compile(r"[_-]+|(?<=[a-z])(?=[A-Z])")
_COMMON = re.compile(
    r"\b(?:id|name|date|time|timestamp|e ?mail|phone|address|city|age|text|message|comments?"
    r"|notes?|feedback|description|status|type|user|customer|author|amount|title|body|key|value"
    r"|password|token|card|iban|ssn|salary|diagnosis|gender|birth|dob|country|zip|postcode"
    r"|username|login|pin|secret|passport|account|surname|birthday|mobile|patient|employee|income"
    r"|condition|medication|religion|ethnicity|weight|height|bmi|blood|dose|pay|wage|balance"
    r"|role|url|website)\b"
)
_WORD = re.compile(r"[^\W\d_]\S*")
_LONGEST_BARE_VALUE = 4  # words
_HOLDS_WORDS = re.compile("mnemonic|phrase", re.IGNORECASE)
_ONLY_BOOKKEEPING = re.compile(r"id|date|time|timestamp|(?:created|updated)(?: at)?|amount|total")
_UNIT = r"(?:%|m?s|[kmgt]i?b)"
_MEASURE = re.compile(
    rf"(?:[ *(,-]*+(?:\d{{1,3}}\.\d{{1,4}}(?!\d)|\d++(?= ?{_UNIT}))(?: ?{_UNIT})?[*)]*+)++", re.I
)
_ONLY_A_WRAPPER = re.compile(
    r"[$@#]?(?:id|date|time|date ?time|timestamp|year|month|day|(?:string )?values?|val|data|raw"
    r"|text|string|number|amount|total|iso|formatted|current|previous|old|new)"
)


def is_field_name(text: str) -> bool:
    return bool(_FIELD_NAME.fullmatch(text.strip()))


def is_identifier(text: str) -> bool:
    """A field name of one word. With more, it could be a sentence: "Sam has cancer"."""
    return is_field_name(text) and " " not in text.strip()


def is_common_field_name(text: str) -> bool:
    is_short = len(text.split()) <= 2 or _spaced(text) == "date of birth"
    return is_field_name(text) and is_short and bool(_COMMON.search(_spaced(text)))


def names_a_field(text: str) -> bool:
    """Whether a heading has a word that tables of people use, or asks for something."""
    return bool(_COMMON.search(_spaced(_plain(text)))) or asks_for_a_value(text)


def is_heading(text: str) -> bool:
    """Whether it could stand over a column."""
    return is_field_name(_plain(text)) or is_question(text) or text.strip() == "#"


def asks_for_a_value(text: str) -> bool:
    """Whether it plainly does: a common field name, or a line of a form."""
    plain = _plain(text)
    return is_common_field_name(plain) or is_question(text) or bool(_ADDRESSES_READER.search(plain))


def label_for(field: str, value: str) -> str:
    """A sentence speaks for itself, but "lupus" or "hunter2" is read with its field's name."""
    label = _plain(field)
    is_bare = len(_WORD.findall(value[:200])) <= _LONGEST_BARE_VALUE
    is_bare |= bool(_HOLDS_WORDS.search(label))
    is_telling = _LABEL.fullmatch(label) and not _ONLY_BOOKKEEPING.fullmatch(_spaced(label))
    return label if is_bare and is_telling and not is_question(field) else ""


def is_measurement(field: str, value: str) -> bool:
    """A score, time or size, such as "0.81 s", under a name that says nothing of people."""
    return bool(_MEASURE.fullmatch(value)) and not names_a_field(field)


def telling_key(path: Sequence[str]) -> str:
    """The innermost key that means something: "dob" in {"dob": {"date": ...}}."""
    telling = (key for key in reversed(path) if not _ONLY_A_WRAPPER.fullmatch(_spaced(key)))
    return next(telling, path[-1] if path else "")


def is_question(field: str) -> bool:
    return len(field) <= LONGEST_FIELD and bool(_QUESTION.search(field))


def _plain(field: str) -> str:
    return " ".join(_DECORATION.sub(" ", field[:LONGEST_FIELD]).split())


def _spaced(field: str) -> str:
    return _WORD_BREAK.sub(" ", field.strip()).lower()
