"""Start at login through a launch agent."""

import plistlib
from collections.abc import Sequence
from pathlib import Path

from app.platform.launch import launch_command
from app.platform.login_file import save_login_file

_LABEL = "org.chatguard.ChatGuard"


class LaunchAgent:
    def is_enabled(self) -> bool:
        return _path().exists()

    def set_enabled(self, enabled: bool, arguments: Sequence[str] = ()) -> None:
        agent = {
            "Label": _LABEL,
            "ProgramArguments": launch_command(*arguments),
            "RunAtLoad": True,
            "ProcessType": "Interactive",  # launchd throttles other jobs
        }
        save_login_file(_path(), plistlib.dumps(agent) if enabled else None)


def _path() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
