"""Tell the full stop of an abbreviation from one that ends a sentence."""

import re

from guard.text.special_cases import english_special_cases

_INITIALS = re.compile(r"(?:[a-z]\.){2,}|[a-hj-w]\.")
# spaCy lists these as abbreviations (of Illinois, Missouri...), but in chat they are plain words.
_PLAIN_WORDS = {"ill.", "miss.", "mass.", "wash.", "ok.", "id.", "la.", "pa.", "a.m.", "p.m."}
_SHORT_FORMS = {"apt.", "approx.", "appt.", "acct.", "dept.", "ext.", "tel.", "sgt.", "fig."}
_LONGEST = 7
_LISTED = _SHORT_FORMS | {
    word.lower() for word in english_special_cases() if word.endswith(".") and len(word) > 2
}


def is_abbreviation(word: str) -> bool:
    """`word` is in lower case, with its full stop."""
    if word in _PLAIN_WORDS or len(word) > _LONGEST or not word[0].isalpha():
        return False
    return word in _LISTED or bool(_INITIALS.fullmatch(word))
