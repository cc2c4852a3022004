"""Running one of the desktop's own commands."""

import os
import subprocess
import sys

from app.platform.errors import DesktopError


def output_of(*command: str, failure: str) -> str:
    """Raises DesktopError, with `failure` as its sentence."""
    environment = dict(os.environ)
    if getattr(sys, "frozen", False):  # the bundle's libraries must not shadow the system's
        environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
    try:
        return subprocess.check_output(
            command, env=environment, stderr=subprocess.DEVNULL, encoding="utf-8", timeout=10
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise DesktopError(failure) from error
