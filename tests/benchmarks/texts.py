"""Text to time: the dev sentences, which no model was trained on. One in four discloses."""

import random
from itertools import count

from guard.text.sentences import split_sentences
from models.rows import OWN_DATA, read_rows


def sentences():
    """Yield without end. The cache is keyed on the sentences before too, so it never helps."""
    private = [row["text"] for row in read_rows(OWN_DATA / "dev/categories.jsonl")]
    clips = [row["text"] for row in read_rows(OWN_DATA / "dev/clips.jsonl")]
    harmless = [" ".join(clip[a:b].split()) for clip in clips for a, b in split_sentences(clip)]
    rng = random.Random(0)
    for number in count():
        sentence = rng.choice(harmless if number % 4 else private)
        yield sentence if sentence[-1] in ".!?" else f"{sentence}."


def paragraphs():
    source = sentences()
    while True:
        yield " ".join(next(source) for _ in range(5)) + "\n\n"
