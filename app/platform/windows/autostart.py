"""Start at login through the user's Run key."""

import subprocess
import sys
import winreg
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from app.platform.errors import DesktopError
from app.platform.launch import launch_command

assert sys.platform == "win32"  # mypy knows winreg only there

_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
# Task Manager leaves the Run value alone, and switches it off here with an odd first byte.
_APPROVED = r"Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run"
_NAME = "ChatGuard"


class RunKey:
    def is_enabled(self) -> bool:
        return bool(_value(_RUN)) and not (_value(_APPROVED) or b"\0")[0] % 2

    def set_enabled(self, enabled: bool, arguments: Sequence[str] = ()) -> None:
        try:
            _delete(_APPROVED)
            if enabled:
                command = subprocess.list2cmdline(launch_command(*arguments))
                with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
                    winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, command)
            else:
                _delete(_RUN)
        except OSError as error:
            raise DesktopError(f"Could not change the startup apps: {error.strerror}.") from error


def _value(path: str) -> Any:
    with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
        return winreg.QueryValueEx(key, _NAME)[0]
    return None


def _delete(path: str) -> None:
    with (
        suppress(FileNotFoundError),
        winreg.OpenKey(winreg.HKEY_CURRENT_USER, path, access=winreg.KEY_SET_VALUE) as key,
    ):
        winreg.DeleteValue(key, _NAME)
