"""The little that each system must supply for `SystemClipboard` to do the rest."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

PATIENCE_SECONDS = 3.0


class Offer(Protocol):
    """The formats of one clip."""

    @property
    def names(self) -> Collection[str]: ...

    def get(self, name: str, limit: int) -> bytes | None:
        """None if the owner declines. Raises TooLargeError past `limit`, or UnreachableError."""


@dataclass(frozen=True)
class Dialect:
    """How a system names and marks its formats."""

    text: Mapping[str, str]  # format -> encoding, best first
    html: str
    is_concealed: Callable[[Offer], bool]
    holds_files: Callable[[Offer], bool]
    formats_for: Callable[[str], Mapping[str, bytes]]  # a fresh clip that holds this text

    def best_text(self, names: Collection[str]) -> str | None:
        return next((name for name in self.text if name in names), None)

    def decode(self, name: str, data: bytes) -> str:
        return data.decode(self.text[name], "replace").rstrip("\0")


class Board(Protocol):
    """A system's clipboard as named byte strings. Only the offer is used off the UI thread."""

    @property
    def dialect(self) -> Dialect: ...

    @property
    def why_not_watching(self) -> str | None: ...

    def serial(self) -> int:
        """A number that changes with each copy, up to date as of this call."""

    def notify(self, on_change: Callable[[], None] | None) -> None:
        """Call back whenever the serial may have changed."""

    def offer(self) -> AbstractContextManager[Offer]:
        """The current clip. It is entered on a worker thread, where it may block."""

    def put(self, formats: Mapping[str, bytes]) -> int:
        """Replace the clip, and return the new one's serial."""

    def close(self) -> None: ...
