"""Share work among the cores. Threads will do, as the model runs without Python's lock."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

CORES = os.cpu_count() or 1
_BATCH = 128


def mapped(work: Callable[[T], R], items: Iterable[T], threads: int = CORES) -> Iterator[R]:
    """Map in order, a batch at a time, so that memory stays flat."""
    if threads == 1:
        yield from map(work, items)
        return
    items = iter(items)
    batch = list(islice(items, _BATCH))
    if len(batch) == 1:  # starting a thread would only add to its time
        yield work(batch[0])
        return
    with ThreadPoolExecutor(threads) as pool:
        while batch:
            yield from pool.map(work, batch)
            batch = list(islice(items, _BATCH))
