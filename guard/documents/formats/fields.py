"""Column names and keys, which give a bare value its meaning."""

import re

_FIELD_NAME = re.compile(r"[^\W\d][\w.-]{0,60}(?: [\w.#-]{1,20}){0,2}")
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


def label_for(field: str, value: str) -> str:
    """A sentence speaks for itself, but "lupus" or "hunter2" is read with its field's name."""
    is_bare = len(_WORD.findall(value[:200])) <= _LONGEST_BARE_VALUE
    is_bare |= bool(_HOLDS_WORDS.search(field))
    if not is_bare or not is_field_name(field) or _ONLY_BOOKKEEPING.fullmatch(_spaced(field)):
        return ""
    return field.strip()


def _spaced(field: str) -> str:
    return _WORD_BREAK.sub(" ", field.strip()).lower()
