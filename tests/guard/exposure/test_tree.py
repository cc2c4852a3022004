from collections import Counter
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard.exposure.threshold import learn_threshold, retuned
from guard.exposure.tree import MAX_ITEMSET, Tree
from guard.exposure.window import MAX_COMBINED_TERMS, Transaction, Window

START = datetime(2025, 1, 1)
HOUR = timedelta(hours=1)

# Each slide moves the clock on, and brings any number of messages.
slides = st.lists(
    st.tuples(
        st.sampled_from([0, 0, 1, 1, 2, 5, 40]),
        st.lists(st.frozensets(st.sampled_from("abcde")), max_size=5),
    ),
    max_size=40,
)
thresholds = st.fractions(Fraction(1, 20), 1, max_denominator=20)


def supports(messages):
    return Counter(
        itemset
        for terms in messages
        for size in range(1, (MAX_ITEMSET if len(terms) <= MAX_COMBINED_TERMS else 1) + 1)
        for itemset in combinations(sorted(terms), size)
    )


def brute_force(messages, threshold):
    return {s: n for s, n in supports(messages).items() if n >= threshold * len(messages)}


def positions(steps, hours):
    """Yield each slide's time and arrivals, with the messages that the window should then hold."""
    now, held = START, []
    for gap, batch in steps:
        now += gap * HOUR
        arrivals = [Transaction(now, tuple(terms)) for terms in batch]
        held = [message for message in held + arrivals if message.time > now - hours * HOUR]
        yield now, arrivals, [message.terms for message in held]


def random_steps(seed, count, vocabulary):
    random = Random(seed)
    for step in range(count):
        drift = step // 150
        terms = {
            str(drift + int(vocabulary ** random.random())) for _ in range(random.randrange(5))
        }
        yield random.choice([0, 1, 2]), [terms]


@settings(deadline=None, max_examples=250)
@given(slides, thresholds, st.integers(1, 30))
def test_every_window_position_matches_brute_force(steps, threshold, hours):
    # Reading the supports renews bounds, which could hide a loose one: so one tree is never read.
    read, unread = (Tree(Window(hours * HOUR), threshold) for _ in range(2))
    for now, arrivals, held in positions(steps, hours):
        read.slide(now, arrivals)
        unread.slide(now, arrivals)
        expected = brute_force(held, threshold)
        assert read.frequent() == expected
        assert unread.itemsets == expected.keys()


@pytest.mark.parametrize("threshold", [Fraction(1, 25), Fraction(2, 13), Fraction(1, 3)])
def test_wide_bounds_hold_over_a_long_drifting_stream(threshold):
    tree = Tree(Window(80 * HOUR), threshold)
    for now, arrivals, held in positions(random_steps(1, 800, 10), 80):
        tree.slide(now, arrivals)
        assert tree.itemsets == brute_force(held, threshold).keys()
    assert tree.frequent() == brute_force(held, threshold)


@settings(deadline=None, max_examples=80)
@given(slides, st.integers(1, 30))
def test_the_learned_threshold_is_the_highest_that_keeps_recurring_terms(steps, hours):
    tree = Tree(Window(hours * HOUR), Fraction(1))
    for now, arrivals, held in positions(steps, hours):
        tree.slide(now, arrivals)
        threshold = learn_threshold(tree.window)
        tree = retuned(tree, threshold)
        assert tree.frequent() == brute_force(held, threshold)
        if recurring := {s for s, n in supports(held).items() if len(s) == 1 and n >= 3}:
            assert recurring <= tree.itemsets
            assert not recurring <= brute_force(held, threshold + Fraction(1, 1000)).keys()


def test_a_slide_recounts_few_of_the_nodes():
    tree = Tree(Window(500 * HOUR), Fraction(1, 100))
    for now, arrivals, _ in positions(random_steps(2, 1500, 200), 0):
        tree.slide(now, arrivals)
    assert tree.recounts / 1500 < len(tree) / 20


def test_terms_that_left_the_window_leave_the_tree():
    tree = Tree(Window(50 * HOUR), Fraction(1, 10))
    for hour in range(3000):
        now = START + hour * HOUR
        tree.slide(now, [Transaction(now, ("always", f"once {hour}"))])
    assert len(tree) <= 3 * 50 * 2


def test_a_repeated_long_message_counts_term_by_term():
    terms = tuple(f"term {number}" for number in range(500))
    tree = Tree(Window(HOUR), Fraction(1, 2))
    messages = [terms] * 3 + [terms[:2]] * 3
    for message in messages:
        tree.slide(START, [Transaction(START, message)])
    assert tree.frequent() == brute_force(messages, Fraction(1, 2))
    assert len(tree) == 501
