"""Placeholder numbers that are never given out twice, so an old reply never gets a new name."""

import random
import threading
from collections.abc import Iterator
from itertools import count

from guard.settings import files
from guard.settings.files import StorageError
from guard.taxonomy import SpanKind

_LARGEST_BLOCK = 4096
_UNRECORDED = range(10**11, 10**12)  # far above anything that the file counts to


class PlaceholderNumbers:
    """Pass as `Masker(numbers=PlaceholderNumbers())`. It never raises.

    A number is on disk before it is used, so a crash can only skip some. Where the file cannot be
    written, counting goes on from a random twelve-digit number.
    """

    def __init__(self) -> None:
        self._path = files.data_path("placeholders.toml")
        self._numbers = {kind: self._numbers_for(kind) for kind in SpanKind}
        self._lock = threading.Lock()

    def __call__(self, kind: SpanKind) -> int:
        with self._lock:
            return next(self._numbers[kind])

    def _numbers_for(self, kind: SpanKind) -> Iterator[int]:
        size = 1  # doubling keeps the numbers short for a message and the writes few for a book
        try:
            while True:
                yield from self._reserve(kind, size)
                size = min(2 * size, _LARGEST_BLOCK)
        except StorageError:
            yield from count(random.SystemRandom().choice(_UNRECORDED))

    def _reserve(self, kind: SpanKind, size: int) -> range:
        with files.changing(self._path):
            used = files.read_toml(self._path)
            if used is None:
                used = {each.value: 0 for each in SpanKind}
            last = used.get(kind)
            if type(last) is not int or not 0 <= last < _UNRECORDED.start - size:
                raise StorageError(f"{self._path} is damaged")
            files.write_toml(self._path, {**used, kind.value: last + size})
        return range(last + 1, last + 1 + size)
