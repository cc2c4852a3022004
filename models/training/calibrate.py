"""Fit the scores to probabilities and choose every threshold, on held-back training rows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from guard.detection.model import Model, Thresholds
from guard.detection.spans import spans_of
from guard.policy import Sensitivity
from guard.text.folding import fold
from models.reading import probabilities, readings
from models.rows import Row, discloses
from models.training.export import export, write_manifest
from models.training.network import Network

# The weight of recall against precision (the beta of an F-score) at each sensitivity.
RECALL_WEIGHT = {Sensitivity.RELAXED: 0.4, Sensitivity.BALANCED: 1.0, Sensitivity.STRICT: 2.5}
EXIT_LOSS = 0.003  # the share of any sample's flagged rows that each early exit may cost
HIGHEST_EXIT = 0.12  # a sentence that exits must not count as a disclosure, even when strict
WANTED_HIDDEN, WANTED_KEPT = 0.85, 0.88


def export_uncalibrated(network: Network, folder: Path, early_exit: float = 0.0) -> Model:
    export(network, folder)
    exits = len(network.exits)
    thresholds = Thresholds(
        dict.fromkeys(Sensitivity, 0.5),
        early_exits=[early_exit] * exits,
        span=0.5,
        category=0.45,
        private_contact=0.03,
    )
    write_manifest(folder, thresholds)
    return Model(folder)


def export_calibrated(
    network: Network, rows: Sequence[Row], for_exits: Sequence[Sequence[Row]], folder: Path
) -> None:
    truth = np.array([discloses(row) for row in rows])
    _platt_scale(network, probabilities(export_uncalibrated(network, folder), rows)[:, 0], truth)
    model = export_uncalibrated(network, folder)
    scores = probabilities(model, rows)[:, 0]
    bars = {str(level): best_threshold(scores, truth, w) for level, w in RECALL_WEIGHT.items()}
    caught = list(compress(rows, truth & (scores >= bars["balanced"])))
    exits = np.min([_exit_thresholds(model, each, bars["balanced"]) for each in for_exits], axis=0)
    span = _span_threshold(model, [row for row in caught if row["spans"]])
    exits = exits.clip(max=min(HIGHEST_EXIT, 0.75 * bars["strict"])).round(4).tolist()
    write_manifest(folder, replace(model.thresholds, disclosure=bars, early_exits=exits, span=span))


def _exit_thresholds(model: Model, rows: Sequence[Row], bar: float) -> NDArray[np.float64]:
    """An exit has only to agree with the last layer, which takes many rows but no labels."""
    flagged = [reading.early for reading in readings(model, rows) if reading.score >= bar]
    return np.quantile(flagged, EXIT_LOSS, axis=0)


def _platt_scale(network: Network, scores: NDArray[np.float64], truth: NDArray[np.bool_]) -> None:
    """Fold the fitted slope and offset into the head, so that run time has nothing to apply."""
    scores = scores.clip(1e-6, 1 - 1e-6)
    fitted = LogisticRegression().fit(np.log(scores / (1 - scores))[:, None], truth)
    head, slope = network.heads.sentence, fitted.coef_.item()
    with torch.no_grad():
        head.weight[0] *= slope
        head.bias[0] = head.bias[0] * slope + fitted.intercept_.item()


def best_threshold(scores: NDArray[np.float64], truth: NDArray[np.bool_], beta: float = 1) -> float:
    """The middle of the plateau of best F-scores, which is steadier than its peak."""
    bars = np.arange(0.01, 1, 0.01)
    said = scores >= bars[:, None]
    quality = (1 + beta**2) * (said & truth).sum(1) / (beta**2 * truth.sum() + said.sum(1))
    return round(float(np.median(bars[quality >= quality.max() - 0.005])), 2)


def _span_threshold(model: Model, rows: Sequence[Row]) -> float:
    def shortfall(bar: float) -> float:
        model.thresholds = replace(model.thresholds, span=bar)
        hidden, kept = [], []
        for row, reading in zip(rows, readings(model, rows), strict=True):
            spans = spans_of(fold(row["text"]), reading.telling)
            for at in (at for at, character in enumerate(row["text"]) if character.isalnum()):
                gone = not spans or any(span.start <= at < span.end for span in spans)
                if any(span["start"] <= at < span["end"] for span in row["spans"]):
                    hidden.append(gone)
                else:
                    kept.append(not gone)
        # A leak is worse than a word masked in vain.
        return (
            max(0.0, WANTED_KEPT - float(np.mean(kept))) * 3
            + WANTED_HIDDEN
            - float(np.mean(hidden))
        )

    return min((bar / 100 for bar in range(12, 38, 2)), key=shortfall)
