"""Start at login, by the XDG Autostart and Desktop Entry specifications."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from app.platform.launch import launch_command
from app.platform.login_file import save_login_file

# Desktops switch an entry off with one of these, rather than by deleting it.
_SWITCHED_OFF = re.compile(rb"^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false)", re.MULTILINE)


class XdgAutostart:
    def is_enabled(self) -> bool:
        try:
            return not _SWITCHED_OFF.search(_entry_path().read_bytes())
        except OSError:
            return False

    def set_enabled(self, enabled: bool, arguments: Sequence[str] = ()) -> None:
        command = " ".join(map(_quoted, launch_command(*arguments)))
        entry = (
            f"[Desktop Entry]\nType=Application\nName=ChatGuard\nIcon=chatguard\nExec={command}\n"
        )
        save_login_file(_entry_path(), os.fsencode(entry) if enabled else None)


def _entry_path() -> Path:
    config = os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"
    return Path(config, "autostart", "chatguard.desktop")


def _quoted(argument: str) -> str:
    """Exec is escaped twice: as a quoted argument, and then as a string value."""
    inner = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%")
    return '"' + inner.replace("\\", "\\\\").replace("\n", "\\n") + '"'
