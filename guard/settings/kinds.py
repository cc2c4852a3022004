"""The kinds of setting, and how each reads a value from a file, the registry or a profile."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

AUTO = "auto"

# The registry has no booleans, and management tools often deliver them as text.
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_SHORTCUT = re.compile(r"((?:(?:Meta|Ctrl|Alt|Shift)\+)+)(?:\w{1,20}|[^\w\s])", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Setting(ABC, Generic[T]):
    key: str
    default: T
    label: str
    help: str
    # What stays permitted when a lock on this setting may have been lost; the first is imposed.
    safe: tuple[T, ...] = ()

    @property
    @abstractmethod
    def accepts(self) -> str:
        """The valid values, in words."""

    @abstractmethod
    def _read(self, text: str) -> T | None: ...

    def parse(self, raw: object) -> T:
        """Raise ValueError with a message that names the valid values, and never the given one."""
        value = self._read(str(raw).strip()) if isinstance(raw, str | int) else None
        if value is None:
            raise ValueError(f"{self.key} must be {self.accepts}")
        return value


class Switch(Setting[bool]):
    @property
    def accepts(self) -> str:
        return "true or false"

    def _read(self, text: str) -> bool | None:
        return _BOOLEANS.get(text.lower())


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Setting[E]):
    choices: Mapping[E, str]  # each with its label

    @property
    def accepts(self) -> str:
        *others, last = (f'"{choice}"' for choice in self.choices)
        return f"{', '.join(others)} or {last}"

    def _read(self, text: str) -> E | None:
        return next((choice for choice in self.choices if choice == text.lower()), None)


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Setting[int]):
    minimum: int
    maximum: int

    @property
    def accepts(self) -> str:
        return f"a whole number from {self.minimum} to {self.maximum}"

    def _read(self, text: str) -> int | None:
        valid = re.fullmatch(r"\d{1,9}", text) and self.minimum <= int(text) <= self.maximum
        return int(text) if valid else None


class Hotkey(Setting[str]):
    """Qt's portable text for one key combination."""

    @property
    def accepts(self) -> str:
        return 'one key with Ctrl, Alt or Meta, such as "Meta+Shift+G", or "" for none'

    def _read(self, text: str) -> str | None:
        match = _SHORTCUT.fullmatch(text)
        # With Shift alone, the hotkey would swallow a capital letter in every program.
        return text if not text or (match and match[1].lower() != "shift+") else None


class Region(Setting[str]):
    @property
    def accepts(self) -> str:
        return f'a two-letter country code such as "GB", or "{AUTO}"'

    def _read(self, text: str) -> str | None:
        if text.lower() == AUTO:
            return AUTO
        from phonenumbers import SUPPORTED_REGIONS  # too slow for `--help`

        return text.upper() if text.upper() in SUPPORTED_REGIONS else None
