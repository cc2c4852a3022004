"""Tell clearly foreign prose, which the model cannot read, from English, slang, names and code."""

import re
from collections.abc import Callable

import pycld2

_WORD = re.compile(r"(?<![^\s(\"'\u00bf\u00a1])[^\W\d_]++(?:'[^\W\d_]++)?(?![^\s,.;:!?)\"])")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-Z\u00c0-\u02ff\u1e00-\u1eff]")
_LETTER = re.compile(r"[^\W\d_]")
_NOT_TEXT = re.compile(
    "[\0-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff\U00010000-\U0010ffff]"
)
_CODE = re.compile(r"[={}<>_\\|]|\w\(|--\w")
# Words of English that other languages rarely share.
_ENGLISH = frozenset(
    """the and you your with that this have has had are were it's my our
    they she his not but what when from will would just got of it u ur""".split()
)
# Small words of languages that share so much with English that the detector can take them for it.
_FOREIGN = frozenset(
    "je j'ai c'est suis est mon mes une un du des le les la et en de pas avec pour dans depuis "
    "el los las del que por una mi estoy tengo tiene esta muy para con y "
    "il di che sono ho mio mia della meu minha nao uma estou "
    "ich mein meine und ist nicht der das ein eine habe ik een het niet mijn "
    "heb heeft zijn wir sind jag jeg har ar inte ikke och jestem nie mam sie "
    "hai hoon aur mujhe mera meri nahi kya bahut".split()
)
_CONTRACTIONS = ("n't", "'ll", "'ve", "'re", "i'm", "i'd")
_NAME_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "du", "e", "la", "van", "von", "y"}
# Too rare for their guesses to be right more often than slang, names and jargon set them off.
_UNLIKELY = frozenset(
    """un en sco ia ie la vo eo gv gd co oc br fy lb rm wo na to sm mi fj bi ik kl ay qu gn aa
    om so st tn ts ve ss nr rw rn lg ln sg sn xh ny mg kha haw hmn crs mfe war tlh zzp su jw
    ht""".split()
)
_FEWEST_OTHER_LETTERS = 4
_FEWEST_LETTERS = 12
_MOSTLY_ENGLISH = 0.5
# The detector's score that a guess needs, by the number of words: short text misleads it.
_SCORE_FOR_WORDS = {2: 900, 3: 480, 4: 380, 5: 250}


def is_foreign(sentence: str, folded: str, is_common: Callable[[str], bool]) -> bool:
    """`folded` is the folded sentence; `is_common` says whether a word is frequent in English."""
    folded = folded.lower()
    other = 0 if folded.isascii() else len(_OTHER_SCRIPT.findall(folded))
    words = _WORD.findall(folded)
    english = sum(word in _ENGLISH or word.endswith(_CONTRACTIONS) for word in words)
    if other >= _FEWEST_OTHER_LETTERS or (other >= 3 and " " not in folded):
        # A name or a word in another script does not make an English sentence foreign.
        return other >= 16 or other * 3 >= len(_LETTER.findall(folded)) * (1 + bool(english))
    if len(words) < 2 or english * 5 > len(words) or _looks_like_a_name(sentence):
        return False
    if (
        not english
        and len(words) > 2
        and len(_FOREIGN.intersection(words)) >= max(2, len(words) / 5)
    ):
        return True
    if len("".join(words)) < _FEWEST_LETTERS:
        return False
    longer = [word for word in words if len(word) > 2]
    if sum(map(is_common, longer)) > _MOSTLY_ENGLISH * len(longer):
        return False
    if len(_CODE.findall(folded)) * 4 > len(words) or len(words) * 2 <= len(folded.split()):
        return False
    plain = _NOT_TEXT.sub(" ", sentence).lower()
    _, code, _, score = pycld2.detect(plain, isPlainText=True, bestEffort=True)[2][0]
    if code in _UNLIKELY:
        return len(words) >= 7 and not english and code not in ("en", "un", "sco")
    return bool(score >= _SCORE_FOR_WORDS.get(len(words), 0))


def _looks_like_a_name(sentence: str) -> bool:
    words = sentence.split()
    return len(words) <= 6 and all(word.istitle() or word in _NAME_PARTICLES for word in words)
