"""What was on the clipboard, as frozen data. No repr shows the user's text."""

from dataclasses import dataclass, field
from enum import Enum


class Unread(Enum):
    """Why a clip has no text."""

    EMPTY = "empty"
    CONCEALED = "concealed"
    NOT_TEXT = "not_text"  # an image, files or some program's own format
    TOO_LARGE = "too_large"
    UNREACHABLE = "unreachable"


@dataclass(frozen=True)
class Clip:
    """One copy. It has either text or a reason in `unread`."""

    serial: int  # tells this copy from a later one of the same text
    text: str = field(default="", repr=False)
    links: tuple[str, ...] = field(default=(), repr=False)  # targets that only the HTML holds
    unread: Unread | None = None


@dataclass(frozen=True)
class Snapshot:
    """Every format of a clip under the system's own names, kept for undo."""

    formats: tuple[tuple[str, bytes], ...] = field(repr=False)
