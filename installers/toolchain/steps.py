"""Running a program, and preparing a folder."""

import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any


def run(*command: str | Path, **options: Any) -> None:
    subprocess.run(command, check=True, **options)


def output(*command: str | Path, **options: Any) -> str:
    return str(subprocess.check_output(command, encoding="utf-8", **options))


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def cached(folder: Path, recipe: str, create: Callable[[], None]) -> Path:
    """Call `create` to fill the folder, unless it has once finished for the same recipe."""
    stamp = folder.with_name(f"{folder.name}.recipe")
    if not (folder.exists() and stamp.exists() and stamp.read_text() == recipe):
        print(f"Setting up {folder}", flush=True)
        stamp.unlink(missing_ok=True)
        emptied(folder).rmdir()
        create()
        stamp.write_text(recipe)
    return folder
