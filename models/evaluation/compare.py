"""Score ChatGuard, the baselines and the peers alike: `python -m models.evaluation.compare`."""

import argparse
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from guard import Guard, Turn
from guard.detection.model import Model
from models.baselines import classic, cnn, peers, roberta
from models.evaluation.figures import f1, print_head, print_line, with_interval
from models.reading import probabilities
from models.rows import Row, Scorer, calibration_rows, discloses, read_rows, training_rows
from models.training.calibrate import best_threshold

PRODUCT = "ChatGuard"
SETS = ("real-dev.jsonl.gz", "twins-dev.jsonl", "context-dev.jsonl", "offmychest-dev.jsonl.gz")


def product() -> Scorer:
    """Its verdict at default settings, with its risk added to rank by."""
    guard = Guard()

    def score(row: Row) -> float:
        report = guard.check(row["text"], [Turn(**turn) for turn in row["context"]])
        return (bool(report.findings) + report.risk) / 2

    return lambda rows: [score(row) for row in rows]


def bare(model: Model) -> Scorer:
    return lambda rows: probabilities(model, rows)[:, 0].tolist()


def systems(data: Path, work: Path) -> dict[str, Callable[[], Scorer]]:
    rows = cache(lambda: [row for row in training_rows(data) if not row["unsure"]])
    channels = cache(lambda: cnn.Channels(rows()))

    def trained_cnn(name: str) -> Scorer:
        return cnn.train_cnn(name, rows(), channels(), calibration_rows(data))

    def trained_classic(name: str) -> Scorer:
        return classic.train_classic(name, rows())

    return {
        "OpenAI Privacy Filter": peers.privacy_filter,
        "Presidio": peers.presidio,
        **{name: partial(trained_classic, name) for name in classic.CLASSIFIERS},
        **{name: partial(trained_cnn, name) for name in cnn.ABLATION},
        "RoBERTa-base": lambda: bare(roberta.train_roberta(rows(), work / "roberta")),
        "The teacher": lambda: bare(Model(work / "teacher")),
        "The pupil": lambda: bare(Model(work / "pupil")),
        PRODUCT: product,
    }


def measure(score: Scorer, has_own_threshold: bool, data: Path) -> list[str]:
    bar = 0.5
    if not has_own_threshold:
        held_back = calibration_rows(data)
        bar = best_threshold(np.array(score(held_back)), np.array(list(map(discloses, held_back))))
    real, twins, context, posts = (_sure(data / "labels" / name) for name in SETS)
    truth, said = np.array(list(map(discloses, real))), np.array(score(real)) >= bar

    def right(rows: Sequence[Row]) -> np.ndarray:
        return (np.array(score(rows)) >= bar) == list(map(discloses, rows))

    return [
        with_interval(f1, truth, said),
        f"{said[truth].mean():.3f}",
        f"{said[~truth].mean():.1%}",
        with_interval(np.mean, right(twins).reshape(-1, 2).mean(1)),
        with_interval(np.mean, right(context).reshape(-1, 2).min(1)),
        f"{roc_auc_score([post['discloses'] for post in posts], score(posts)):.3f}",
    ]


def _sure(path: Path) -> list[Row]:
    return [{"context": [], **row} for row in read_rows(path) if not row.get("unsure")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="of models.build")
    parser.add_argument("only", nargs="*", help="score only systems with these words in their name")
    options = parser.parse_args()
    print_head("system", "real F1", "recall", "false alarms", "twins", "context pairs", "AUC")
    for name, make in systems(options.data, options.work).items():
        if not options.only or any(word in name for word in options.only):
            shipped = make in (peers.privacy_filter, peers.presidio, product)
            print_line([name, *measure(make(), shipped, options.data)])


if __name__ == "__main__":
    main()
