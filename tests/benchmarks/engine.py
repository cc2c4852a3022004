"""`Guard.check` and the command line from a cold start, beside Presidio in the same run."""

import argparse
import statistics
import sys
import time
from itertools import islice

from guard import Guard, Masker, Turn
from tests.benchmarks.command import CHATGUARD, typical
from tests.benchmarks.peer import presidio_analyzer
from tests.benchmarks.texts import paragraphs, sentences

MESSAGE = "Hi there. I was diagnosed with lupus, so write to kit@post.example"
PRESIDIO = (
    "from models.baselines.peers import presidio_analyzer;"
    f"presidio_analyzer().analyze({MESSAGE!r}, 'en')"
)
COLD = {
    "chatguard check": [*CHATGUARD, "check", MESSAGE],
    "chatguard redact": [*CHATGUARD, "redact", MESSAGE],
    "Presidio": [sys.executable, "-c", PRESIDIO],
}


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def side_by_side(title, inputs, guard, analyzer):
    ours, theirs = [], []
    for text, context in inputs:
        guard.forget()
        ours.append(milliseconds(guard.check, text, context))
        theirs.append(milliseconds(analyzer.analyze, text, "en"))
    for name, average in (("mean", statistics.mean), ("median", statistics.median)):
        mine, peer = average(ours), average(theirs)
        print(f"{title}, {name}: {mine:.2f} ms, Presidio {peer:.2f} ms, {peer / mine:.1f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=1000)
    count = parser.parse_args().messages
    guard, analyzer, source = Guard(), presidio_analyzer(), sentences()
    guard.check(MESSAGE)
    analyzer.analyze(MESSAGE, "en")
    replies = [(next(source), [Turn("them", other)]) for other in islice(sentences(), 1, count + 1)]
    side_by_side("one sentence with context", replies, guard, analyzer)
    side_by_side("one sentence alone", [(text, []) for text, _ in replies], guard, analyzer)
    five = [(text, []) for text in islice(paragraphs(), count // 5)]
    side_by_side("five sentences", five, guard, analyzer)
    long = "".join(islice(paragraphs(), count // 3))
    side_by_side(f"{len(long) // 1000} kB", [(long, [])], guard, analyzer)
    print(f"masking it: {milliseconds(Masker().mask, long, guard.check(long)):.0f} ms")
    for name, command in COLD.items():
        run = typical(command)
        print(f"cold {name}: {run.seconds:.2f} s, {run.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
