import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from guard.anonymize.partition import Axis, left_sizes, partition


def axis(codes):
    return Axis(np.array(codes), np.linspace(0, 1, max(codes) + 1))


def test_five_rows_become_two_and_three():
    groups = partition(np.zeros(5, int), [axis([4, 0, 3, 1, 2])], 2)
    assert groups.tolist() == [1, 0, 1, 0, 1]


def test_the_cut_is_not_at_the_median():
    assert left_sizes(np.array([15, 19, 24]), 5).tolist() == [5, 7, 12]


def test_the_cut_that_loses_least_is_made():
    narrow = Axis(np.array([0, 1, 0, 1]), np.array([0, 0.1, 1]))
    assert partition(np.zeros(4, int), [narrow, axis([0, 0, 1, 1])], 2).tolist() == [0, 0, 1, 1]


@settings(deadline=None)
@given(st.integers(2, 9), st.lists(st.integers(0, 90), min_size=1, max_size=5), st.integers(0, 99))
def test_each_period_gets_floor_n_over_k_groups_of_k_to_2k_less_one(k, extras, seed):
    random = np.random.default_rng(seed)
    periods = random.permutation(np.repeat(range(len(extras)), [k + extra for extra in extras]))
    groups = partition(periods, [axis(random.integers(0, n, len(periods))) for n in (1, 3, 50)], k)
    sizes = np.bincount(groups)
    assert k <= sizes.min() <= sizes.max() < 2 * k
    expected = [(k + extra) // k for extra in extras]
    assert [len(set(groups[periods == p])) for p in range(len(extras))] == expected
    assert len(sizes) == sum(expected)
