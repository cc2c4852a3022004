"""The settings in force: defaults < managed defaults < the user's file < flags < managed locks."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any, TypeVar

from guard.errors import GuardError
from guard.policy import Audience, Policy, Terms
from guard.settings import files, terms
from guard.settings.declaration import (
    ALLOW_PAUSE,
    AUDIENCE,
    CATEGORIES,
    PHONE_REGION,
    SENSITIVITY,
)
from guard.settings.files import StorageError
from guard.settings.kinds import AUTO, Setting
from guard.settings.managed import ManagedPolicy, parse_settings, read_policy
from guard.settings.region import system_region
from guard.settings.sources import system_sources
from guard.settings.state import State
from guard.settings.terms import TermLists, without

T = TypeVar("T")

MANAGED = "managed by your organisation"


class Settings:
    """Creating one reads a few small files, never raises, and leaves the keyring alone.

    `load_terms`, the methods that change terms and `forget_everything` may wait on the keyring's
    prompt, so the app calls them off the UI thread. Until `load_terms` has read the stored lists,
    `policy()` calls nothing clear.
    """

    def __init__(
        self,
        flags: Mapping[Setting[Any], object] | None = None,
        managed: ManagedPolicy | None = None,
    ) -> None:
        self.managed = managed or read_policy(system_sources())
        self._flags = {setting.key: setting.parse(raw) for setting, raw in (flags or {}).items()}
        self._read_files()

    def _read_files(self) -> None:
        self.state = State()
        self._chosen, self._file_problems = _read_user_file()
        self._terms_problems: list[str] = []
        self.terms: TermLists | None = None if terms.are_stored() else TermLists()

    def __getitem__(self, setting: Setting[T]) -> T:
        layers = (self.managed.locked, self._flags, self._chosen, self.managed.defaults)
        value: T = next((v[setting.key] for v in layers if setting.key in v), setting.default)
        lost = setting.key in self.managed.lost_locks and setting.key not in self.managed.locked
        return setting.safe[0] if lost and value not in setting.safe else value

    def is_locked(self, setting: Setting[Any]) -> bool:
        return setting.key in self.managed.locked or setting.key in self.managed.lost_locks

    def set(self, setting: Setting[T], value: T) -> None:
        """Change and save. If saving raises StorageError, the value still holds for this run."""
        if self.is_locked(setting):
            raise GuardError(f"{setting.key} is {MANAGED}")
        try:
            self._chosen[setting.key] = value = setting.parse(value)
        except ValueError as error:
            raise GuardError(str(error)) from None
        self._flags.pop(setting.key, None)
        files.update_toml(files.settings_path(), setting.key, value)
        self._file_problems = _read_user_file()[1]

    @property
    def problems(self) -> list[str]:
        """Sentences to show the user. They hold no user text."""
        return [*self.managed.problems, *self._file_problems, *self._terms_problems]

    @property
    def paused_until(self) -> datetime | None:
        """None while watching. A pause does not count once pausing is forbidden."""
        return self.state.paused_until if self[ALLOW_PAUSE] else None

    def policy(self, audience: Audience | None = None) -> Policy:
        """`audience` is one conversation's choice, which a lock overrules."""
        own, region = self.terms, self[PHONE_REGION]
        lists = own or TermLists()
        return Policy(
            self[SENSITIVITY],
            audience if audience and not self.is_locked(AUDIENCE) else self[AUDIENCE],
            frozenset(category for category, setting in CATEGORIES.items() if self[setting]),
            Terms(
                lists.hide,
                lists.allow + self._managed_allow(lists),
                self.managed.hide,
                unreadable=own is None or self.managed.lost_terms,
            ),
            system_region() if region == AUTO else region,
        )

    def clipboard_policy(self) -> Policy:
        """Nobody knows where a clip will be pasted."""
        return replace(self.policy(), audience=Audience.PUBLIC)

    def _managed_allow(self, own: TermLists) -> tuple[str, ...]:
        return without(self.managed.allow, own.hide) if self.managed.allow else ()

    def load_terms(self) -> None:
        """Read the stored lists into `terms`, or add to `problems`. Call it again to retry."""
        try:
            self.terms, self._terms_problems = terms.load_terms(), []
        except StorageError as error:
            self.terms, self._terms_problems = None, [f"Your terms cannot be read: {error}."]

    def change_terms(self, change: Callable[[TermLists], TermLists]) -> None:
        """Save `change(the stored lists)`. On GuardError, nothing has changed."""
        try:
            self.terms, self._terms_problems = terms.change_terms(change), []
        except StorageError as error:
            raise StorageError(f"Your terms were not saved: {error}.") from None

    def always_hide(self, *added: str) -> None:
        self.change_terms(lambda old: TermLists(old.hide + added, old.allow))

    def always_allow(self, *added: str) -> None:
        self.change_terms(lambda old: TermLists(without(old.hide, added), old.allow + added))

    def remove_terms(self, *removed: str) -> None:
        self.change_terms(
            lambda old: TermLists(without(old.hide, removed), without(old.allow, removed))
        )

    def forget_everything(self) -> None:
        """Remove the settings, the state, the terms and their key, even if they are damaged.

        The placeholder counters stay, or an old reply could be restored with a new name.
        """
        failures = []
        for forget in (
            terms.forget_terms,
            lambda: files.forget_file(files.settings_path()),
            lambda: files.forget_file(self.state.path),
        ):
            try:
                forget()
            except StorageError as error:
                failures.append(str(error))
        self._read_files()
        if failures:
            raise StorageError(f"Not everything was removed: {'; '.join(failures)}.")


def _read_user_file() -> tuple[dict[str, Any], list[str]]:
    path = files.settings_path()
    try:
        values, _, faults = parse_settings(files.read_toml(path) or {})
    except StorageError as error:
        return {}, [f"Your settings are not in use: {error}."]
    return values, [f"A setting in {path} is not in use: {fault}." for fault in faults]
