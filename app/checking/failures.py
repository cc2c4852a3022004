"""Failures are named without an exception's own message, which may quote the user's text."""

import sys
import threading
import traceback
from types import TracebackType


def sentence(words: str) -> str:
    """Errors are worded to follow a colon; this lets one stand alone."""
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "”")) else ".")


def keep_messages_out_of_tracebacks() -> None:
    sys.excepthook = _print_frames
    threading.excepthook = lambda e: _print_frames(e.exc_type, e.exc_value, e.exc_traceback)
    sys.unraisablehook = lambda e: _print_frames(e.exc_type, e.exc_value, e.exc_traceback)


def _print_frames(
    kind: type[BaseException], _: BaseException | None, frames: TracebackType | None
) -> None:
    if sys.stderr:  # a windowed build has none
        print(f"chatguard: internal error ({kind.__name__})", file=sys.stderr)
        traceback.print_tb(frames)
