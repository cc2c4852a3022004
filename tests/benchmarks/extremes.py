"""`chatguard redact` on awkward input at two sizes, under a cap on memory and time."""

import argparse
import json
import sys

from guard.text.limits import MAX_INPUT_BYTES
from tests.benchmarks.command import CHATGUARD, measured

CAPS = ["timeout", "300", "prlimit", f"--data={1500 * 10**6}"]
ANSWERED = (0, 3)
UNITS = {
    "one line of prose": "The train was late again, so we walked. I have asthma. ",
    "one line with no full stop": "and then we walked on ",
    "one word": "a",
    "newlines": "\n",
    "digits": "1234567890",
    "a@a.": "a@a.",
    "addresses": "kit@post.example ",
    "lone surrogates": "so \ud800 ",
    "right-to-left": "\u05e9\u05dc\u05d5\u05dd \u05e2\u05d5\u05dc\u05dd. ",
}


def redact(unit, size):
    """JSON lines, as only they can carry a lone surrogate."""
    repeats = size // len(json.dumps(unit)[1:-1])
    line = json.dumps({"text": unit * repeats}) + "\n"
    return measured([*CAPS, *CHATGUARD, "redact", "--jsonl"], line.encode())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=float, nargs="+", default=[1, 10])
    sizes = parser.parse_args().megabytes
    failed = False
    for name, unit in UNITS.items():
        runs = [redact(unit, int(size * 1e6)) for size in sizes]
        failed |= any(run.status not in ANSWERED for run in runs)
        cells = (
            f"{size:g} MB: {run.seconds:5.1f} s, peak {run.megabytes:3.0f} MB, exit {run.status}"
            for size, run in zip(sizes, runs, strict=True)
        )
        print(f"{name:<28}", "   ".join(cells), flush=True)
    run = redact("word ", 2 * MAX_INPUT_BYTES)
    print(f"twice the limit: {run.seconds:.1f} s, peak {run.megabytes:.0f} MB, exit {run.status}")
    return failed or run.status == 0


if __name__ == "__main__":
    sys.exit(main())
