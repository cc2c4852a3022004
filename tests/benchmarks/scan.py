"""Scan speed beside Presidio's batch analyzer, and time and memory as a file grows.

python -m tests.benchmarks.scan [--kilobytes 1000] [--growth 1 10] [--without-peer]
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from guard import Guard
from guard.documents.scanning import scan
from tests.benchmarks.command import CHATGUARD, typical
from tests.benchmarks.peer import presidio_analyzer
from tests.benchmarks.texts import paragraphs

FILES = 20


def write(path, size, source):
    with path.open("w", encoding="utf-8") as file:
        while file.tell() < size:
            file.write(next(source))
    return path


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ours(files):
    guard = Guard()
    guard.check("Load the model.")
    return seconds(lambda: sum(1 for _ in scan(guard, files)))


def presidio(files):
    """Take the better of one process and one for each core."""
    analyzer = presidio_analyzer()  # first, as it keeps Presidio from using the network
    from presidio_analyzer import BatchAnalyzerEngine

    analyzer.analyze("Load the model.", "en")
    batch = BatchAnalyzerEngine(analyzer)

    def analyze(processes):
        texts = [p for file in files for p in file.read_text(encoding="utf-8").split("\n\n") if p]
        batch.analyze_iterator(texts, "en", batch_size=64, n_process=processes)

    return min(seconds(lambda n=n: analyze(n)) for n in {1, os.cpu_count()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kilobytes", type=int, default=1000, help="text for the comparison")
    parser.add_argument("--growth", type=float, nargs="*", default=[1, 10], metavar="MB")
    parser.add_argument("--without-peer", action="store_true")
    options = parser.parse_args()
    source = paragraphs()
    with tempfile.TemporaryDirectory() as folder:
        each = options.kilobytes * 1000 // FILES
        files = [write(Path(folder, f"{number}.txt"), each, source) for number in range(FILES)]
        kilobytes = sum(file.stat().st_size for file in files) / 1000
        print(f"{FILES} files, {kilobytes:,.0f} kB, {os.cpu_count()} cores, loading left out")
        taken = ours(files)
        print(f"ChatGuard {taken:8.2f} s {kilobytes / taken:7.1f} kB/s")
        if not options.without_peer:
            theirs = presidio(files)
            print(f"Presidio  {theirs:8.2f} s {kilobytes / theirs:7.1f} kB/s")
            print(f"ChatGuard is {theirs / taken:.2f} times as fast")
        for megabytes in options.growth:
            large = write(Path(folder, "large.txt"), megabytes * 1e6, source)
            taken, peak, _ = typical([*CHATGUARD, "scan", "--json", large], runs=1)
            print(
                f"{megabytes:5g} MB {taken:.1f} s, {taken / megabytes:.1f} s/MB, peak {peak:.0f} MB"
            )


if __name__ == "__main__":
    main()
