"""A custom shortcut in GNOME's keyboard settings."""

import ast
import json
import shlex

from app.platform.errors import DesktopError
from app.platform.freedesktop.programs import output_of
from app.platform.keys import Chord
from app.platform.launch import launch_command

_SCHEMA = "org.gnome.settings-daemon.plugins.media-keys"
_PATH = "/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings/chatguard/"
_ENTRY = f"{_SCHEMA}.custom-keybinding:{_PATH}"
_MODIFIERS = {"Ctrl": "<Control>", "Alt": "<Alt>", "Shift": "<Shift>", "Meta": "<Super>"}
_REFUSED = (
    "GNOME's keyboard settings could not be changed. "
    "Add a shortcut for “chatguard review” under Settings, Keyboard."
)


class GnomeShortcut:
    def is_installed(self) -> bool:
        try:
            return _PATH in _entries()
        except DesktopError:
            return False

    def install(self, keys: str) -> None:
        chord, entries = Chord.parse(keys), _entries()
        binding = "".join(_MODIFIERS[name] for name in chord.modifiers) + chord.keysym_name
        _set(_ENTRY, "name", "ChatGuard: review the clipboard")
        _set(_ENTRY, "command", shlex.join(launch_command("review")))
        _set(_ENTRY, "binding", binding)
        if _PATH not in entries:
            _set(_SCHEMA, "custom-keybindings", [*entries, _PATH])
        if not self.is_installed():  # gsettings reports success even when dconf cannot save
            raise DesktopError(_REFUSED)

    def remove(self) -> None:
        _set(_SCHEMA, "custom-keybindings", [path for path in _entries() if path != _PATH])
        _gsettings("reset-recursively", _ENTRY)


def _entries() -> list[str]:
    printed = _gsettings("get", _SCHEMA, "custom-keybindings")
    return list(ast.literal_eval(printed.removeprefix("@as ")))


def _set(schema: str, key: str, value: str | list[str]) -> None:
    _gsettings("set", schema, key, json.dumps(value, ensure_ascii=False))


def _gsettings(*arguments: str) -> str:
    return output_of("gsettings", *arguments, failure=_REFUSED)
