"""What was said before the draft, and to whom. It lives in memory, and not for long."""

import time
from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from app.masking.names import Names
from app.services import Services
from guard.policy import Audience, Policy
from guard.report import ME, Turn
from guard.settings import CONTEXT_IDLE_MINUTES

THEM = "them"
KEPT_TURNS = 200


class Conversation(QObject):
    changed = Signal()
    cleared = Signal()
    expired = Signal()

    def __init__(self, services: Services, *, public: bool = False) -> None:
        """A `public` one has that audience until the user picks another, whatever the settings."""
        super().__init__()
        self._public = public
        self._settings = services.preferences.settings
        self._originals = services.originals
        self.turns: tuple[Turn, ...] = ()
        self.names = Names(self._originals)
        self.my_names: list[str] = []  # outlives the conversation: the user says it once
        self._audience: Audience | None = None
        self._last_used = time.time()
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._expire)

    @property
    def policy(self) -> Policy:
        if self._public and self._audience is None:
            return self._settings.clipboard_policy()
        return self._settings.policy(self._audience)

    @property
    def speakers(self) -> list[str]:
        named = (turn.speaker for turn in self.turns if turn.speaker not in (ME, THEM))
        return list(dict.fromkeys(named))

    @property
    def context(self) -> tuple[Turn, ...]:
        return tuple(Turn(ME, t.text) if t.speaker in self.my_names else t for t in self.turns)

    def me_in(self, text: str) -> str | None:
        return next((name for name in reversed(self.my_names) if name in text), None)

    def say_who_i_am(self, name: str | None) -> None:
        others = self.speakers
        self.my_names = [mine for mine in self.my_names if mine not in others]
        self.my_names += [name] if name else []
        self._change(self.turns)

    def choose_audience(self, audience: Audience) -> None:
        self.touch()
        self._audience = audience
        self._change(self.turns)

    def add(self, turn: Turn) -> None:
        self.touch()
        self._change((*self.turns, turn))

    def remove(self, index: int) -> None:
        self._change(self.turns[:index] + self.turns[index + 1 :])

    def load(self, turns: Sequence[Turn]) -> None:
        """A pasted chat is a conversation of its own, whatever was here before."""
        if self.turns:
            self.clear()
        self.touch()
        self._change(tuple(turns))

    def clear(self) -> None:
        self._audience = None
        self.names = Names(self._originals)
        self.cleared.emit()
        self._change(())

    def touch(self) -> None:
        """Note activity. The clock is read too, since a timer stands still during sleep."""
        limit = self._settings[CONTEXT_IDLE_MINUTES] * 60
        idle, self._last_used = time.time() - self._last_used, time.time()
        if idle > limit:
            self._expire()
        self._idle.start(limit * 1000)

    def _expire(self) -> None:
        had_content = bool(self.turns or self._audience)
        self.clear()
        if had_content:
            self.expired.emit()

    def _change(self, turns: tuple[Turn, ...]) -> None:
        self.turns = turns[-KEPT_TURNS:]
        self.changed.emit()


def speaker_name(turn: Turn) -> str:
    return {ME: "You", THEM: "Them"}.get(turn.speaker, turn.speaker)
