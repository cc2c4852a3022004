"""Rebuild the shipped model: `python -m models.build --data DIR`. Run it again to resume."""

import argparse
import random
import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import torch

from guard.detection.model import Model
from guard.detection.window import question_in
from models.labelling.choose import most_useful, weighted_sample
from models.reading import with_scores
from models.rows import (
    Row,
    calibration_rows,
    discloses,
    read_rows,
    training_rows,
    unlabelled_rows,
    window_of,
    write_rows,
)
from models.training.calibrate import export_calibrated, export_uncalibrated
from models.training.fit import Recipe, average, fit
from models.training.languages import fit_language_heads, language_rows
from models.training.noise import augmented, some_noisy

TEACHER = Recipe("intfloat/e5-base-v2", rate=9e-5, frozen_layers=3)
PUPIL = Recipe("intfloat/e5-small-v2", rate=1.5e-4, exit_layers=(1, 3, 5, 8))
STUDENT = replace(PUPIL, rate=1.4e-4, batch_size=64)
GRADUATE = replace(PUPIL, rate=7e-5, nudge=0.08)
BLEND = replace(PUPIL, frozen_layers=12)
TEACHERS_SHARE = 3  # it trains on one labelled row in so many, and gives its opinion of the others
CANDIDATES, DISTILLED = 100_000, 12_000
FOR_EXITS, FOR_HEADS, FOR_LANGUAGES = 8_000, 30_000, 10_000
SHIPPED = Path(__file__).parent / "shipped"


class Build:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work

    def stages(self) -> dict[str, Callable[[], None]]:
        return {
            "teacher": self._teacher,
            "pupil": self._pupil,
            "lessons": self._lessons,
            "student": self._student,
            "graduate": self._graduate,
            "blend": self._blend,
        }

    @cached_property
    def _labelled(self) -> list[Row]:
        rows = training_rows(self.data)
        random.Random(0).shuffle(rows)
        return rows

    @cached_property
    def _candidates(self) -> list[Row]:
        return weighted_sample(unlabelled_rows(self.data), CANDIDATES)

    def _teacher(self) -> None:
        network = fit(TEACHER, [self._labelled[::TEACHERS_SHARE]], self.work / "teacher.pt")
        export_uncalibrated(network, self.work / "teacher")

    def _pupil(self) -> None:
        """The student before it meets the teacher: its doubts choose what it is taught."""
        rows = augmented(self._labelled, random.Random(1))
        network = fit(PUPIL, [rows], self.work / "pupil.pt")
        export_uncalibrated(network, self.work / "pupil", early_exit=0.02)

    def _lessons(self) -> None:
        """The teacher's score stands in for a missing label, and blunts the noise in the others."""
        doubted = with_scores(Model(self.work / "pupil"), self._candidates[FOR_EXITS:])
        unlabelled = most_useful(doubted, np.array([[row["soft"] for row in doubted]]), DISTILLED)
        unseen = [row for index, row in enumerate(self._labelled) if index % TEACHERS_SHARE]
        taught = with_scores(Model(self.work / "teacher"), unlabelled + unseen)
        write_rows(self.work / "lessons.jsonl", taught + self._labelled[::TEACHERS_SHARE])

    def _student(self) -> None:
        rng, lessons = random.Random(2), read_rows(self.work / "lessons.jsonl")
        labelled = [row for row in lessons if "categories" in row]
        distilled = some_noisy([row for row in lessons if "categories" not in row], rng)
        epochs = [distilled + augmented(labelled[::2], rng), augmented(labelled, rng)]
        fit(STUDENT, epochs, self.work / "student.pt", start=self.work / "pupil.pt")

    def _graduate(self) -> None:
        """The student now knows the labels by heart, so it meets them under pressure."""
        rows = augmented(self._labelled, random.Random(3))
        fit(GRADUATE, [rows], self.work / "graduate.pt", start=self.work / "student.pt")

    def _blend(self) -> None:
        """The mean of two models keeps the strengths of each, once its heads are fitted again."""
        average([self.work / "student.pt", self.work / "graduate.pt"], self.work / "mean.pt")
        rows = augmented(self._labelled[:FOR_HEADS], random.Random(4))
        network = fit(BLEND, [rows], self.work / "blend.pt", start=self.work / "mean.pt")
        rng = random.Random(5)
        fit_language_heads(network, language_rows(self._labelled, FOR_LANGUAGES, rng), rng)
        # Replies that need their context are rare in the corpora, and the exits see them last.
        replies = [row for row in self._labelled if "ref" not in row and _answers_a_question(row)]
        for_exits = [self._candidates[:FOR_EXITS], replies]
        export_calibrated(network, calibration_rows(self.data), for_exits, self.work / "blend")


def _answers_a_question(row: Row) -> bool:
    return discloses(row) and question_in(window_of(row)) is not None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds labels/ and corpora/")
    parser.add_argument("--work", type=Path, default=Path("build/model"), help="for checkpoints")
    parser.add_argument("--threads", type=int, default=2, help="for training")
    parser.add_argument("stages", nargs="*", help="run only these, and leave the shipped model")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    stages = Build(options.data, options.work).stages()
    for name in options.stages or stages:
        done = options.work / f"{name}.done"
        if not done.exists():
            stages[name]()
            done.touch()
    if not options.stages:
        shutil.copytree(options.work / "blend", SHIPPED, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
