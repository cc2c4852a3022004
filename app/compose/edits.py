"""Keep the last findings in place while the user types and the next check is under way."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import TypeVar

from guard.report import Finding, Report, Span, Unchecked

Ranged = TypeVar("Ranged", Span, Unchecked, Finding)

CARRIED = 300  # moving thousands would hold up each keystroke; the next check brings them back


@dataclass(frozen=True)
class Edit:
    """`start:end` of the old text was replaced, and the text grew by `growth`."""

    start: int
    end: int
    growth: int

    def carry(self, report: Report) -> Report:
        return replace(
            report,
            findings=tuple(filter(None, map(self._carry_finding, self._near(report.findings)))),
            unchecked=self._untouched(self._near(report.unchecked)),
            participants=self._untouched(self._near(report.participants)),
        )

    def _near(self, parts: tuple[Ranged, ...]) -> tuple[Ranged, ...]:
        return parts[: bisect_left(parts, self.end, key=lambda part: part.start) + CARRIED]

    def _untouched(self, parts: tuple[Ranged, ...]) -> tuple[Ranged, ...]:
        return tuple(
            part
            if part.end <= self.start
            else replace(part, start=part.start + self.growth, end=part.end + self.growth)
            for part in parts
            if part.end <= self.start or part.start >= self.end
        )

    def _carry_finding(self, finding: Finding) -> Finding | None:
        if finding.end <= self.start:
            return finding
        spans = self._untouched(finding.spans)
        if finding.start >= self.end:
            start = finding.start + self.growth
        elif spans and finding.start <= self.start and self.end <= finding.end:
            start = finding.start
        else:
            return None
        return replace(finding, start=start, end=finding.end + self.growth, spans=spans)
