"""Times the app on X11: launch, idling, typing, popup, long clip. It overwrites the clipboard.

xvfb-run -a python -m tests.benchmarks.app
"""

import argparse
import statistics
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from app.compose.draft import PAUSE_MS
from app.shell.window import Tab
from guard.masking.masker import Replacement
from tests.app.driver import OtherProgram, until
from tests.benchmarks.command import CHATGUARD
from tests.benchmarks.desk import PRIVATE, empty_home, prose, resident_megabytes, running_app


def report(name, figure, unit, target):
    print(f"{name:<50}{figure:>9.2f} {unit:<3} target {target}")


def since(start):
    return (time.perf_counter() - start) * 1000


def wait_for_window(title):
    command = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
    deadline = time.monotonic() + 60
    while subprocess.run(command, capture_output=True).returncode:
        assert time.monotonic() < deadline, f"no window is called {title}"
        time.sleep(0.01)


def cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def time_launch(command, idle_seconds):
    """The real command. It is ready when a clip, copied once the window shows, raises its popup."""
    start = time.perf_counter()
    with (
        subprocess.Popen(command) as app,
        closing(OtherProgram()) as other,
    ):
        try:
            wait_for_window("ChatGuard")
            report("launch to window", since(start), "ms", "500")
            time.sleep(0.2)
            other.copy(PRIVATE)
            wait_for_window("ChatGuard popup")
            report("launch to first verdict", since(start), "ms", "1500")
            other.copy("The notes are in the shared folder.")
            time.sleep(2)
            before = cpu_seconds(app.pid)
            time.sleep(idle_seconds)
            report("idle CPU", 100 * (cpu_seconds(app.pid) - before) / idle_seconds, "%", "0.1")
            report("resident", resident_megabytes(app.pid), "MB", "220")
        finally:
            app.terminate()


def time_typing(user, words, rounds):
    user.write(prose(words, words=words))
    length = len(user.editor.text)
    times = []
    for number in range(rounds):
        sentence = f"My private email is dana{number}.{words}@gmail.com."
        user.editor.move_caret(len(user.editor.text))
        QTest.keyClicks(user.editor, f" {sentence}")
        start = time.perf_counter()
        until(lambda sentence=sentence: sentence in user.underlined())
        times.append(since(start) - PAUSE_MS)
        user.editor.apply([Replacement(length, len(user.editor.text), "")])
    report(f"pause to underline, {words:,} words (median)", statistics.median(times), "ms", "50")
    user.write("")


def time_popup(user, rounds):
    times = []
    for number in range(rounds):
        user.popup.hide()
        start = time.perf_counter()
        user.other.copy(f"{PRIVATE} I have been off work for {number + 2} weeks.")
        until(user.popup.isVisible)
        times.append(since(start))
    report("copy to popup (median)", statistics.median(times), "ms", "100")


@contextmanager
def reporting_stalls(name):
    ticks = [time.perf_counter()]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    yield
    timer.stop()
    report(f"longest stall, {name}", 1000 * max(b - a for a, b in pairwise(ticks)), "ms", "50")


def time_long_clip(user, characters):
    text, name = prose(1, characters=characters), f"{characters / 1e6:g} MB clip"
    user.popup.hide()
    with reporting_stalls(name):
        start = time.perf_counter()
        user.other.copy(text)
        until(user.popup.isVisible, 600)
        report(f"first findings, {name}", since(start), "ms", "-")
        until(lambda: not user.clips.standing.words.endswith("…"), 600)
        report(f"whole check, {name}", since(start), "ms", "-")
    with reporting_stalls(f"reviewing the {name}"):
        QTimer.singleShot(10, user.app.commands.review.trigger)
        until(lambda: user.window.tabs.currentIndex() == Tab.REVIEW)
        review = user.window.review
        until(lambda: review.editor.text == text and review.draft.is_checked, 600)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=10_000, help="in the long draft")
    parser.add_argument("--clip", type=int, default=1_000_000, help="characters in the long clip")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--idle", type=float, default=30, help="seconds")
    options = parser.parse_args()
    with empty_home():
        time_launch(CHATGUARD, options.idle)
        with running_app() as user:
            for words in (10, options.words):
                time_typing(user, words, options.rounds)
            time_popup(user, options.rounds)
            time_long_clip(user, options.clip)


if __name__ == "__main__":
    main()
