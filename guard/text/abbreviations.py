"""Tell the full stop of an abbreviation from one that ends a sentence."""

import re
import sys
import threading
from functools import cache, lru_cache
from importlib import import_module
from types import SimpleNamespace
from typing import Any

_INITIALS = re.compile(r"(?:[a-z]\.){2,}|[a-hj-w]\.")
# spaCy lists these as abbreviations (of Illinois, Missouri...), but in chat they are plain words.
_PLAIN_WORDS = {"ill.", "miss.", "mass.", "wash.", "ok.", "id.", "la.", "pa.", "a.m.", "p.m."}
_SHORT_FORMS = {"apt.", "approx.", "appt.", "acct.", "dept.", "ext.", "tel.", "sgt.", "fig."}
_LONGEST = 7
_SPACY_INFO = "spacy.cli.info"
_importing = threading.Lock()


@lru_cache(maxsize=4096)
def is_abbreviation(word: str) -> bool:
    """`word` is in lower case, with its full stop."""
    if word in _PLAIN_WORDS or len(word) > _LONGEST or not word[0].isalpha():
        return False
    if word in _SHORT_FORMS or _INITIALS.fullmatch(word):
        return True
    return len(word) > 2 and word in load_abbreviations()


@cache
def load_abbreviations() -> frozenset[str]:
    """spaCy is slow to load, so this waits for the first full stop unless it is called sooner."""
    with _importing:
        special_cases = _import_english().Defaults.tokenizer_exceptions
    return frozenset(word.lower() for word in special_cases if word.endswith("."))


def _import_english() -> Any:
    """Import spaCy without its downloader, whose HTTP library opens a socket as it loads."""
    if "spacy" in sys.modules:
        return import_module("spacy.lang.en").English

    def info(*arguments: Any, **options: Any) -> Any:
        return import_module(_SPACY_INFO).info(*arguments, **options)

    sys.modules[_SPACY_INFO] = SimpleNamespace(info=info)  # type: ignore[assignment]
    try:
        return import_module("spacy.lang.en").English
    finally:
        del sys.modules[_SPACY_INFO]
