"""How the desktop can start this very installation."""

import sys
from pathlib import Path


def launch_command(*arguments: str) -> list[str]:
    """The command for `chatguard ARGUMENTS`, which needs neither PATH nor an active venv."""
    program = Path(sys.executable)  # not resolved: a venv's python is a link out of the venv
    if getattr(sys, "frozen", False):
        # A bundle has two launchers, and the other one would open a console.
        return [str(program.with_stem("chatguard-app")), *arguments]
    if sys.platform == "win32":
        program = program.with_name("pythonw.exe")  # opens no console
    # -P keeps a folder named "app" or "guard" in the working directory from being imported.
    return [str(program), "-P", "-m", "guard", *arguments]
