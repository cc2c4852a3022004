"""Knows what is on the clipboard and how it stands. Every read and write of it passes here."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from app.checking.request import Request
from app.checking.standing import (
    CHECKING,
    NOTHING_YET,
    UNREAD,
    Standing,
    State,
    could_not_check,
    standing_of,
)
from app.checking.worker import Lane
from app.clips.triage import text_with_links
from app.platform import Clip, Clipboard, Snapshot, Unread
from app.preferences import Preferences
from guard.report import Report

PAUSED = Standing(State.UNCHECKED, "Paused")
NOT_WATCHED = Standing(State.UNCHECKED, "Not watched on this desktop")


class ClipWatch(QObject):
    changed = Signal()
    replaced = Signal()  # whatever was said about the last clip no longer holds
    found = Signal(object, object, bool)  # a newly copied Clip, its Report, whether that is final

    def __init__(self, clipboard: Clipboard, preferences: Preferences, lane: Lane) -> None:
        super().__init__(preferences)
        self.clipboard, self._preferences, self._lane = clipboard, preferences, lane
        self._standing = CHECKING
        self._clip: Clip | None = None  # to check again when the settings change
        self._is_news = False
        self._watching = False
        lane.progressed.connect(partial(self._take, finished=False))
        lane.finished.connect(partial(self._take, finished=True))
        lane.failed.connect(self._fail)
        preferences.changed.connect(self.follow_settings)

    @property
    def standing(self) -> Standing:
        if self.clipboard.why_not_watching:
            return NOT_WATCHED
        if self._preferences.paused:
            return PAUSED
        return CHECKING if self.clipboard.is_receiving else self._standing

    @property
    def summary(self) -> str:
        words = self.standing.words
        return f"Clipboard: {words[0].lower()}{words[1:]}"

    @property
    def icon_name(self) -> str:
        return "paused" if self.standing in (PAUSED, NOT_WATCHED) else self.standing.state

    def follow_settings(self) -> None:
        watching = not self._preferences.paused
        if watching == self._watching:
            if self._clip and self._standing.state is State.CLEAR:
                self._standing = CHECKING
            self._check()
        else:
            self._watching = watching
            self._move_on(None, CHECKING)
            on_clip = partial(self._see, is_news=True) if watching else None
            self.clipboard.watch(on_clip, self.changed.emit)
            if watching and not self.clipboard.why_not_watching:
                self.clipboard.read(self._see_existing)
        self.changed.emit()

    def holds(self, clip: Clip) -> bool:
        return clip is self._clip

    def read(self, then: Callable[[Clip], None]) -> None:
        self.clipboard.read(then)

    def write(self, text: str, standing: Standing, replacing: Clip | None = None) -> Clip:
        written = self.clipboard.write(text, replacing=replacing)
        # Findings may have come from a conversation, so only "clear" is ever thought over.
        self._move_on(written if standing.state is State.CLEAR else None, standing)
        return written

    def write_and_check(self, text: str) -> None:
        self._see(self.clipboard.write(text), is_news=False)

    def put_back(self, snapshot: Snapshot, original: Clip, replacing: Clip) -> None:
        self.clipboard.restore(snapshot, replacing=replacing)
        self._see(original, is_news=False)

    def _see_existing(self, clip: Clip) -> None:
        if self._watching and self._clip is None and self._standing is CHECKING:
            self._see(clip, is_news=False)

    def _see(self, clip: Clip, is_news: bool) -> None:
        self._move_on(clip, CHECKING)
        self._is_news = is_news
        self._check()

    def _move_on(self, clip: Clip | None, standing: Standing) -> None:
        self._lane.cancel()
        self._clip, self._is_news = clip, False
        self.replaced.emit()
        self._stand(standing)

    def _check(self) -> None:
        clip = self._clip
        if clip and clip.unread not in (None, Unread.EMPTY):
            self._stand(could_not_check(UNREAD[clip.unread]))
        elif clip:  # an empty one too, so that a model that fails to load shows at once
            request = Request(text_with_links(clip), self._preferences.settings.clipboard_policy())
            self._lane.submit(request.check, len(request.text))

    def _take(self, report: Report, finished: bool) -> None:
        clip, is_news = self._clip, self._is_news
        self._is_news = is_news and not finished
        self._stand(standing_of(report, finished=finished) if clip and clip.text else NOTHING_YET)
        if is_news and report.findings:
            self.found.emit(clip, report, finished)

    def _fail(self, reason: str) -> None:
        self._stand(could_not_check(reason))

    def _stand(self, standing: Standing) -> None:
        self._standing = standing
        self.changed.emit()
