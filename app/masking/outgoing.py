"""Mask a text and check the result again, before it goes anywhere."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from app.checking.request import Request
from app.checking.standing import unchecked_reasons
from app.checking.worker import Steps
from app.masking.choices import Choices
from app.masking.names import Names
from guard.masking.masker import replace_ranges
from guard.report import Finding, Report
from guard.wording import counted

if TYPE_CHECKING:
    from guard.engine import Guard


@dataclass(frozen=True)
class Outgoing:
    text: str
    report: Report  # on `text`
    masked: int = 0
    revealing: tuple[Finding, ...] = ()  # those of its findings that the user did not accept

    @property
    def summary(self) -> str:
        return f"{counted(self.masked, 'detail')} masked" if self.masked else "nothing masked"

    @property
    def doubts(self) -> str:
        """Counts only, so that the popup can show it."""
        doubts = []
        if count := len(self.revealing):
            verb = "reveals" if count == 1 else "reveal"
            doubts.append(f"{counted(count, 'sentence')} still {verb} something.")
        if self.report.unchecked:
            doubts.append(f"Some text was not checked ({unchecked_reasons(self.report)}).")
        return " ".join(doubts)


def mask(request: Request, choices: Choices, names: Names, guard: "Guard") -> Steps[Outgoing]:
    text = request.text
    report = choices.without_ignored(text, (yield from request.check(guard)))
    spans = [span for finding in report.findings for span in choices.hidden_in(text, finding)]
    people = [p for p in report.participants if choices.picked.get(text[p.start : p.end], True)]
    said = "\n".join(turn.text for turn in request.context)
    replacements = names.replacements(text, [*spans, *people], said)
    masked = replace_ranges(text, replacements)
    after = yield from replace(request, text=masked).check(guard)
    left = choices.without_ignored(masked, after).findings
    revealing = tuple(finding for finding in left if choices.hidden_in(masked, finding))
    return Outgoing(masked, after, len(replacements), revealing)
