import threading
from itertools import count, islice

import pytest

from guard.parallel import mapped


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("length", [0, 1, 2, 128, 300])
def test_results_keep_their_order(threads, length):
    assert list(mapped(str, range(length), threads)) == list(map(str, range(length)))


def test_items_are_worked_on_at_once():
    both_started = threading.Barrier(2, timeout=30)
    assert sorted(mapped(lambda _: both_started.wait(), "ab", 2)) == [0, 1]


def test_an_endless_source_is_read_only_a_little_ahead():
    source = count()
    assert list(islice(mapped(abs, source, 2), 3)) == [0, 1, 2]
    assert next(source) < 1000
