"""What the app remembers between runs, apart from settings."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from guard.settings import files
from guard.settings.files import StorageError

UNTIL_RESUMED = datetime(9999, 1, 1, tzinfo=UTC)


class State:
    """A change holds for this run even when saving it raises StorageError."""

    def __init__(self) -> None:
        self.path = files.data_path("state.toml")
        self._values: dict[str, Any] = {}
        with suppress(StorageError):  # the first change reports it
            self._values = files.read_toml(self.path) or {}

    @property
    def first_run_done(self) -> bool:
        return self._values.get("first_run_done") is True

    @property
    def paused_until(self) -> datetime | None:
        until = self._values.get("paused_until")
        running = isinstance(until, datetime) and until.tzinfo and until > datetime.now(UTC)
        return until if running else None

    def finish_first_run(self) -> None:
        self._set("first_run_done", True)

    def pause(self, duration: timedelta | None) -> None:
        self._set(
            "paused_until", UNTIL_RESUMED if duration is None else datetime.now(UTC) + duration
        )

    def resume(self) -> None:
        self._set("paused_until", None)

    def _set(self, key: str, value: object) -> None:
        self._values[key] = value
        files.update_toml(self.path, key, value)
