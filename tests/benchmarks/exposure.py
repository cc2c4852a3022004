"""SL-SDMA against re-running mlxtend's FP-growth at each slide, one message a slide."""

import argparse
import gc
import time
import tracemalloc
from collections import deque
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import islice
from random import Random

import pandas as pd
from mlxtend.frequent_patterns import fpgrowth
from mlxtend.preprocessing import TransactionEncoder

from guard.exposure.threshold import learn_threshold, retuned
from guard.exposure.tree import MAX_ITEMSET, Tree
from guard.exposure.window import Transaction, Window

WINDOW = timedelta(days=30)
MESSAGES_A_DAY = 50


def messages(count):
    """Two in five disclose: a routine, or terms from a long-tailed vocabulary that drifts."""
    random, now = Random(0), datetime(2020, 1, 1)
    for number in range(count):
        now += timedelta(days=random.expovariate(MESSAGES_A_DAY))
        drift, draw, terms = number // 2000, random.random(), []
        if draw < 0.1:
            routine = drift + random.randrange(8)
            terms = [f"routine {routine} {part}" for part in "abcd" if random.random() < 0.7]
        elif draw < 0.4:
            terms = [
                f"term {drift + int(2000 ** random.random())}" for _ in range(random.randint(1, 4))
            ]
        yield Transaction(now, tuple(terms))


def slide_through(count):
    """Yield the tree after each slide. The threshold is learned again every day."""
    tree, day = Tree(Window(WINDOW), Fraction(1)), None
    for message in messages(count):
        tree.slide(message.time, [message])
        if message.time.date() != day:
            day, tree = message.time.date(), retuned(tree, learn_threshold(tree.window))
        yield tree


def time_ours(count, sampled):
    """Read every itemset with its support at every slide, as FP-growth gives them."""
    answers, started = {}, time.process_time()
    for number, tree in enumerate(slide_through(count)):
        frequent = tree.frequent()
        if number in sampled:
            answers[number] = tree.least_support, frequent
    return time.process_time() - started, answers


def time_peer(count, answers):
    """Time FP-growth alone, leaving out the building of its input, and compare the results."""
    window, seconds = deque(), 0.0
    for number, message in enumerate(messages(count)):
        window.append(message)
        while message.time - window[0].time >= WINDOW:
            window.popleft()
        if number not in answers:
            continue
        least_support, ours = answers[number]
        encoder = TransactionEncoder()
        table = pd.DataFrame(
            encoder.fit_transform([m.terms for m in window]), columns=encoder.columns_
        )
        started = time.process_time()
        found = fpgrowth(
            table, (least_support - 0.5) / len(window), use_colnames=True, max_len=MAX_ITEMSET
        )
        seconds += time.process_time() - started
        theirs = {
            tuple(sorted(row.itemsets)): round(row.support * len(window))
            for row in found.itertuples()
        }
        assert theirs == ours, f"the results differ at slide {number}"
    return seconds


def print_memory(count):
    tracemalloc.start()
    for number, tree in islice(
        enumerate(slide_through(count), 1), count // 4 - 1, None, count // 4
    ):
        gc.collect()
        megabytes = tracemalloc.get_traced_memory()[0] / 1e6
        print(
            f"after {number:,} messages: {len(tree.window):,} in the window, "
            f"{len(tree):,} nodes, {megabytes:.1f} MB"
        )
    tracemalloc.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="messages")
    parser.add_argument("--samples", type=int, default=200, help="slides at which FP-growth runs")
    options = parser.parse_args()
    step = max(1, options.size // options.samples)
    sampled = range(step // 2, options.size, step)

    ours, answers = time_ours(options.size, sampled)
    measured = time_peer(options.size, answers)
    peer = measured / len(sampled) * options.size
    print(f"SL-SDMA:   {ours:.1f} s of CPU, measured over all {options.size:,} slides")
    if step == 1:
        print(f"FP-growth: {peer:.1f} s of CPU, measured over all slides")
    else:
        print(
            f"FP-growth: {peer:.1f} s of CPU, EXTRAPOLATED from {measured:.2f} s "
            f"for a sample of {len(sampled):,} evenly spaced slides"
        )
    print(f"{peer / ours:.0f}x faster, with the same itemsets and supports at each slide compared")
    print_memory(options.size)


if __name__ == "__main__":
    main()
