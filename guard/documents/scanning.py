"""Scan files. Results come as they are found, so memory does not grow with a file."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from guard.documents.checking import checked, moved
from guard.documents.chunks import count_lines
from guard.documents.files import open_file
from guard.documents.formats.choice import read_stream
from guard.documents.passage import Passage, Role
from guard.engine import Guard
from guard.errors import InputError
from guard.report import Finding, Reason, Report, Status
from guard.taxonomy import Category


@dataclass(frozen=True)
class Hit:
    """A finding, with its sentence and where it stands."""

    finding: Finding
    sentence: str
    line: int
    place: str

    @property
    def where(self) -> str:
        return f"{self.place}, line {self.line}" if self.place else f"line {self.line}"

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Cut the sentence up, saying of each piece whether it is a telling span."""
        at, start = 0, self.finding.start
        for span in self.finding.spans:
            yield self.sentence[at : span.start - start], False
            yield self.sentence[span.start - start : (at := span.end - start)], True
        yield self.sentence[at:], not self.finding.spans

    def to_json(self) -> dict[str, Any]:
        where = {"line": self.line, "place": self.place}
        return {**where, "text": self.sentence, **self.finding.to_json()}


@dataclass(eq=False)
class FileResult:
    """The totals of one file, complete once `scan` yields it with no hit."""

    path: Path
    sentences: int = 0
    findings: int = 0
    categories: Counter[Category] = field(default_factory=Counter)
    unchecked: Counter[Reason] = field(default_factory=Counter)
    first_unchecked_line: dict[Reason, int] = field(default_factory=dict)
    error: str | None = None

    @property
    def status(self) -> Status:
        if self.findings:
            return Status.FOUND
        return Status.UNCHECKED if self.unchecked or self.error else Status.CLEAR

    @property
    def share(self) -> float:
        return self.findings / self.sentences if self.sentences else 0.0

    def totals(self) -> dict[str, Any]:
        unchecked = [
            {"reason": reason, "count": count, "line": self.first_unchecked_line[reason]}
            for reason, count in self.unchecked.items()
        ]
        return {
            "status": self.status,
            "sentences": self.sentences,
            "share": round(self.share, 4),
            "unchecked": unchecked,
            **({"error": self.error} if self.error else {}),
        }


class _Position(NamedTuple):
    result: FileResult
    bytes_read: int  # since the last passage


def scan(
    guard: Guard,
    files: Iterable[Path],
    *,
    me: str | None = None,
    advance: Callable[[int], object] = lambda _: None,
) -> Iterator[tuple[FileResult, Hit | None]]:
    """Yield each file's hits, then the file with None. `advance` is told of the bytes done."""
    for (result, bytes_read), passage, report in checked(guard, _passages(files), me):
        advance(bytes_read)
        if passage is None:
            yield result, None
        else:
            yield from ((result, hit) for hit in _tally(result, passage, report))


def size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _passages(files: Iterable[Path]) -> Iterator[tuple[_Position, Passage | None]]:
    for path in files:
        result, done = FileResult(path), 0
        try:
            with open_file(path) as stream:
                for passage in read_stream(path.name, stream):
                    if passage.role is not Role.ECHO:
                        # A PDF or a zip is not read from front to back.
                        step = max(0, min(stream.tell() - done, 2 * len(passage.text)))
                        done += step
                        yield _Position(result, step), passage
        except InputError as error:
            result.error = str(error)
        yield _Position(result, size_of(path) - done), None


def _tally(result: FileResult, passage: Passage, report: Report) -> Iterator[Hit]:
    # A header or a link is no sentence, unless it discloses.
    result.sentences += max(report.sentences, len(report.findings))
    result.findings += len(report.findings)
    for part in report.unchecked:
        result.unchecked[part.reason] += 1
        if part.reason not in result.first_unchecked_line:
            line = _line_in_file(passage, part.start, count_lines(passage.text, 0, part.start))
            result.first_unchecked_line[part.reason] = line
    at = lines = 0
    for finding, placed in zip(
        report.findings, moved(report, passage.offset).findings, strict=True
    ):
        result.categories[finding.categories[0]] += 1
        lines += count_lines(passage.text, at, finding.start)
        at = finding.start
        sentence = passage.text[finding.start : finding.end]
        yield Hit(placed, sentence, _line_in_file(passage, at, lines), passage.place)


def _line_in_file(passage: Passage, at: int, lines_before: int) -> int:
    known = passage.source_lines
    return known.at(passage.offset + at) if known else passage.line + lines_before
