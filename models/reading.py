"""Read rows with an exported model, exactly as the product would."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from guard.detection.model import Model, Reading
from guard.parallel import mapped
from guard.text.folding import fold
from models.rows import Row, window_of


def readings(model: Model, rows: Sequence[Row]) -> list[Reading]:
    return list(mapped(lambda row: model.read(fold(row["text"]), window_of(row)), rows))


def probabilities(model: Model, rows: Sequence[Row]) -> NDArray[np.float64]:
    """A line a row: the probability of disclosure, then of each category."""
    return np.array([[r.score, *r.categories.values()] for r in readings(model, rows)])


def with_scores(model: Model, rows: Sequence[Row]) -> list[Row]:
    scores = probabilities(model, rows).round(4).tolist()
    return [{**row, "soft": soft} for row, soft in zip(rows, scores, strict=True)]
