"""Rebuild the shipped model: `python -m models.build --data DIR`. Run it again to resume."""

import argparse
import random
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from guard.detection.model import Model
from models.labelling.choose import most_useful, weighted_sample
from models.reading import probabilities
from models.rows import (
    Row,
    calibration_rows,
    corpus_of,
    discloses,
    read_rows,
    training_rows,
    unlabelled_rows,
    write_rows,
)
from models.training.calibrate import export_calibrated, export_uncalibrated
from models.training.fit import Recipe, fit
from models.training.noise import after_strangers, masked, noisy
from models.training.technical import technical_rows

TEACHER = Recipe("FacebookAI/roberta-base", rate=5e-5, frozen_layers=3, early_exit_weight=0.05)
STUDENT = Recipe("intfloat/e5-small-v2", rate=1.5e-4)
FINISH = replace(STUDENT, rate=1.1e-4, early_exit_weight=0.4)
SHIPPED = Path(__file__).parent / "shipped"
# The folds share no corpus, so each fold's teacher also shows the drop on unfamiliar text.
FIRST_FOLD = {
    "reddit_sensitive",
    "goemotions",
    "email_intent",
    "self_dialogue",
    "persuasion",
    "irc",
    "sad",
    "illness",
    "arena_prompts",
    "reddit_advice",
}
CANDIDATES, DISTILLED = 150_000, 16_000
TEACHER_TO_PUPIL = (2, 1)
EASY_MARGIN, EASY_SHARE = 0.04, 0.2
NOISY_SHARE = 0.4
EARLIER_SHARE = 0.3


def fold_of(row: Row) -> int:
    if "ref" in row:
        return int(corpus_of(row) not in FIRST_FOLD)
    return zlib.crc32(row["text"].encode()) % 2


class Build:
    """Each stage leaves a file in `work`, and is skipped once that exists."""

    def __init__(self, data: Path, work: Path, threads: int) -> None:
        self.data, self.work, self.threads = data, work, threads

    @cached_property
    def labelled(self) -> list[Row]:
        return training_rows(self.data)

    def stages(self) -> dict[str, Callable[[], None]]:
        return {
            "fold-0": lambda: self._fold(0),
            "fold-1": lambda: self._fold(1),
            "opinions": self._opinions,
            "teacher": self._teacher,
            "pupil": self._pupil,
            "candidates": self._candidates,
            "revised": self._revised,
            "distilled": self._distilled,
            "student": self._student,
        }

    def _fold(self, fold: int) -> None:
        rows = [row for row in self.labelled if fold_of(row) == fold]
        self._train(f"fold-{fold}", TEACHER, [rows])

    def _opinions(self) -> None:
        """Have each corpus row read by the fold teacher that never saw it."""
        opinions = []
        for fold in (0, 1):
            rows = [row for row in self.labelled if "ref" in row and fold_of(row) != fold]
            opinions += self._taught_by(f"fold-{fold}", rows)
        write_rows(self.work / "opinions.jsonl", opinions)

    @cached_property
    def _softened(self) -> list[Row]:
        """Labelled rows with those opinions beside them, which blunts the labels' own noise."""
        soft = {tuple(row["ref"]): row["soft"] for row in read_rows(self.work / "opinions.jsonl")}
        return [
            {**row, "soft": soft[ref]} if (ref := tuple(row.get("ref", ()))) in soft else row
            for row in self.labelled
        ]

    def _taught_by(self, teacher: str, rows: list[Row]) -> list[Row]:
        scores = probabilities(Model(self.work / teacher), rows, self.threads).round(4).tolist()
        return [{**row, "soft": soft} for row, soft in zip(rows, scores, strict=True)]

    def _teacher(self) -> None:
        """Start from the mean of the fold teachers, and skip most of what they found easy."""
        rows = _harder(self._softened, random.Random(0))
        self._train("teacher", TEACHER, [rows], start=("fold-0", "fold-1"))

    def _pupil(self) -> None:
        """The student before it meets the teacher: its doubts choose what it is taught."""
        self._train("pupil", STUDENT, [_augmented(self.labelled, random.Random(1))])

    def _candidates(self) -> None:
        rows = weighted_sample(unlabelled_rows(self.data), CANDIDATES)
        rows = self._taught_by("pupil", rows)
        scores = np.array([[row["soft"] for row in rows]])
        write_rows(self.work / "candidates.jsonl", most_useful(rows, scores, DISTILLED))

    def _revised(self) -> None:
        """A second epoch, with the written examples twice: they are short, and slow to learn."""
        rng = random.Random(3)
        written = [noisy(row, rng) for row in self.labelled if "ref" not in row]
        rows = _augmented(_harder(self._softened, rng), rng) + written
        self._train("revised", STUDENT, [rows], start=("pupil",))

    def _distilled(self) -> None:
        labelled = {tuple(row.get("ref", ())) for row in self.labelled}
        rows = read_rows(self.work / "candidates.jsonl")
        rows = [row for row in rows if tuple(row["ref"]) not in labelled]
        for row, taught in zip(rows, self._taught_by("teacher", rows), strict=True):
            # Two models that err differently teach better than the stronger one alone.
            row["soft"] = np.average([taught["soft"], row["soft"]], 0, TEACHER_TO_PUPIL).tolist()
        write_rows(self.work / "distilled.jsonl", rows)

    def _student(self) -> None:
        rng = random.Random(2)
        taught = _some_noisy(read_rows(self.work / "distilled.jsonl"), rng)
        rows = taught + _augmented(_harder(self._softened, rng), rng)
        network = fit(FINISH, [rows], self.work / "student.pt", [self.work / "revised.pt"])
        # Moving part of the way back to the last epoch's weights smooths out this one's noise.
        earlier = torch.load(self.work / "revised.pt", mmap=True)["network"]
        final = network.state_dict()
        network.load_state_dict({k: final[k].lerp(earlier[k], EARLIER_SHARE) for k in final})
        export_calibrated(network, calibration_rows(self.data), self.work / "student")

    def _train(
        self, name: str, recipe: Recipe, epochs: list[list[Row]], start: tuple[str, ...] = ()
    ) -> None:
        checkpoints = [self.work / f"{stage}.pt" for stage in start]
        network = fit(recipe, epochs, self.work / f"{name}.pt", checkpoints)
        export_uncalibrated(network, self.work / name, 0.02 if recipe is STUDENT else 0.0)


def _harder(rows: list[Row], rng: random.Random) -> list[Row]:
    return [row for row in rows if not _is_easy(row) or rng.random() < EASY_SHARE]


def _is_easy(row: Row) -> bool:
    return "soft" in row and abs(row["soft"][0] - discloses(row)) < EASY_MARGIN


def _augmented(rows: list[Row], rng: random.Random) -> list[Row]:
    return [
        *_some_noisy(rows + after_strangers(rows, 4000, rng), rng),
        *masked(rows, 1000, rng),
        *technical_rows(rows, 3000, rng),
    ]


def _some_noisy(rows: list[Row], rng: random.Random) -> list[Row]:
    return [noisy(row, rng) if rng.random() < NOISY_SHARE else row for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds labels/ and corpora/")
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="for checkpoints")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("stages", nargs="*", help="run only these, and leave the shipped model")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    stages = Build(options.data, options.work, options.threads).stages()
    for name in options.stages or stages:
        done = options.work / f"{name}.done"
        if not done.exists():
            stages[name]()
            done.touch()
    if not options.stages:
        for path in (options.work / "student").iterdir():
            (SHIPPED / path.name).write_bytes(path.read_bytes())


if __name__ == "__main__":
    main()
