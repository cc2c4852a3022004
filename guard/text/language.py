"""Tell clearly foreign prose, which the model cannot read, from English, slang, names and code."""

import re
from collections.abc import Callable

import pycld2

from guard.text.folding import fold

_WORD = re.compile(r"(?<![^\s(\"'\u00bf\u00a1])[^\W\d_]++(?:'[^\W\d_]++)?(?![^\s,.;:!?)\"])")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-Z\u00c0-\u02ff\u1e00-\u1eff]")
_LETTER = re.compile(r"[^\W\d_]")
_NOT_TEXT = re.compile(
    "[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff\U00010000-\U0010ffff]"
)
_CODE = re.compile(r"[={}<>_\\|]|\w\(|--\w")
# Words of English that other languages rarely share.
_ENGLISH = frozenset(
    [
        "the",
        "and",
        "you",
        "your",
        "with",
        "that",
        "this",
        "have",
        "has",
        "had",
        "are",
        "were",
        "it's",
        "i'm",
        "i've",
        "don't",
        "can't",
        "my",
        "our",
        "they",
        "she",
        "his",
        "not",
        "but",
        "what",
        "when",
        "from",
        "will",
        "would",
        "just",
        "got",
        "of",
        "it",
        "u",
        "ur",
    ]
)
# Too rare for their guesses to be right more often than slang, names and jargon set them off.
_UNLIKELY = frozenset(
    [
        "un",
        "en",
        "sco",
        "ia",
        "ie",
        "la",
        "vo",
        "eo",
        "gv",
        "gd",
        "co",
        "oc",
        "br",
        "fy",
        "lb",
        "rm",
        "wo",
        "na",
        "to",
        "sm",
        "mi",
        "fj",
        "bi",
        "ik",
        "kl",
        "ay",
        "qu",
        "gn",
        "aa",
        "om",
        "so",
        "st",
        "tn",
        "ts",
        "ve",
        "ss",
        "nr",
        "rw",
        "rn",
        "lg",
        "ln",
        "sg",
        "sn",
        "xh",
        "ny",
        "mg",
        "kha",
        "haw",
        "hmn",
        "crs",
        "mfe",
        "war",
        "tlh",
        "zzp",
        "su",
        "jw",
        "ht",
    ]
)
_SURE_SCORE = 540
_FEWEST_OTHER_LETTERS = 4


def is_foreign(sentence: str, is_known: Callable[[str], bool]) -> bool:
    """`is_known` says whether a lower-case word is in the model's own vocabulary."""
    folded = fold(sentence).lower()
    other = 0 if folded.isascii() else len(_OTHER_SCRIPT.findall(folded))
    words = _WORD.findall(folded)
    english = sum(word in _ENGLISH for word in words)
    if other >= _FEWEST_OTHER_LETTERS or (other >= 3 and not folded.count(" ")):
        # A name or a word in another script does not make an English sentence foreign.
        return other >= 16 or other * 3 >= len(_LETTER.findall(folded)) * (1 + bool(english))
    if len(words) < 2 or len("".join(words)) < 12 or _CODE.search(folded):
        return False
    unknown = sum(not is_known(word) for word in words)
    if english * 5 > len(words) or (unknown * 6 < len(words) and english):
        return False
    if len(words) == 2 and (unknown < 2 or sentence.istitle()):
        return False
    plain = _NOT_TEXT.sub(" ", sentence).lower()
    _, _, guesses = pycld2.detect(plain, isPlainText=True, bestEffort=True)
    _, code, share, score = guesses[0]
    if code in _UNLIKELY or share < 60 or (len(words) <= 5 and sentence.istitle()):
        return False
    return bool(score >= _SURE_SCORE * (1 if unknown else 1.6) or (len(words) >= 8 and unknown > 2))
