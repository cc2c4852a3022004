"""What every format is read into. Ranges are into folded text."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from guard.text.folding import Range

THEM = "them"  # the speaker of text that names none


@dataclass(frozen=True, slots=True)
class Message:
    """A stretch of one speaker's text, as the engine reads it.

    `header` holds only names, addresses, times and the app's own labels; the model does not read
    it, but the rules do. `names` are the participants' names in header, greeting and signature.
    """

    speaker: str
    body: Range
    header: Range | None = None
    names: tuple[Range, ...] = ()


@dataclass(frozen=True, slots=True)
class Post:
    """One chat message or mail. The model reads all of `extent` but `labels` and `courtesies`."""

    speaker: str
    extent: Range
    body: Range
    labels: tuple[Range, ...] = ()  # written by the app: senders, times, "3 replies"
    courtesies: tuple[Range, ...] = ()  # written by the speaker: "Hi Sam," and a sign-off name
    names: tuple[Range, ...] = ()
    stamp: str = ""
    quoted: bool = False
    asides: tuple[Range, ...] = ()  # likely names between the labels: read, but not as a reply

    def messages(self) -> Iterator[Message]:
        unread, names = sorted(self.labels + self.courtesies), sorted(self.names)
        start, end = self.extent
        stops = [header[0] for header in unread] + [end]
        headers: list[Range | None] = [None, *unread]
        for header, stop in zip(headers, stops, strict=True):
            if header or start < stop or not unread:
                own = names[bisect_left(names, (start,)) : bisect_left(names, (stop,))]
                yield Message(
                    self.speaker, (header[1] if header else start, stop), header, tuple(own)
                )
            start = stop

    def said(self) -> Iterator[Range]:
        """Yield the body without the app's labels."""
        at, end = self.body
        for start, stop in sorted(self.labels):
            if start >= at:
                yield at, start
                at = stop
        yield at, end


def around(whole: Range, holes: Iterable[Range]) -> list[Range]:
    """Return what is left of `whole` without `holes`, which are in order."""
    edges = [whole[0], *(edge for hole in holes for edge in hole), whole[1]]
    return [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def line_at(text: str, position: int) -> Range:
    end = text.find("\n", position)
    return text.rfind("\n", 0, position) + 1, len(text) if end < 0 else end
