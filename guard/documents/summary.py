"""The words that the terminal and the HTML report use for a scan."""

from collections.abc import Sequence

from guard.documents.scanning import FileResult
from guard.report import Status
from guard.wording import counted


def file_summary(result: FileResult) -> str:
    notes = []
    if result.findings:
        sentences = counted(result.sentences, "sentence")
        notes.append(f"private details in {result.findings:,} of {sentences} ({result.share:.1%})")
    for reason, count in result.unchecked.items():
        line = result.first_unchecked_line[reason]
        notes.append(f"{counted(count, 'part')} not checked ({reason}), from line {line}")
    if result.error:
        notes.append(f"could not be read{' in full' * bool(result.sentences)}: {result.error}")
    return "; ".join(notes) or f"nothing private in {counted(result.sentences, 'sentence')}"


def scan_summary(results: Sequence[FileResult]) -> str:
    counts = {
        "with private details": sum(result.status is Status.FOUND for result in results),
        "clear": sum(result.status is Status.CLEAR for result in results),
        "not fully checked": sum(bool(result.error or result.unchecked) for result in results),
    }
    parts = ", ".join(f"{count:,} {words}" for words, count in counts.items() if count)
    return f"{counted(len(results), 'file')}: {parts}."
