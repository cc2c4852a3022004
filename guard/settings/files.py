"""Where things are stored, and how a file is replaced whole or not at all."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import appdirs

from guard.errors import GuardError

VERSION = 1
MAX_FILE_BYTES = 4_000_000
_LOCK_WAIT_SECONDS = 10


class StorageError(GuardError):
    """Something could not be read or saved. What was stored before is as it was."""


def settings_path() -> Path:
    # appdirs gives a relative path when an XDG variable is set but empty.
    return Path.home().joinpath(appdirs.user_config_dir("chatguard", False), "settings.toml")


def data_path(name: str) -> Path:
    return Path.home().joinpath(appdirs.user_data_dir("chatguard", False), name)


def read_bytes(path: Path) -> bytes | None:
    """Return None if there is no such file, which is not the same as being unable to read it."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StorageError(f"{path} cannot be read ({error.strerror})") from None
    if len(content) > MAX_FILE_BYTES:
        raise StorageError(f"{path} is over the limit of {MAX_FILE_BYTES // 10**6} MB")
    return content


def read_toml(path: Path) -> dict[str, Any] | None:
    if (content := read_bytes(path)) is None:
        return None
    try:
        document = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise StorageError(f"{path} is not saved as UTF-8") from None
    except (ValueError, RecursionError) as error:
        _, found, place = str(error).rpartition(" (at ")  # the rest may quote the file
        where = f" (at {place}" if found else ""
        raise StorageError(f"{path} is not valid TOML{where}") from None
    require_version(document.pop("version", VERSION), path)
    return document


def require_version(version: object, source: object) -> None:
    if isinstance(version, int) and version > VERSION:
        raise StorageError(f"{source} is for a newer version of ChatGuard")
    if str(version) != str(VERSION):
        raise StorageError(f"{source} has an unknown version (expected the number {VERSION})")


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Keep other threads and processes out from the reading of `path` to its replacement."""
    from filelock import FileLock  # slow to import, and most runs only read

    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), _LOCK_WAIT_SECONDS):
            yield
    except OSError as error:
        reason = error.strerror or "another ChatGuard is using it"
        raise StorageError(f"{path} could not be changed ({reason})") from None


def replace_file(path: Path, content: bytes) -> None:
    """Call within `changing(path)`. A symbolic link, as dotfile managers make, stays a link."""
    draft = _draft_of(path)
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path.resolve())
    finally:
        draft.unlink(missing_ok=True)
    if os.name == "posix":  # or a power cut could undo the rename
        folder = os.open(draft.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_toml(path: Path, document: Mapping[str, object]) -> None:
    """Call within `changing(path)`."""
    import tomli_w

    replace_file(path, tomli_w.dumps({"version": VERSION, **document}).encode())


def update_toml(path: Path, key: str, value: object) -> None:
    """Change one value, or drop it if None. A damaged or newer file is refused, not replaced."""
    with changing(path):
        document = {**(read_toml(path) or {}), key: value}
        write_toml(path, {name: kept for name, kept in document.items() if kept is not None})


def remove_file(path: Path) -> None:
    """Call within `changing(path)`. Also removes the draft that a crash may have left."""
    _draft_of(path).unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def forget_file(path: Path) -> None:
    with changing(path):
        remove_file(path)


def _draft_of(path: Path) -> Path:
    target = path.resolve()
    return target.with_name(f".{target.name}.new")
