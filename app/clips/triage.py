"""People copy all day, so a private clip interrupts them only when that is likely to help."""

import re
from collections import Counter

from app.platform import Clip
from guard.masking.masker import Replacement, replace_ranges
from guard.report import Report
from guard.settings import ClipAction
from guard.taxonomy import IDENTIFYING, Category, Severity

_LONGEST_ADDRESS = 160
_ADDRESS_CATEGORIES = {Category.CONTACT, Category.LOCATION, Category.IDENTITY}
_SAMPLED_CHARACTERS = 4000
_WORD = re.compile(r"[^\W\d_]+")
_CODE_LINE = re.compile(
    r"""[;{}\[]$ | ^[{}\]] | ^```  | ^\[[{"] | ^</?\w+[ >] | ^\$\s | \s--?[a-zA-Z][\w-]*[ =]
    | ^(?:(?:export|set|const|let|var)\s)?[\w.$-]+(?:\[.{1,40}\])?\s?:?=\s?\S
    | ^["'][\w .-]+["']:\s | ^[a-z]+(?:[_.][a-z]+)+:\s | ^[\w.]+\(.*\)$
    | ^(?:def|class|import|SELECT|INSERT|UPDATE)\s""",
    re.VERBOSE,
)
_SEPARATORS = (r"\t", r"\|", ";", r",(?! |\d{3}\b)")


def text_with_links(clip: Clip) -> str:
    return "\n\n".join((clip.text, *clip.links))


def response(text: str, report: Report, wanted: ClipAction) -> ClipAction:
    if wanted is ClipAction.ICON or all(f.severity is Severity.LOW for f in report.findings):
        return ClipAction.ICON
    if wanted is ClipAction.POPUP:
        return ClipAction.ICON if is_lone_value(text, report) else ClipAction.POPUP
    # A placeholder would break these silently, and they are usually copied to be used.
    needs_a_say = is_lone_value(text, report) or is_code_or_table(text)
    return ClipAction.POPUP if needs_a_say else ClipAction.MASK


def is_lone_value(text: str, report: Report) -> bool:
    """An address, a number or a code, with nothing said about it."""
    if len(text) > _SAMPLED_CHARACTERS:
        return False
    spans = [span for finding in report.findings for span in finding.spans]
    rest = _WORD.findall(replace_ranges(text, (Replacement(s.start, s.end, " ") for s in spans)))
    if not _WORD.search(text):
        return len(report.findings) == 1
    if not spans or any(span.kind not in IDENTIFYING for span in spans):
        return False
    if len(spans) == 1 and not rest:
        return True
    return (
        len(text) <= _LONGEST_ADDRESS
        and all(_ADDRESS_CATEGORIES.issuperset(f.categories) for f in report.findings)
        and not any(word.islower() or word == "I" for word in rest)
    )


def is_code_or_table(text: str) -> bool:
    lines = [line.strip(" \r") for line in text[:_SAMPLED_CHARACTERS].split("\n") if line.strip()]
    if 3 * sum(bool(_CODE_LINE.search(line)) for line in lines) >= len(lines):
        return True
    for separator in _SEPARATORS:
        cells = Counter(len(re.findall(separator, line)) for line in lines)
        count, rows = cells.most_common(1)[0]
        if count and 2 * rows > len(lines) and (rows > 1 or count > 1 or separator == r"\t"):
            return True
    return False
