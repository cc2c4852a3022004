"""Turn rows into padded batches of inputs and targets."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch

from guard.detection.window import Piece, WindowEncoder
from guard.taxonomy import Category, SpanKind, Subject
from guard.text.folding import Folded
from models.rows import Row, discloses, window_of

IGNORED = -100
UNSURE_WEIGHT = 0.3
# The first category is what the user is shown, so the others are aimed a little lower.
LATER_CATEGORY_TARGET = 0.85
TEACHER_SHARE = 0.25


@dataclass
class Example:
    piece: Piece
    targets: list[float]  # disclosure, then each category
    weight: float
    subject: int
    tags: list[int]
    foreign: bool


@dataclass
class Batch:
    ids: torch.Tensor
    in_sentence: torch.Tensor
    present: torch.Tensor
    targets: torch.Tensor
    weights: torch.Tensor
    subjects: torch.Tensor
    tags: torch.Tensor
    foreign: torch.Tensor


def make_example(row: Row, encoder: WindowEncoder) -> Example | None:
    folded = Folded(row["text"])
    pieces = encoder.pieces(folded.text, window_of(row))
    if not pieces:
        return None
    piece = max(pieces, key=lambda p: sum(tag > 0 for tag in _tags(row, folded, p)))
    foreign = row.get("foreign", False)  # such a row says nothing of what it discloses
    subject = list(Subject).index(row["subject"]) if row.get("subject") else IGNORED
    weight = 0.0 if foreign else UNSURE_WEIGHT if row.get("unsure") else 1.0
    return Example(piece, _targets(row), weight, subject, _tags(row, folded, piece), foreign)


def _targets(row: Row) -> list[float]:
    """Labels, a teacher's probabilities (`soft`), or a blend where a row has both."""
    if "categories" not in row:
        return list(row["soft"])
    hard = [float(discloses(row))] + [
        0.0
        if c not in row["categories"]
        else 1.0
        if c == row["categories"][0]
        else LATER_CATEGORY_TARGET
        for c in Category
    ]
    if row["unsure"]:
        hard = [target / 2 for target in hard]
    soft = row.get("soft", hard)
    return [h + TEACHER_SHARE * (s - h) for h, s in zip(hard, soft, strict=True)]


def _tags(row: Row, folded: Folded, piece: Piece) -> list[int]:
    """Spans are learned on disclosures alone: they are only ever read from a flagged sentence."""
    if "categories" not in row or row["unsure"] or not discloses(row):
        return [IGNORED] * len(piece.offsets)
    tags = []
    for start, end in piece.offsets:
        first, last = folded.original_range(start, end) if end > start else (0, 0)
        kinds = [s["kind"] for s in row["spans"] if s["start"] < last and first < s["end"]]
        tags.append(1 + list(SpanKind).index(kinds[0]) if kinds else 0)
    return tags


def collate(examples: Sequence[Example], pad_id: int) -> Batch:
    # Few distinct shapes keep the CPU kernels' cache warm.
    width = -(-max(len(example.piece.ids) for example in examples) // 4) * 4
    ids = torch.full((len(examples), width), pad_id)
    tags = torch.full_like(ids, IGNORED)
    in_sentence, present = torch.zeros_like(ids), torch.zeros_like(ids)
    for index, example in enumerate(examples):
        first, length = example.piece.first, len(example.piece.ids)
        ids[index, :length] = torch.tensor(example.piece.ids)
        tags[index, first : length - 1] = torch.tensor(example.tags)
        in_sentence[index, first:length] = 1
        present[index, :length] = 1
    return Batch(
        ids,
        in_sentence,
        present,
        torch.tensor([example.targets for example in examples]),
        torch.tensor([example.weight for example in examples]),
        torch.tensor([example.subject for example in examples]),
        tags,
        torch.tensor([[float(example.foreign)] for example in examples]),
    )


def by_length(examples: list[Example], size: int, rng: random.Random) -> Iterator[list[Example]]:
    """Shuffle into batches of near-equal length, which wastes little on padding."""
    ordered = sorted(examples, key=lambda example: len(example.piece.ids) + 4 * rng.random())
    starts = list(range(0, len(ordered), size))
    rng.shuffle(starts)
    return (ordered[start : start + size] for start in starts)
