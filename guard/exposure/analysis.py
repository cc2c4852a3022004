"""Check a chat's messages and find what recurs in them."""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from guard.detection.window import LOOK_BACK
from guard.documents.exports import read_export
from guard.errors import GuardError, InputError
from guard.exposure.monitor import Monitor, ranked
from guard.exposure.summary import Exposure, Pattern
from guard.parallel import mapped
from guard.policy import Audience, Policy
from guard.report import ME, Report, Turn
from guard.text.folding import fold
from guard.text.transcript.times import DateOrder

if TYPE_CHECKING:
    from guard.engine import Guard

__all__ = ["Monitor", "Stopped", "from_export", "from_messages"]

DEFAULT_WINDOW = timedelta(days=30)

# Called between messages with (done, total); total is 0 while reading. Return true to stop.
Progress = Callable[[int, int], object]


class Stopped(GuardError):
    """The caller asked to stop."""


class Message(Protocol):
    @property
    def time(self) -> datetime: ...
    @property
    def speaker(self) -> str: ...
    @property
    def text(self) -> str: ...


class _Pending(NamedTuple):
    time: datetime
    number: int
    said: Turn
    context: tuple[Turn, ...]


class _Selection(NamedTuple):
    pending: list[_Pending]  # oldest first
    newest: datetime
    speakers: tuple[str, ...]


def from_export(
    path: Path,
    guard: "Guard",
    window: timedelta = DEFAULT_WINDOW,
    *,
    me: str | None = None,
    policy: Policy | None = None,
    progress: Progress | None = None,
    history: bool = False,
    date_order: DateOrder | None = None,
) -> Exposure:
    messages = read_export(path, date_order)
    return from_messages(
        messages, guard, window, me=me, policy=policy, progress=progress, history=history
    )


def from_messages(
    messages: Iterable[Message],
    guard: "Guard",
    window: timedelta = DEFAULT_WINDOW,
    *,
    me: str | None = None,
    policy: Policy | None = None,
    progress: Progress | None = None,
    history: bool = False,
) -> Exposure:
    """Analyse the window that ends at the newest message: `me`'s messages, or everyone's.

    With `history` the window slides there from the first message, and is read after each day.
    """
    selection = _select(messages, timedelta.max if history else window, me, progress)
    if selection is None:
        return Exposure()
    # What adds up does so for any reader, so nothing is let pass.
    policy = replace(policy or guard.policy, audience=Audience.PUBLIC)
    monitor = Monitor(window)
    peaks: dict[tuple[str, ...], Pattern] = {}
    day: date | None = None

    def checked(message: _Pending) -> tuple[datetime, str, Report]:
        time, _, said, context = message
        turns = [Turn(_role(turn, said), turn.text) for turn in context]
        return time, said.text, Report.combine(guard.stream(said.text, turns, policy=policy))

    for done, (time, text, report) in enumerate(mapped(checked, selection.pending)):
        _report(progress, done, len(selection.pending))
        if history and time.date() != day:
            day = time.date()
            _note_peaks(monitor, peaks)
        monitor.add(time, text, report)
    if history:
        _note_peaks(monitor, peaks)
    monitor.advance(selection.newest)
    summary = monitor.summary()
    for pattern in summary.patterns:
        peaks.pop(pattern.terms, None)
    return replace(summary, speakers=selection.speakers, earlier=ranked(peaks.values()))


def _select(
    messages: Iterable[Message], window: timedelta, me: str | None, progress: Progress | None
) -> _Selection | None:
    """Keep only what can fall in the last window, so that the model reads nothing else."""
    pending: list[_Pending] = []  # a heap, as exports are not always in order of time
    context: deque[Turn] = deque(maxlen=LOOK_BACK)
    speakers: Counter[str] = Counter()
    newest = datetime.min
    for number, message in enumerate(messages):
        _report(progress, number, 0)
        time, said = _local(message.time), Turn(message.speaker, message.text)
        newest = max(newest, time)
        speakers[said.speaker] += 1
        if me is None or _name_key(said.speaker) == _name_key(me):
            heapq.heappush(pending, _Pending(time, number, said, tuple(context)))
        while pending and newest - pending[0].time >= window:
            heapq.heappop(pending)
        context.append(said)
    if not speakers:
        return None
    if me is not None and _name_key(me) not in map(_name_key, speakers):
        raise InputError("nobody in the chat has that name: spell yours as the export does")
    return _Selection(sorted(pending), newest, tuple(name for name, _ in speakers.most_common()))


def _report(progress: Progress | None, done: int, total: int) -> None:
    if progress and progress(done, total):
        raise Stopped("stopped")


def _local(time: datetime) -> datetime:
    return time.astimezone().replace(tzinfo=None) if time.tzinfo else time


def _name_key(name: str) -> str:
    return " ".join(fold(name).split()).casefold()


def _role(turn: Turn, writer: Turn) -> str:
    return ME if turn.speaker == writer.speaker else "them"


def _note_peaks(monitor: Monitor, peaks: dict[tuple[str, ...], Pattern]) -> None:
    for pattern in monitor.summary().patterns:
        if pattern.messages > peaks.setdefault(pattern.terms, pattern).messages:
            peaks[pattern.terms] = pattern
