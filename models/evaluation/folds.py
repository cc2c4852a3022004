"""Cross-validate by corpus: `python -m models.evaluation.folds --data DIR`.

It prints the drop on unfamiliar text, and writes the labels that a model firmly contradicts to a
sheet for a second pass.
"""

import argparse
import random
import zlib
from pathlib import Path

import numpy as np

from guard.detection.model import Model
from models.build import PUPIL
from models.evaluation.figures import f1, print_head, print_line, with_interval
from models.labelling.choose import contradicted
from models.reading import probabilities, with_scores
from models.rows import Row, corpus_of, discloses, read_rows, training_rows, write_rows
from models.training.calibrate import export_uncalibrated
from models.training.fit import fit
from models.training.noise import augmented

FIRST_FOLD = frozenset(
    """reddit_sensitive goemotions email_intent self_dialogue persuasion irc sad illness
    arena_prompts reddit_advice""".split()
)


def fold_of(row: Row) -> int:
    if "ref" in row:
        return int(corpus_of(row) not in FIRST_FOLD)
    return zlib.crc32(row["text"].encode()) % 2


def train_pupil(rows: list[Row], folder: Path) -> Model:
    network = fit(PUPIL, [augmented(rows, random.Random(0))], folder.with_suffix(".pt"))
    return export_uncalibrated(network, folder)


def print_drop(models: list[Model], real: list[Row]) -> None:
    said = np.array([probabilities(model, real)[:, 0] >= 0.5 for model in models])
    truth = np.array(list(map(discloses, real)))
    folds, rows = np.array(list(map(fold_of, real))), np.arange(len(real))
    print_head("fold model", "real F1")
    print_line(["trained on the row's corpus", with_interval(f1, truth, said[folds, rows])])
    print_line(["never saw the row's corpus", with_interval(f1, truth, said[1 - folds, rows])])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="for checkpoints")
    parser.add_argument("--rows", type=int, help="use a random sample of this many labels")
    options = parser.parse_args()
    labelled = training_rows(options.data)
    random.Random(0).shuffle(labelled)
    folds = [[row for row in labelled[: options.rows] if fold_of(row) == fold] for fold in (0, 1)]
    models = [train_pupil(rows, options.work / f"fold-{n}") for n, rows in enumerate(folds)]
    dev = read_rows(options.data / "labels/real-dev.jsonl.gz")
    print_drop(models, [row for row in dev if not row["unsure"]])
    opinions = []
    for model, unseen in zip(models, reversed(folds), strict=True):
        opinions += with_scores(model, [row for row in unseen if "ref" in row])
    write_rows(options.work / "contradicted.jsonl", contradicted(opinions))


if __name__ == "__main__":
    main()
