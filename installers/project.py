"""What is being packaged, and where the builds keep their files."""

import os
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
# Outside the checkout: it holds whole Debian systems, which no linter or editor should walk.
WORK = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "chatguard-installers")

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VERSION: str = PYPROJECT["project"]["version"]
SUMMARY: str = PYPROJECT["project"]["description"]
PUBLISHER = "The ChatGuard contributors"
IDENTIFIER = "org.chatguard.ChatGuard"
CONSOLE, WINDOWED = "chatguard", "chatguard-app"


class BuildError(Exception):
    """A build cannot go on. The message says what to do."""
