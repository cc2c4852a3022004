"""Tell text in a script that the model cannot read from English that only quotes a word of it."""

import re

_OTHER_LETTER = re.compile(r"[^\W\d_a-zA-Z\u00c0-\u02ff\u1e00-\u1eff]")
_LETTER = re.compile(r"[^\W\d_]")
_FEWEST_IN_A_WORD, _FEWEST_AMONG_WORDS, _MOST_QUOTED = 3, 4, 15
_QUOTED_SHARE = 1 / 3


def in_another_script(folded: str) -> bool:
    other = 0 if folded.isascii() else len(_OTHER_LETTER.findall(folded))
    if other < (_FEWEST_AMONG_WORDS if " " in folded else _FEWEST_IN_A_WORD):
        return False
    return other > _MOST_QUOTED or other >= _QUOTED_SHARE * len(_LETTER.findall(folded))
