"""Read rows with an exported model, exactly as the product would."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from guard.detection.model import Model, Reading
from guard.text.folding import fold
from models.rows import Row, window_of


def readings(model: Model, rows: Sequence[Row], threads: int = 2) -> list[Reading]:
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(lambda row: model.read(fold(row["text"]), window_of(row)), rows))


def probabilities(model: Model, rows: Sequence[Row], threads: int = 2) -> NDArray[np.float64]:
    """A line a row: the probability of disclosure, then of each category."""
    return np.array([[r.score, *r.categories.values()] for r in readings(model, rows, threads)])
