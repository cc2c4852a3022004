"""Choose which corpus sentences deserve a label, or a second look."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from guard.taxonomy import Category
from models.rows import Row, corpus_of, discloses

Scores = NDArray[np.float64]  # model x row x (disclosure, then each category)

THIN = [
    Category.PLANS,
    Category.BUSINESS,
    Category.CONTACT,
    Category.SECRET,
    Category.ORIGIN,
    Category.BELIEF,
    Category.LOCATION,
]
# Long Reddit posts are most of the corpora but little of what people send.
CORPUS_WEIGHTS = {
    "email_intent": 6.0,
    "oasst1": 1.5,
    "arena_prompts": 1.5,
    "personachat": 1.2,
    "goemotions": 1.5,
    "youtube_wnut17": 2.0,
    "casino": 1.2,
    "persuasion": 1.5,
    "meetings": 1.5,
    "self_dialogue": 1.5,
    "reddit_sensitive": 0.35,
    "reddit_relationships": 0.4,
    "reddit_everyday": 0.6,
    "sad": 0.6,
    "medical_qa": 0.4,
    "meqsum": 0.4,
    "counselchat": 0.4,
}
ROWS_A_CONVERSATION = 8


def weighted_sample(rows: Sequence[Row], count: int, interest: Scores | float = 1.0) -> list[Row]:
    weights = np.array([CORPUS_WEIGHTS.get(corpus_of(row), 1.0) for row in rows]) * interest
    draws = np.random.default_rng(0).exponential(size=len(rows)) / weights
    return [rows[index] for index in np.argsort(draws)[:count]]


def most_useful(rows: Sequence[Row], scores: Scores, count: int) -> list[Row]:
    """Sample by doubt, by disagreement between the models, and by thin categories."""
    mean = scores.mean(0)
    doubt = (4 * mean[:, 0] * (1 - mean[:, 0])) ** 2
    disagreement = np.ptp(scores[:, :, 0], axis=0)
    thin = mean[:, [1 + list(Category).index(category) for category in THIN]].max(1)
    taken: Counter[str] = Counter()
    chosen = []
    for row in weighted_sample(rows, len(rows), 0.01 + doubt + disagreement + 3 * thin**2):
        taken[row["ref"][0]] += 1
        if taken[row["ref"][0]] <= ROWS_A_CONVERSATION:
            chosen.append(row)
    chosen = chosen[:count]
    random.Random(0).shuffle(chosen)
    return chosen


def contradicted(opinions: Sequence[Row], margin: float = 0.8) -> list[Row]:
    """Rows whose label is firmly denied by a model that never saw them (its scores: `soft`)."""
    return [
        row
        for row in opinions
        if not row["unsure"] and abs(discloses(row) - row["soft"][0]) >= margin
    ]
