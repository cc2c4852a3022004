"""A text with all that its check depends on, frozen so that the engine's thread can take it."""

from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from app.checking.worker import Steps
from guard.policy import Policy
from guard.report import Report, Turn

if TYPE_CHECKING:
    from guard.engine import Guard

_FIRST_PROGRESS_SECONDS = 0.15
_PROGRESS_SECONDS = 0.5


@dataclass(frozen=True)
class Request:
    text: str
    policy: Policy
    context: tuple[Turn, ...] = ()
    me: str | None = None

    def check(self, guard: "Guard") -> Steps[Report]:
        """Now and then, a long check yields what it has found so far."""
        so_far, parts = Report(), []
        due = monotonic() + _FIRST_PROGRESS_SECONDS
        for part in guard.stream(self.text, self.context, policy=self.policy, me=self.me):
            parts.append(part)
            if part.findings and monotonic() >= due:
                so_far, parts = Report.combine([so_far, *parts]), []
                due = monotonic() + _PROGRESS_SECONDS
                yield so_far
            else:
                yield None
        return Report.combine([so_far, *parts])
