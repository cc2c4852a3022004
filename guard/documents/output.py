"""Write what the user asked for, whole or not at all, and never over an input."""

from collections.abc import Iterable
from pathlib import Path

from guard.errors import InputError
from guard.settings.files import replace_file


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def refuse_to_overwrite(target: Path, inputs: Iterable[Path]) -> None:
    """Call before the work, so that a mistake costs no wait."""
    if any(is_same_file(target, source) for source in inputs):
        raise InputError(f"{target} is also an input: choose another name for the output")
    if not target.parent.is_dir() or (target.exists() and not target.is_file()):
        raise InputError(f"{target} cannot be written: name a file in a folder that exists")


def write_output(target: Path, text: str) -> None:
    try:
        replace_file(target, text.encode(errors="backslashreplace"))
    except OSError as error:
        raise InputError(f"{target} could not be written ({error.strerror})") from None
