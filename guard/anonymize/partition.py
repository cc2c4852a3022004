"""DIDF: cut each period of n rows into floor(n / k) groups of k to 2k - 1 rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]
Floats = NDArray[np.float64]


class Axis(NamedTuple):
    """One quasi-identifier."""

    codes: Indices  # each row's value, numbered in sorted order
    positions: Floats  # where each code lies, from 0 to 1


def left_sizes(sizes: Indices, k: int) -> Indices:
    """Where to cut. Unlike a cut at the median, this never costs a group."""
    groups, spare = sizes // k, sizes % k
    return groups // 2 * k + spare // 2


def partition(period_of_row: Indices, axes: Sequence[Axis], k: int) -> Indices:
    """Number each row's group, in order of period. Every period must have `k` rows or more.

    The parts lie side by side in one array, so a level of the recursion is one sort an axis.
    """
    total = len(period_of_row)
    ranks = [_ranks(axes, leading) for leading in axes]
    positions = [axis.positions[axis.codes] for axis in axes]
    rows = np.argsort(period_of_row, kind="stable")
    starts = np.flatnonzero(np.diff(period_of_row[rows], prepend=-1))
    while True:
        sizes = np.diff(starts, append=total)
        part = np.repeat(np.arange(len(starts)), sizes)
        divisible = sizes >= 2 * k
        if not divisible.any():
            break
        starts = np.sort(np.concatenate([starts, (starts + left_sizes(sizes, k))[divisible]]))
        # Try the cut along every axis, and keep for each part the one that loses least.
        trials = np.stack([rows[np.argsort(part * total + rank[rows])] for rank in ranks])
        losses = [np.bincount(part[starts], _losses(trial, starts, positions)) for trial in trials]
        rows = trials[np.argmin(losses, axis=0)[part], np.arange(total)]
    group_of_row = np.empty(total, np.int64)
    group_of_row[rows] = part
    return group_of_row


def _ranks(axes: Sequence[Axis], leading: Axis) -> Indices:
    """Order rows along one axis. The others break ties, which keeps equal rows together."""
    order = np.lexsort([*(axis.codes for axis in axes if axis is not leading), leading.codes])
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order))
    return ranks


def _losses(rows: Indices, starts: Indices, positions: list[Floats]) -> Floats:
    """Each part's widths on all axes, summed, times its size."""
    widths = np.zeros(len(starts))
    for position in positions:
        values = position[rows]
        widths += np.maximum.reduceat(values, starts) - np.minimum.reduceat(values, starts)
    return widths * np.diff(starts, append=len(rows))
