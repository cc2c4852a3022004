"""Reading, scanning and redacting files."""

from pathlib import Path


def read_text(path: Path) -> str:
    """Return all of a file's text, or raise `InputError` if any of it cannot be read."""
    from guard.documents.files import whole_text

    return whole_text(path)
