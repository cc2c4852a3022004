"""Yes/no figures, with 95% bootstrap intervals."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
RESAMPLES = 1000


def f1(truth: Flags, said: Flags) -> float:
    return float(2 * (truth & said).sum() / max(1, truth.sum() + said.sum()))


def with_interval(figure: Callable[..., float], *columns: NDArray[np.generic]) -> str:
    size = len(columns[0])
    draws = np.random.default_rng(0).integers(size, size=(RESAMPLES, size))
    low, high = np.quantile([figure(*(c[draw] for c in columns)) for draw in draws], [0.025, 0.975])
    return f"{figure(*columns):.3f} ({low:.2f}-{high:.2f})"


def print_line(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*titles: str) -> None:
    print()
    print_line(titles)
    print_line(["---"] * len(titles))
