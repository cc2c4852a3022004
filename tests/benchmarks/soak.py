"""Copies and types for long; memory must stay near its warm level. It overwrites the clipboard.

xvfb-run -a python -m tests.benchmarks.soak
"""

import argparse
import sys

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.app.driver import spin
from tests.benchmarks.desk import PRIVATE, empty_home, resident_megabytes, running_app, sentences

ALLOWED_GROWTH = 0.10
WARM_UP = 0.1  # of the run
DRAFT_CHARACTERS = 1500


def type_sentence(user, sentence):
    for word in sentence.split():
        QTest.keyClicks(user.editor, f"{word} ")
        spin(0)
    user.draft.check()
    user.settle()
    if len(user.editor.text) > DRAFT_CHARACTERS:
        QTest.keyClick(user.editor, Qt.Key.Key_Return)
        user.copy_masked()


def soak(user, clips, keystrokes):
    """Return the resident megabytes after warming up and at the end."""
    copied, typed, keys, warm = sentences(1), sentences(2), 0, None
    for done in range(1, clips + 1):
        user.copy(next(copied))
        if user.popup.isVisible():
            user.press("Dismiss")
        while keys < keystrokes * done / clips:
            type_sentence(user, sentence := next(typed))
            keys += len(sentence)
        if warm is None and done >= clips * WARM_UP:
            warm = resident_megabytes()
    return warm, resident_megabytes()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", type=int, default=10_000)
    parser.add_argument("--keystrokes", type=int, default=100_000)
    options = parser.parse_args()
    with empty_home(), running_app() as user:
        warm, end = soak(user, options.clips, options.keystrokes)
        user.copy(PRIVATE)
        right = user.clips.standing.state == "found" and user.popup.isVisible()
    growth = end / warm - 1
    print(f"warm {warm:.1f} MB, end {end:.1f} MB, growth {growth:+.1%}")
    print(f"last clip's verdict: {'right' if right else 'wrong'}")
    return 0 if right and growth <= ALLOWED_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
