"""Times the clipboard adapter on X11, with xclip as the other program. It overwrites the clipboard.

xvfb-run -a python -m tests.benchmarks.clipboard
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from app.platform import create_desktop


def copy(clipboard, text):
    """Milliseconds from starting xclip until the clip is reported."""
    clips, loop = [], QEventLoop()
    clipboard.watch(lambda clip: (clips.append(clip), loop.quit()))
    with tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        start = time.perf_counter()
        command = ["xclip", "-selection", "clipboard"]
        owner = subprocess.Popen(command, stdin=source, stderr=subprocess.DEVNULL)
        loop.exec()
        elapsed = time.perf_counter() - start
        owner.wait()
    assert clips[-1].text == text
    return elapsed * 1000


def longest_stall(work):
    ticks = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    ticks.append(time.perf_counter())
    timer.stop()
    return max(later - earlier for earlier, later in pairwise(ticks)) * 1000


def idle_cpu_percent(seconds):
    loop, start = QEventLoop(), time.process_time()
    QTimer.singleShot(seconds * 1000, loop.quit)
    loop.exec()
    return (time.process_time() - start) / seconds * 100


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=1000)
    parser.add_argument("--bytes", type=int, default=1_000_000)
    parser.add_argument("--idle-seconds", type=int, default=10)
    options = parser.parse_args()
    QApplication([])
    desktop = create_desktop()
    clipboard = desktop.clipboard

    for number in range(20):
        copy(clipboard, f"warm-up {number}")
    warm = peak_megabytes()
    times = [copy(clipboard, f"message {number}") for number in range(options.copies)]
    print(f"copy to callback, median    {statistics.median(times):.1f} ms")
    print(f"memory over {options.copies} copies    {warm:.0f} MB to {peak_megabytes():.0f} MB")
    stall = longest_stall(lambda: copy(clipboard, "word " * (options.bytes // 5)))
    print(f"longest stall, {options.bytes} bytes    {stall:.1f} ms")
    print(f"idle CPU    {idle_cpu_percent(options.idle_seconds):.3f} %")
    desktop.close()


if __name__ == "__main__":
    main()
