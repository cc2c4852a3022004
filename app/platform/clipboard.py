"""The rules that hold on every system: what is reported, and when a write is refused."""

from collections.abc import Callable, Mapping
from functools import partial

from app.platform.board import Board
from app.platform.clips import Clip, Snapshot, Unread
from app.platform.errors import ClipChangedError
from app.platform.reading import read_clip, read_snapshot
from app.platform.threads import UiThread


class SystemClipboard:
    """Implements `Clipboard` on a system's `Board`."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._ui = UiThread()
        self._on_clip: Callable[[Clip], None] | None = None
        self._on_receiving: Callable[[], None] = lambda: None
        self.is_receiving = False
        self._seen = board.serial()
        self._unanswered = False  # the last clip seen has not been read, or could not be
        self._own_text: str | None = None
        self._own_serials: set[int] = set()  # a clipboard manager may copy our clip again

    @property
    def why_not_watching(self) -> str | None:
        return self._board.why_not_watching

    def watch(
        self,
        on_clip: Callable[[Clip], None] | None,
        on_receiving: Callable[[], None] = lambda: None,
    ) -> None:
        if self._on_clip is None:
            self._seen = self._board.serial()
            self._unanswered = self.is_receiving = False
        self._on_clip, self._on_receiving = on_clip, on_receiving
        self._board.notify(partial(self._ui.post, self._look) if on_clip else None)

    def read(self, on_clip: Callable[[Clip], None]) -> None:
        def finish(clip: Clip, interrupted: bool = False) -> None:
            if self._is_current(clip):
                on_clip(_owner_died(clip) if interrupted else clip)
            else:
                self._fetch(self._board.serial(), partial(finish, interrupted=True))

        self._fetch(self._board.serial(), finish)

    def write(self, text: str, *, replacing: Clip | None = None) -> Clip:
        serial = self._put(self._board.dialect.formats_for(text), replacing)
        return Clip(serial, text, unread=None if text else Unread.EMPTY)

    def snapshot(self, clip: Clip, on_snapshot: Callable[[Snapshot | None], None]) -> None:
        if not self._is_current(clip):
            self._ui.post(partial(on_snapshot, None))
            return
        self._ui.after(
            partial(read_snapshot, self._board.offer(), self._board.dialect),
            lambda snapshot: on_snapshot(snapshot if self._is_current(clip) else None),
        )

    def restore(self, snapshot: Snapshot, *, replacing: Clip | None = None) -> None:
        self._put(dict(snapshot.formats), replacing)

    def close(self) -> None:
        self._ui.close()
        self._board.close()

    def _put(self, formats: Mapping[str, bytes], replacing: Clip | None) -> int:
        if replacing is not None and not self._is_current(replacing):
            raise ClipChangedError
        self._seen = self._board.put(formats)
        self._own_serials = {self._seen}
        name = self._board.dialect.best_text(formats)
        self._own_text = self._board.dialect.decode(name, formats[name]) if name else None
        self._unanswered = self.is_receiving = False
        return self._seen

    def _is_current(self, clip: Clip) -> bool:
        serial = self._board.serial()
        return serial == clip.serial or {serial, clip.serial} <= self._own_serials

    def _fetch(self, serial: int, then: Callable[[Clip], None]) -> None:
        self._ui.after(partial(read_clip, self._board.offer(), self._board.dialect, serial), then)

    def _look(self) -> None:
        if self._on_clip is None or (serial := self._board.serial()) == self._seen:
            return
        self._seen = serial
        self._fetch(serial, partial(self._report, interrupted=self._unanswered))
        self._unanswered = self.is_receiving = True
        self._on_receiving()

    def _report(self, clip: Clip, interrupted: bool) -> None:
        self._look()
        if self._on_clip is None or clip.serial != self._seen:
            return
        self._unanswered, self.is_receiving = clip.unread is Unread.UNREACHABLE, False
        if clip.unread is None and clip.text == self._own_text and not clip.links:
            self._own_serials.add(clip.serial)
            self._on_receiving()
            return
        self._own_text = None
        self._on_clip(_owner_died(clip) if interrupted else clip)


def _owner_died(clip: Clip) -> Clip:
    """A clipboard that empties before its owner has answered is no proof of a harmless clip."""
    return Clip(clip.serial, unread=Unread.UNREACHABLE) if clip.unread is Unread.EMPTY else clip
