"""An administrator's policy: defaults, locks and terms. A broken part never loosens anything."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from guard.settings.declaration import SETTINGS
from guard.settings.files import StorageError
from guard.settings.terms import tidy

DEFAULTS, LOCKED, TERMS = "defaults", "locked", "terms"
HIDE, ALLOW = "hide", "allow"

Document = Mapping[str, Any]
# Where a policy may be, and how to read it: None if there is none, StorageError if it is broken.
Source = tuple[str, Callable[[], Document | None]]


@dataclass(repr=False)
class ManagedPolicy:
    sources: list[str] = field(default_factory=list)  # empty on an unmanaged machine
    defaults: dict[str, Any] = field(default_factory=dict)
    locked: dict[str, Any] = field(default_factory=dict)
    hide: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    lost_locks: set[str] = field(default_factory=set)  # settings that a broken part may lock
    lost_terms: bool = False  # a broken part may hold terms to hide
    problems: list[str] = field(default_factory=list)


def read_policy(sources: Iterable[Source]) -> ManagedPolicy:
    """Later sources win a setting, and the terms of all are joined."""
    policy = ManagedPolicy()
    for name, read in sources:
        try:
            if (document := read()) is None:
                continue
            faults = [f"{name}: {fault}" for fault in _add_document(policy, document)]
        except StorageError as error:
            _lose_everything(policy)
            faults = [str(error)]
        policy.sources.append(name)
        policy.problems += [f"Your organisation's policy is broken: {f}." for f in faults]
    return policy


def _add_document(policy: ManagedPolicy, document: Document) -> list[str]:
    # No message repeats a name that it does not know: it could be a secret term, misplaced.
    readers = {DEFAULTS: _add_defaults, LOCKED: _add_locks, TERMS: _add_terms}
    faults = []
    for section, table in document.items():
        if section in readers and isinstance(table, Mapping):
            faults += [f"in {section}, {fault}" for fault in readers[section](policy, table)]
        else:
            _lose_everything(policy)
            faults.append(f"it may hold only the sections {DEFAULTS}, {LOCKED} and {TERMS}")
    return list(dict.fromkeys(faults))


def _add_defaults(policy: ManagedPolicy, table: Document) -> list[str]:
    values, doubtful, faults = parse_settings(table)
    safe = {key: SETTINGS[key].safe[0] for key in doubtful}
    policy.defaults = safe | policy.defaults | values
    if table.keys() - SETTINGS.keys():  # a section's heading may be what is missing
        _lose_everything(policy)
    return faults


def _add_locks(policy: ManagedPolicy, table: Document) -> list[str]:
    values, doubtful, faults = parse_settings(table)
    policy.locked |= values
    policy.lost_locks |= doubtful
    if table.keys() - SETTINGS.keys():
        _lose_everything(policy)
    return faults


def _add_terms(policy: ManagedPolicy, table: Document) -> list[str]:
    faults = []
    if table.keys() - {HIDE, ALLOW}:
        _lose_everything(policy)
        faults.append(f"there may be only the lists {HIDE} and {ALLOW}")
    for name in (HIDE, ALLOW):
        listed = table.get(name, [])
        terms = [t for t in (listed if isinstance(listed, list) else ()) if isinstance(t, str)]
        if terms != listed:
            policy.lost_terms |= name == HIDE
            faults.append(f"{name} must be a list of strings")
        setattr(policy, name, tidy([*getattr(policy, name), *terms]))
    return faults


def _lose_everything(policy: ManagedPolicy) -> None:
    policy.lost_locks |= {key for key, setting in SETTINGS.items() if setting.safe}
    policy.lost_terms = True


def parse_settings(table: Document) -> tuple[dict[str, Any], set[str], list[str]]:
    """Return the valid values, the protective settings whose values are not, and the faults."""
    values, doubtful, faults = {}, set(), []
    for position, (key, raw) in enumerate(table.items(), 1):
        if key not in SETTINGS:
            faults.append(f"entry {position} is not a setting{_suggestion(key)}")
            continue
        try:
            values[key] = SETTINGS[key].parse(raw)
        except ValueError as error:
            faults.append(str(error))
            if SETTINGS[key].safe:
                doubtful.add(key)
    return values, doubtful, faults


def _suggestion(key: str) -> str:
    from difflib import get_close_matches

    return "".join(f" (did you mean {m}?)" for m in get_close_matches(key.lower(), SETTINGS, 1))
