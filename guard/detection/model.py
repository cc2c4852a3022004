"""The ONNX model. It reads one unpadded input at a time, so no verdict depends on another."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import zip_longest
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from guard.detection.window import Piece, Said, WindowEncoder
from guard.errors import ModelError
from guard.policy import Sensitivity
from guard.taxonomy import Category, SpanKind, Subject

# The uploader in newer builds reads this when the library loads, so the API call is too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

TOKENIZER, MANIFEST = "tokenizer.json", "model.json"
PLAINLY_PRIVATE = 0.9
LANGUAGE_STAGES = 3  # deeper layers keep the meaning, and lose the language
SHORT_REPLY_TOKENS = 8
PREFERENCE_WEIGHT = 0.25  # against a disclosure, as a reason to read on
_KINDS, _CATEGORIES, _SUBJECTS = list(SpanKind), list(Category), list(Subject)
_PREFERENCE = _CATEGORIES.index(Category.PREFERENCE)


@dataclass(frozen=True)
class Thresholds:
    disclosure: dict[str, float]  # by sensitivity
    early_exits: list[float]  # below these, after each stage, a sentence is plainly harmless
    span: float
    category: float
    private_contact: float  # below this, a phone or an email is an organisation's public one

    @property
    def stage_files(self) -> list[str]:
        """One for each early exit, and the last."""
        return [stage_file(number) for number in range(len(self.early_exits) + 1)]


@dataclass(frozen=True)
class Token:
    start: int
    end: int
    kind: SpanKind


@dataclass(frozen=True)
class Reading:
    score: float
    categories: dict[Category, float]
    subject: Subject = Subject.SELF
    telling: tuple[Token, ...] = ()  # the tokens that give the fact away
    foreign: float = 0.0  # how likely it is not English
    early: tuple[float, ...] = ()  # the score at each early exit that it passed


class Model:
    def __init__(self, folder: Path) -> None:
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            self.thresholds = Thresholds(**manifest["thresholds"])
            self.checksums: dict[str, str] = manifest["sha256"]
            stages = self.thresholds.stage_files
            for name in (*stages, TOKENIZER):
                self._verify(folder / name)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ModelError("the model is missing or damaged; reinstall ChatGuard") from error
        self._stages = [_session(folder / name) for name in stages]
        self._encoder = WindowEncoder(Tokenizer.from_file(str(folder / TOKENIZER)))

    def _verify(self, path: Path) -> None:
        """Damaged weights would still run, and call everything clear."""
        with path.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != self.checksums[path.name]:
                raise ValueError(f"{path.name} does not match its checksum")

    def threshold(self, sensitivity: Sensitivity) -> float:
        return self.thresholds.disclosure[sensitivity]

    def read(self, sentence: str, window: Sequence[Said] = (), *, glance: bool = False) -> Reading:
        """Read a folded sentence. A long one scores as its most telling piece.

        A `glance` stops sooner at a disclosure, as its caller needs no spans.
        """
        pieces = self._encoder.pieces(sentence, window)
        is_reply = not all(said.own for said in window)
        readings = [self._read_piece(piece, is_reply, glance) for piece in pieces]
        if len(readings) <= 1:
            return readings[0] if readings else Reading(0.0, dict.fromkeys(Category, 0.0))
        top = max(readings, key=lambda reading: reading.score)
        bar = min(top.score, self.threshold(Sensitivity.STRICT))
        return Reading(
            top.score,
            {category: max(r.categories[category] for r in readings) for category in Category},
            top.subject,
            tuple(token for r in readings if r.score >= bar for token in r.telling),
            max(reading.foreign for reading in readings),
            top.early,
        )

    def _read_piece(self, piece: Piece, is_reply: bool, glance: bool) -> Reading:
        state = np.array([piece.ids], dtype=np.int64)
        in_sentence = np.zeros_like(state)
        in_sentence[0, piece.first :] = 1
        bars = self.thresholds.early_exits
        if is_reply and len(piece.offsets) <= SHORT_REPLY_TOKENS:
            # Its meaning lies in the question, and only the deeper layers connect the two.
            bars = [0.0] * (len(bars) - 1) + bars[-1:]
        seen: list[float] = []
        foreignness = []
        for stage, bar in zip_longest(self._stages, bars):
            inputs = {"state": state, "in_sentence": in_sentence}
            scores, subjects, tags, state = stage.run(None, inputs)
            at_this_stage, score, *odds = scores[0].tolist()
            foreignness.append(at_this_stage)
            foreign = fmean(foreignness[:LANGUAGE_STAGES])
            if bar is None or (glance and score >= PLAINLY_PRIVATE):
                break
            seen.append(score)
            if max(score, foreign, PREFERENCE_WEIGHT * odds[_PREFERENCE]) < bar:
                # Deeper exits score lower, so alone they would rank below the plainest sentences.
                score = min(fmean(seen), max(bars))
                break
        tags = tags[0, piece.first : -1]
        telling = tuple(
            Token(*piece.offsets[index], _KINDS[tags[index, 1:].argmax()])
            for index in np.flatnonzero(1 - tags[:, 0] >= self.thresholds.span)
        )
        categories = dict(zip(_CATEGORIES, odds, strict=True))
        subject = _SUBJECTS[subjects[0].argmax()]
        return Reading(score, categories, subject, telling, foreign, tuple(seen))


def stage_file(number: int) -> str:
    return f"stage-{number + 1}.onnx"


def _session(graph: Path) -> Any:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A second thread gains nothing on one sentence, and idle threads would spin.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False  # inputs are small, and an arena never shrinks
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


@cache
def shipped_model() -> Model:
    return Model(Path(str(files("guard.shipped"))))
