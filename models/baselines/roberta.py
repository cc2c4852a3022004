"""Fine-tuned RoBERTa-base, the best of the published methods."""

from pathlib import Path

from guard.detection.model import Model
from models.rows import Row
from models.training.calibrate import export_uncalibrated
from models.training.fit import Recipe, fit

RECIPE = Recipe("FacebookAI/roberta-base", rate=5e-5, frozen_layers=3)


def train_roberta(rows: list[Row], folder: Path) -> Model:
    """One epoch. It takes hours, so it keeps a checkpoint beside `folder` and resumes."""
    return export_uncalibrated(fit(RECIPE, [rows], folder.with_suffix(".pt")), folder)
