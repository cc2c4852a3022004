"""The engine's thread. It takes one sentence at a time from the most urgent job."""

import gc
import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from guard.errors import describe

if TYPE_CHECKING:
    from guard.engine import Guard

T = TypeVar("T")
# A job yields wherever it may be set aside or dropped: None, or progress to show.
Steps = Generator[Any, None, T]
Job = Callable[["Guard"], Steps[Any]]

LONG_TEXT = 100_000


def one_step(call: Callable[[], object]) -> Job:
    def job(_: "Guard") -> Steps[object]:
        yield None
        return call()

    return job


class Urgency(IntEnum):
    DRAFT = 0
    OTHER = 1  # clips and files


@dataclass(frozen=True)
class _Order:
    lane: "Lane"
    revision: int
    job: Job
    rank: tuple[bool, Urgency]


class Lane(QObject):
    """Runs one job at a time. A new one replaces it, and a stale result is never delivered."""

    progressed = Signal(object)
    finished = Signal(object)
    failed = Signal(str)

    def __init__(self, worker: "Worker", urgency: Urgency) -> None:
        super().__init__(worker)
        self.urgency = urgency
        self.revision = 0
        self._worker = worker

    def submit(self, job: Job, characters: int) -> None:
        self.revision += 1
        rank = (characters > LONG_TEXT, self.urgency)
        self._worker.assign(self, _Order(self, self.revision, job, rank))

    def cancel(self) -> None:
        self.revision += 1
        self._worker.assign(self, None)


class Worker(QObject):
    _answered = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._orders: dict[Lane, _Order] = {}
        self._changed = threading.Condition()
        self._stopping = False
        self._guards: dict[Urgency, Guard] = {}
        self._thread = threading.Thread(target=self._run, name="engine", daemon=True)
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify()
        if self._thread.is_alive():
            self._thread.join()

    def assign(self, lane: Lane, order: _Order | None) -> None:
        with self._changed:
            self._orders.pop(lane, None)
            if order:
                self._orders[lane] = order
            self._changed.notify()

    def forget(self) -> None:
        for guard in list(self._guards.values()):
            guard.forget()

    def _run(self) -> None:
        running: dict[Lane, tuple[_Order, Steps[Any]]] = {}
        while order := self._most_urgent(running):
            if order.lane not in running:
                running[order.lane] = order, self._steps(order)
            self._step(order, running[order.lane][1])
            del order  # or its text would stay in memory while the thread sleeps

    def _most_urgent(self, running: dict[Lane, tuple[_Order, Steps[Any]]]) -> _Order | None:
        with self._changed:
            while not self._stopping:
                for lane in [
                    lane for lane in running if running[lane][0] is not self._orders.get(lane)
                ]:
                    del running[lane]
                if self._orders:
                    # Among equals the newest, which is what the user has just asked for.
                    return min(reversed(self._orders.values()), key=lambda order: order.rank)
                self._changed.wait()
        return None

    def _steps(self, order: _Order) -> Steps[Any]:
        if not self._guards:
            self._guards = _load_guards()
        return (yield from order.job(self._guards[order.lane.urgency]))

    def _step(self, order: _Order, steps: Steps[Any]) -> None:
        lane = order.lane
        try:
            if (progress := next(steps)) is not None:
                self._answered.emit((order, partial(lane.progressed.emit, progress)))
            return
        except StopIteration as end:
            answer = partial(lane.finished.emit, end.value)
        except Exception as error:
            answer = partial(lane.failed.emit, describe(error))
        with self._changed:
            if self._orders.get(lane) is order:
                del self._orders[lane]
        self._answered.emit((order, answer))

    def _deliver(self, parcel: tuple[_Order, Callable[[], None]]) -> None:
        order, answer = parcel
        if order.revision == order.lane.revision and not self._stopping:
            answer()


def _load_guards() -> dict[Urgency, "Guard"]:
    """One for the draft and one for the rest, so that no clip or file evicts the draft's cache."""
    from guard.engine import Guard

    guards = {urgency: Guard() for urgency in Urgency}
    gc.freeze()  # a full collection over the libraries' objects would stall typing
    return guards
