"""Make a masked copy of a file."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from pathlib import Path

from guard.documents.checking import checked, moved
from guard.documents.files import held_in_memory, open_file, running_text
from guard.documents.formats import plain
from guard.documents.formats.choice import format_of, read_stream
from guard.documents.passage import PartlyReadError, Passage, Role
from guard.engine import Guard
from guard.masking.masker import Masker, Replacement, replace_ranges
from guard.masking.selection import spans_to_hide
from guard.report import Report

_GAP = "\n\u00b6\n"  # no name or value runs across it


@dataclass(frozen=True)
class MaskedCopy:
    text: str
    report: Report
    keeps_format: bool
    left_out: str | None  # what could not be read


def masked_copy(
    guard: Guard, path: Path, *, me: str | None = None, identifiers_only: bool = False
) -> MaskedCopy:
    """Mask the file as one text: a name found on its last line is hidden on its first too."""
    passages: list[Passage] = []
    left_out = None
    with open_file(path) as stream:
        has_bom = stream.read(3) == codecs.BOM_UTF8
        stream.seek(0)
        reader = format_of(path.name, stream)
        try:
            for passage in held_in_memory(read_stream(path.name, stream)):
                passages.append(passage)
        except PartlyReadError as error:
            if not any(passage.text.strip() for passage in passages):
                raise
            left_out = str(error)
        report, masked = _mask(guard, passages, me, identifiers_only)
        keeps_format = reader is plain or hasattr(reader, "rewrite")
        if hasattr(reader, "rewrite"):
            stream.seek(0)
            text = "".join(reader.rewrite(stream, dict(_changes(passages, masked))))
        else:
            text = running_text(
                replace(passage, text="".join(pieces))
                for passage, pieces in zip(passages, masked, strict=True)
                if passage.role is Role.TEXT
            )
    return MaskedCopy("\ufeff" * (has_bom and keeps_format) + text, report, keeps_format, left_out)


def _changes(passages: Sequence[Passage], masked: list[list[str]]) -> Iterator[tuple[int, str]]:
    for passage, pieces in zip(passages, masked, strict=True):
        if "".join(pieces) != passage.text:
            yield from zip((slot for slot, _ in passage.slots), pieces, strict=True)


def _extents(passage: Passage) -> list[tuple[int, int]]:
    lengths = [length for _, length in passage.slots] or [len(passage.text)]
    return list(pairwise(accumulate(lengths, initial=0)))


def _mask(
    guard: Guard, passages: Sequence[Passage], me: str | None, identifiers_only: bool
) -> tuple[Report, list[list[str]]]:
    """Return the report on all passages, and the masked pieces of each."""
    whole = _GAP.join(passage.text for passage in passages)
    starts = list(accumulate((len(p.text) + len(_GAP) for p in passages), initial=0))
    results = checked(guard, zip(starts, passages, strict=False), me)
    report = Report.combine(moved(part, start) for start, _, part in results)
    spans = spans_to_hide(whole, report, identifiers_only=identifiers_only)
    pending = Masker().replacements(whole, spans)[::-1]
    masked = [
        [_masked(whole, at + start, at + end, pending) for start, end in _extents(passage)]
        for at, passage in zip(starts, passages, strict=False)
    ]
    return report, masked


def _masked(whole: str, start: int, end: int, pending: list[Replacement]) -> str:
    return replace_ranges(whole[start:end], _take(start, end, pending))


def _take(start: int, end: int, pending: list[Replacement]) -> Iterator[Replacement]:
    """Pop what falls in a piece. A span that runs on empties the rest of itself in the next."""
    while pending and pending[-1].start < end:
        found = pending.pop()
        yield Replacement(max(found.start - start, 0), min(found.end, end) - start, found.text)
        if found.end > end:
            pending.append(Replacement(end, found.end, ""))
