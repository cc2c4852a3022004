"""What can be done about a finding. Each fix is one undo step."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial

from app.checking.worker import LONG_TEXT, Lane, one_step
from app.compose.draft import Draft
from app.look.notice import Notice, Offer
from app.look.widgets import quoted
from app.masking.choices import words_of
from app.preferences import Preferences
from guard.masking.masker import Replacement
from guard.masking.selection import own_spans
from guard.masking.soften import soften
from guard.report import Finding, Source, Span
from guard.settings import TermLists


class Fix(Enum):
    MASK = "&Mask", "Replace the ticked words with placeholders"
    SOFTEN = "&Soften", "Say it more vaguely"
    REMOVE = "&Remove", "Delete the sentence"
    IGNORE = "&Ignore", "Leave the sentence as it is"
    ALLOW = "&Always allow", "Never flag the ticked words again"

    def __init__(self, menu_text: str, meaning: str) -> None:
        self.menu_text, self.meaning = menu_text, meaning
        self.words = menu_text.replace("&", "")


class Fixes:
    def __init__(self, draft: Draft, lane: Lane, preferences: Preferences, notice: Notice) -> None:
        self._draft, self._lane, self._preferences, self._notice = draft, lane, preferences, notice
        lane.finished.connect(self._edit)
        lane.failed.connect(lambda reason: notice.warn(f"Nothing was masked: {reason}."))
        draft.editor.edited.connect(lane.cancel)

    def offered(self, finding: Finding) -> dict[Fix, bool]:
        """The fixes that suit a finding, each with whether it can be used right now."""
        ticked = bool(self._draft.choices.hidden_in(self._draft.text, finding))
        offered = {Fix.MASK: ticked}
        if soften(self._draft.text, finding):
            offered[Fix.SOFTEN] = True
        offered |= {Fix.REMOVE: True, Fix.IGNORE: True}
        if finding.source is not Source.TERM:
            offered[Fix.ALLOW] = ticked
        return offered

    def apply(self, fix: Fix, finding: Finding) -> None:
        draft = self._draft
        if finding not in draft.report.findings:
            return  # a menu stayed open while the text was checked again
        match fix:
            case Fix.MASK:
                self._mask(draft.choices.hidden_in(draft.text, finding))
            case Fix.SOFTEN:
                self._edit(soften(draft.text, finding))
            case Fix.REMOVE:
                self._edit([removal(draft.text, finding)])
            case Fix.IGNORE:
                sentence = words_of(draft.text, finding)
                ignore = partial(self._set_ignored, sentence)
                self._do(partial(ignore, True), partial(ignore, False))
            case Fix.ALLOW:
                self._allow(finding)

    def tick(self, words: str, hidden: bool) -> None:
        choices = self._draft.choices
        self._draft.choose(replace(choices, picked={**choices.picked, words: hidden}))

    def ticks(self, finding: Finding) -> dict[str, bool]:
        text = self._draft.text
        hidden = self._draft.choices.hidden_in(text, finding)
        return {words_of(text, span): span in hidden for span in own_spans(finding, False)}

    def _mask(self, spans: list[Span]) -> None:
        text, names = self._draft.text, self._draft.conversation.names
        if len(text) > LONG_TEXT:  # the search for repeats would hold up the window
            self._lane.submit(one_step(partial(names.replacements, text, spans)), len(text))
        else:
            self._edit(names.replacements(text, spans))

    def _edit(self, replacements: list[Replacement]) -> None:
        self._draft.editor.apply(replacements)
        self._draft.check()

    def _do(self, do: Callable[[], object], undo: Callable[[], object]) -> None:
        self._draft.editor.record_step(undo, do)
        do()

    def _set_ignored(self, sentence: str, ignored: bool) -> None:
        choices = self._draft.choices
        others = choices.ignored - {sentence}
        self._draft.choose(replace(choices, ignored=others | {sentence} if ignored else others))

    def _allow(self, finding: Finding) -> None:
        settings, with_keyring = self._preferences.settings, self._preferences.with_keyring
        terms = [words for words, ticked in self.ticks(finding).items() if ticked]
        new = [term for term in terms if term not in (settings.terms or TermLists()).allow]
        undo = partial(with_keyring, partial(settings.remove_terms, *new), self._notice.clear)
        words = f"Always allowed from now on: {', '.join(quoted(term, 40) for term in terms)}."
        tell = partial(self._notice.say, words, Offer("Undo", undo))
        self._do(partial(with_keyring, partial(settings.always_allow, *terms), tell), undo)


def removal(text: str, finding: Finding) -> Replacement:
    """Take the sentence with the gap that it would leave: its spaces, or its whole line."""
    start, end = finding.start, finding.end
    while text[end : end + 1] in (" ", "\t"):
        end += 1
    if text[end : end + 1] in ("", "\n"):
        while start and text[start - 1] in " \t":
            start -= 1
        if text[start - 1 : start] in ("", "\n"):
            start, end = (start, end + 1) if end < len(text) else (max(0, start - 1), end)
    return Replacement(start, end, "")
