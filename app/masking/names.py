"""Placeholders: one pool of numbers for the app, and stable names within each conversation."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from guard.masking.masker import Masker, Replacement, Restored
from guard.masking.placeholders import PLACEHOLDER
from guard.masking.selection import with_repeats
from guard.report import Span
from guard.settings import PlaceholderNumbers
from guard.taxonomy import SpanKind


class Originals:
    """All that was masked since the app started. Both the UI and the engine's thread use it."""

    def __init__(self) -> None:
        self._numbers = PlaceholderNumbers()
        self._masker = Masker(self._numbers)
        self._lock = threading.Lock()

    def fresh_placeholders(self, text: str, spans: Sequence[Span]) -> list[Replacement]:
        with self._lock:
            self._masker.new_conversation()
            return self._masker.replacements(text, spans)

    def restore(self, reply: str) -> Restored:
        with self._lock:
            return self._masker.restore(reply)

    def forget(self) -> None:
        self._masker = Masker(self._numbers)


class Names:
    """One conversation's placeholders. They stay the same though clips are masked in between."""

    def __init__(self, originals: Originals) -> None:
        self._originals = originals
        self._given: dict[str, tuple[str, SpanKind]] = {}

    def replacements(self, text: str, spans: Sequence[Span], said: str = "") -> list[Replacement]:
        """Hide `spans`, their repeats, and whatever already has a placeholder here or in `said`."""
        spans = self._with_repeats(text, spans, said)
        new = [span for span in spans if text[span.start : span.end] not in self._given]
        for span, given in zip(new, self._originals.fresh_placeholders(text, new), strict=True):
            self._given[text[span.start : span.end]] = given.text, span.kind
        return [Replacement(s.start, s.end, self._given[text[s.start : s.end]][0]) for s in spans]

    def note_typed(self, text: str) -> None:
        """Look-alikes in a text that leaves unmasked must never be given out as placeholders."""
        self._originals.fresh_placeholders(text, [])

    def _with_repeats(self, text: str, spans: Sequence[Span], said: str) -> list[Span]:
        # The values masked earlier go after the text, as if they had been found there.
        standing = {match[0] for match in PLACEHOLDER.finditer(f"{text}\n{said}")}
        earlier, values, at = [], [], len(text)
        for value, (placeholder, kind) in self._given.copy().items():
            if placeholder in standing:
                earlier.append(Span(at + 1, at := at + 1 + len(value), kind))
                values.append(value)
        found = with_repeats("\0".join([text, *values]), [*spans, *earlier])
        return [replace(s, end=min(s.end, len(text))) for s in found if s.start < len(text)]
