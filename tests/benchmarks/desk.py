"""What the app's benchmarks share: an empty home, sample text, and a process's memory."""

import os
import random
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtWidgets import QApplication

from app.launch import prepare
from tests.app.driver import Driver

PRIVATE = "I was diagnosed with diabetes and my card number is 4111 1111 1111 1111."
_WHO = ["The team", "Our neighbour's cat", "The new printer", "That film", "The late train"]
_DID = ["turned up", "made a noise", "was discussed", "got a mention", "caused some delay"]
_WHEN = ["before lunch", "during the meeting", "once again", "after the update", "near the end"]


def sentences(seed):
    """Endless distinct sentences, of which one in twenty is private."""
    pick = random.Random(seed)
    while True:
        number = pick.randrange(10**5)
        if pick.random() < 0.05:
            yield f"I owe the bank ${number:,} and my private email is dana{number}@gmail.com.\n"
        else:
            parts = " ".join(map(pick.choice, (_WHO, _DID, _WHEN)))
            yield f"{parts}, as the notes say on page {number}. "


def prose(seed, *, words=float("inf"), characters=float("inf")):
    parts, source = [], sentences(seed)
    while words > 0 and characters > 0:
        parts.append(sentence := next(source))
        words, characters = words - len(sentence.split()), characters - len(sentence)
    return "".join(parts)


def resident_megabytes(pid="self"):
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


@contextmanager
def empty_home():
    with tempfile.TemporaryDirectory() as home:
        for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"):
            os.environ[name] = home
        yield


@contextmanager
def running_app():
    prepare(QApplication([]))
    user = Driver()
    try:
        yield user
    finally:
        user.close()
