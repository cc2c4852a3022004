"""The file that makes Linux or macOS start a program at login."""

from pathlib import Path

from app.platform.errors import DesktopError


def save_login_file(path: Path, content: bytes | None) -> None:
    """Write the file, or with None remove it."""
    try:
        if content is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        raise DesktopError(f"Could not change {path}: {error.strerror}.") from error
