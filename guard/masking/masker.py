"""Replace what was found with numbered placeholders, and put the originals back into a reply."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from guard.masking.placeholders import ALTERED_PLACEHOLDER, PLACEHOLDER, placeholder
from guard.masking.selection import spans_to_hide
from guard.report import Report, Span
from guard.taxonomy import SpanKind
from guard.text.folding import fold

Key = tuple[SpanKind, int]

_JOINED_BEFORE = re.compile(r"(?<=[^\W_]_)")
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*+`", re.DOTALL)  # as Markdown marks it
_JOINED_AFTER = re.compile(r"_[^\W_]|[.,:]\d")


@dataclass(frozen=True)
class Replacement:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Restored:
    text: str
    restored: int
    unknown: tuple[str, ...]  # placeholders that this masker never gave out, left as they were


def replace_ranges(text: str, replacements: Iterable[Replacement]) -> str:
    """Apply replacements that are in order and do not overlap."""
    parts, at = [], 0
    for replacement in replacements:
        parts += [text[at : replacement.start], replacement.text]
        at = replacement.end
    return "".join([*parts, text[at:]])


class Masker:
    """Remembers its placeholders, in memory only.

    `numbers` yields the next unused number for a kind. By default each kind counts from 1; the app
    passes a counter that outlives it, so that an old reply never gets someone else's name.
    """

    def __init__(self, numbers: Callable[[SpanKind], int] | None = None) -> None:
        counters = {kind: count(1) for kind in SpanKind}
        self._next_number = numbers or (lambda kind: next(counters[kind]))
        self._originals: dict[Key, str] = {}
        self._in_conversation: dict[str, Key] = {}
        self._typed: set[Key] = set()

    def new_conversation(self) -> None:
        """Give fresh numbers from here on. Earlier placeholders can still be restored."""
        self._in_conversation.clear()

    def mask(self, text: str, report: Report, *, identifiers_only: bool = False) -> str:
        spans = spans_to_hide(text, report, identifiers_only=identifiers_only)
        return replace_ranges(text, self.replacements(text, spans))

    def replacements(self, text: str, spans: Iterable[Span]) -> list[Replacement]:
        """Give each span its placeholder, avoiding any look-alike that `text` already holds."""
        self._typed.update(map(_key, ALTERED_PLACEHOLDER.finditer(text)))
        return [
            Replacement(span.start, span.end, self._name(text[span.start : span.end], span.kind))
            for span in spans
        ]

    def _name(self, original: str, kind: SpanKind) -> str:
        if original not in self._in_conversation:
            key = next(key for key in self._fresh_keys(kind) if key not in self._typed)
            self._in_conversation[original] = key
            self._originals[key] = original
        return placeholder(*self._in_conversation[original])

    def _fresh_keys(self, kind: SpanKind) -> Iterator[Key]:
        while True:
            yield kind, self._next_number(kind)

    def restore(self, reply: str) -> Restored:
        replacements, unknown = [], []
        prose = _CODE.sub(lambda code: " " * len(code[0]), reply)
        for match in ALTERED_PLACEHOLDER.finditer(reply):
            is_variable = match[0].islower() and prose[match.start()] == " " and not match["close"]
            if is_variable or _is_ordinary(match):
                continue
            key = _key(match)
            if key in self._originals:
                replacements.append(Replacement(*_extent(match), self._originals[key]))
            elif key not in self._typed:
                unknown.append(placeholder(*key))
        text = replace_ranges(reply, replacements)
        return Restored(text, len(replacements), tuple(dict.fromkeys(unknown)))


def _key(match: re.Match[str]) -> Key:
    return SpanKind(fold(match["kind"]).lower().replace("\u0131", "i")), int(match["number"])


def _is_ordinary(match: re.Match[str]) -> bool:
    """Tell "value 1", "(place 2)", "TIME 1:30", `x[value1]` and `max_value_1` from the real one."""
    text, bracketed = match.string, match["close"] is not None
    if not bracketed and (
        _JOINED_BEFORE.match(text, match.start("kind")) or _JOINED_AFTER.match(text, match.end())
    ):
        return True
    is_square = bracketed and "[" in match["open"] and (match["joint"] or match["kind"].istitle())
    return "_" not in match["joint"] and not is_square and not match["kind"].isupper()


def _extent(match: re.Match[str]) -> tuple[int, int]:
    """Take the placeholder's own pair of brackets, and leave any that belong to the text."""
    if intact := PLACEHOLDER.search(match.string, *match.span()):
        return intact.span()
    is_call = match["open"] == "(" and match.string[match.start() - 1 : match.start()].isalnum()
    return (
        match.span()
        if match["close"] and not is_call
        else (match.start("kind"), match.end("number"))
    )
