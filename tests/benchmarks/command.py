"""Run a program as a user would, and measure it."""

import subprocess
import sys
from typing import NamedTuple

CHATGUARD = [sys.executable, "-m", "guard"]
# Linux hands a parent's peak memory down to its child, so a small new parent does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    status: int


def measured(command, given=b""):
    measuring = [sys.executable, "-S", "-c", _MEASURE, *command]
    printed = subprocess.run(measuring, input=given, capture_output=True, check=True).stdout
    status, seconds, kilobytes = printed.split()
    return Run(float(seconds), int(kilobytes) / 1024, int(status))


def typical(command, given=b"", runs=5):
    median = sorted(measured(command, given) for _ in range(runs))[runs // 2]
    assert median.status in (0, 1), f"{command[0]} failed"
    return median
