"""Split folded text into sentences. No rule looks at case, so capitals never move a boundary."""

import re
from collections.abc import Iterator

from guard.text.abbreviations import is_abbreviation
from guard.text.folding import Range

# Longer runs are cut at a space, so that a check can be stopped between sentences.
LONGEST_SENTENCE = 4000
WRAP_WIDTHS = range(50, 101)
PRIVATE_KEY_BLOCK = (
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
    r"(?:(?:(?!-----)[\s\S]){0,20000}+-----END [A-Z0-9 ]{1,50}-----"
    r"|(?:(?:[\s>\"'+]|\\[nr]){1,40}+[\w+/=]{16,}+)*+)"  # cut short, perhaps quoted or escaped
)

_EMOJI = "\U0001f000-\U0001faff\u2600-\u27bf"
_BREAK_IN_CARD = r"(?<=\w{4}[ -]\d{4})\n(?=\d{4}(?:[ -]\d{4}\b|\.?(?:\n|$)))"
_LINE = re.compile(rf"(?:{PRIVATE_KEY_BLOCK}|[^\n-]++|-|{_BREAK_IN_CARD})++", re.IGNORECASE)
_TRIMMED = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_ENDING = re.compile(
    rf"""(?=[.!?\u3002\u0964{_EMOJI}])
    (?: (?<![.!?])(?P<stop>[.!?]++)["')\]*]*+(?:[ ]?[{_EMOJI}]|[ ][:;]-?[()]++)*+(?=\s)
      | [\u3002\u0964]
      | (?<![{_EMOJI}])(?P<emoji>[{_EMOJI}]++)(?=\s+\w) )""",
    re.VERBOSE,
)
_NEW_ITEM = re.compile(
    r"[\s>]*+(?:[-*+#|\u2022]|\(?\w{1,2}[.)]\s|[\w-]+:\s|[\w.]+\s?=|\[?\d+[-:/]\d)"
)
_CLOSED = re.compile(r"""[.!?:;{}]["')\]]*$""")
_HAS_STOP = re.compile(r"""\w["')]*[.!?]["')]*(?:\s|$)""")
_DANGLING = re.compile(r"\b(?:an?|the|my|our|your|their|and|or|of|with|from)$", re.IGNORECASE)
_NEXT_WORD = re.compile(r"[\s>]*(\S*)")
_LIST_NUMBER = re.compile(r"[\s>]*\(?(?:\d{1,3}|[a-zA-Z])")


def split_sentences(text: str, start: int = 0, end: int | None = None) -> Iterator[Range]:
    """Yield trimmed ranges that together hold every non-space character of `text[start:end]`."""
    for line_start, line_end in _unwrapped_lines(text, start, len(text) if end is None else end):
        at = line_start
        for boundary in _boundaries(text, line_start, line_end):
            yield from _bounded(text, at, boundary)
            at = boundary
        yield from _bounded(text, at, line_end)


def _unwrapped_lines(text: str, start: int, end: int) -> Iterator[Range]:
    """Yield lines, joining those that a mail program broke in mid-sentence."""
    full: list[Range] = []
    for match in _LINE.finditer(text, start, end):
        line = match[0].rstrip()
        following = text[match.end() + 1 : min(end, match.end() + 1 + WRAP_WIDTHS.stop)]
        if _may_continue(line, following.partition("\n")[0]):
            full.append(match.span())
        elif full and (_HAS_STOP.search(line) or _dangles(text, full[-1])):
            yield full[0][0], match.end()
            full = []
        else:
            # Long lines that never reach a full stop are chat messages, not wrapped prose.
            yield from full
            yield match.span()
            full = []
    yield from full


def _dangles(text: str, line: Range) -> bool:
    return bool(_DANGLING.search(text[line[0] : line[1]].rstrip()))


def _may_continue(line: str, following: str) -> bool:
    if not 30 <= len(line) < WRAP_WIDTHS.stop or _CLOSED.search(line):
        return False
    word = _NEXT_WORD.match(following)
    if not word or not word[1] or _NEW_ITEM.match(following) or "=" in line:
        return False
    needed = len(line) + 1 + len(word[1])
    return needed > max(WRAP_WIDTHS.start, len(following) - 8) or bool(_DANGLING.search(line))


def _boundaries(text: str, start: int, end: int) -> Iterator[int]:
    for ending in _ENDING.finditer(text, start, end):
        before = text[max(start, ending.start() - 60) : ending.start()]
        after = text[ending.end() : min(end, ending.end() + 60)]
        if after.strip() and _ends_sentence(ending, before, after):
            start = ending.end()
            yield start


def _ends_sentence(ending: re.Match[str], before: str, after: str) -> bool:
    if ending["emoji"] or (ending["stop"] or "").endswith(".."):
        # These also stand in mid-sentence, so each side must be long enough to stand alone.
        return len(before.split()) >= 2 and len(after.split()) >= 3
    if ending[0] != "." or not before.strip():
        return True
    if _LIST_NUMBER.fullmatch(before) and ending.start() - len(before) == ending.pos:
        return False
    return not is_abbreviation(before.split()[-1].lstrip("(\"'").lower() + ".")


def _bounded(text: str, start: int, end: int) -> Iterator[Range]:
    while start < end:
        stop = end
        if end - start > LONGEST_SENTENCE and not text.count("\n-----", start, start + 20100):
            stop = _cut(text, start + LONGEST_SENTENCE // 2, start + LONGEST_SENTENCE)
        if trimmed := _TRIMMED.search(text, start, stop):
            yield trimmed.span()
        start = stop


def _cut(text: str, earliest: int, latest: int) -> int:
    """Prefer a place that no card or phone number can straddle."""
    for gap in (r"(?<=[^\W\d]) (?=[^\W\d])", r"(?<!\d)[\s,;]", r"[\s,;]"):
        if found := re.compile(gap).search(text, earliest, latest):
            return found.end()
    return latest
