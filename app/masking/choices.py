"""The user's say on a text's findings. It is kept by wording, so it survives edits elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from guard.masking.selection import own_spans
from guard.report import Finding, Report, Span


def words_of(text: str, part: Span | Finding) -> str:
    return text[part.start : part.end]


@dataclass(frozen=True)
class Choices:
    ignored: frozenset[str] = frozenset()
    picked: Mapping[str, bool] = field(default_factory=dict)  # words -> whether to hide them
    identifiers_only: bool = False

    def without_ignored(self, text: str, report: Report) -> Report:
        if not self.ignored:
            return report
        kept = (found for found in report.findings if words_of(text, found) not in self.ignored)
        return replace(report, findings=tuple(kept))

    def hidden_in(self, text: str, finding: Finding) -> list[Span]:
        usual, spans = set(own_spans(finding, self.identifiers_only)), own_spans(finding, False)
        return [s for s in spans if self.picked.get(words_of(text, s), s in usual)]
