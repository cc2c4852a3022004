"""More examples from the labelled ones, at no cost in labelling."""

import random
import re
from collections.abc import Sequence
from itertools import cycle, islice, pairwise

from guard.masking.placeholders import placeholder
from guard.taxonomy import SpanKind
from models.rows import HARMLESS, Row, discloses, foreign_sentences
from models.training.technical import technical_rows

SHORTHAND = {
    "you": "u",
    "your": "ur",
    "are": "r",
    "and": "n",
    "to": "2",
    "for": "4",
    "with": "w",
    "because": "cuz",
    "tomorrow": "tmrw",
    "tonight": "2nite",
    "please": "pls",
    "about": "abt",
    "people": "ppl",
    "have": "hav",
    "the": "da",
    "boyfriend": "bf",
    "girlfriend": "gf",
    "years": "yrs",
    "doctor": "doc",
}
OPENERS = ("lol ", "uh, ", "btw ", "ok so ", "well, um, ", "omg ", "yeah ", "- ", "> ", "anyway ")
CLOSERS = (" lol", " haha", "!!", "...", " x", " :)", " \U0001f62d", " tbh", ", you know")
_PIECE = re.compile(r"\w+|\W")
_SELF_CONTAINED_WORDS = 5
NOISY_SHARE = 0.35
# For each labelled row.
AFTER_STRANGERS, MASKED, TECHNICAL, FOREIGN = 0.06, 0.01, 0.025, 0.04


def augmented(rows: list[Row], rng: random.Random) -> list[Row]:
    strangers = after_strangers(rows, int(AFTER_STRANGERS * len(rows)), rng)
    abroad = among_languages(rows, int(FOREIGN * len(rows)), rng)
    return [
        *some_noisy(rows + strangers + abroad, rng),
        *masked(rows, int(MASKED * len(rows)), rng),
        *technical_rows(rows, int(TECHNICAL * len(rows)), rng),
    ]


def some_noisy(rows: list[Row], rng: random.Random) -> list[Row]:
    return [noisy(row, rng) if rng.random() < NOISY_SHARE else row for row in rows]


def noisy(row: Row, rng: random.Random) -> Row:
    """The sentence as someone else might type it. Case needs no noise: the model ignores it."""
    terse, careless, unpunctuated = (rng.random() < share for share in (0.15, 0.25, 0.4))
    text = rng.choice(OPENERS) if rng.random() < 0.08 else ""
    moved: list[int] = []  # old offset -> new offset
    for piece in _PIECE.finditer(row["text"]):
        written = piece[0]
        beside_space = not row["text"][piece.end() : piece.end() + 1].strip()
        if terse and rng.random() < 0.6:
            written = SHORTHAND.get(written.lower(), written)
        if careless and len(written) > 4 and written.isalpha() and rng.random() < 0.12:
            written = _typo(written, rng)
        if unpunctuated and (written in "'\u2019" or (written in ".,!?" and beside_space)):
            written = ""
        moved += [len(text)] * len(piece[0])
        text += written
    moved.append(len(text))
    spans = [
        {**s, "start": moved[s["start"]], "end": moved[s["end"]]} for s in row.get("spans", [])
    ]
    if rng.random() < 0.08:
        text = text.rstrip(".") + rng.choice(CLOSERS)
    return {**row, "text": text, "spans": spans}


def _typo(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    dropped, doubled = word[:at] + word[at + 1 :], word[: at + 1] + word[at:]
    return rng.choice([dropped, doubled, word[:at] + word[at + 1] + word[at] + word[at + 2 :]])


def after_strangers(rows: Sequence[Row], count: int, rng: random.Random) -> list[Row]:
    """Put self-contained sentences after unrelated disclosures, which must not rub off on them."""
    alone = [row for row in rows if not row["context"] and not row["unsure"]]
    private = [row for row in alone if discloses(row)]
    whole = [row for row in alone if len(row["text"].split()) >= _SELF_CONTAINED_WORDS]
    return [
        {**row, "context": [{"speaker": rng.choice(["me", "me", "them"]), "text": before["text"]}]}
        for row, before in zip(rng.sample(whole, count), rng.choices(private, k=count), strict=True)
    ]


def among_languages(rows: Sequence[Row], count: int, rng: random.Random) -> list[Row]:
    """A sentence is foreign or English by its own words, whatever the language before it."""

    def after(*texts: str) -> list[dict[str, str]]:
        return [{"speaker": rng.choice(["me", "them"]), "text": text} for text in texts]

    pairs = list(pairwise(foreign_sentences()))  # a language's sentences stand together
    rng.shuffle(pairs)
    english = [row for row in rows if not row["context"]]
    made = []
    for before, text in islice(cycle(pairs), count):
        other = rng.choice(english)
        context = rng.choice([[], [], after(before), after(other["text"])])
        made.append({**HARMLESS, "text": text, "context": context, "foreign": True})
        if rng.random() < 0.2:
            made.append({**other, "context": after(before)})
    return made


def masked(rows: Sequence[Row], count: int, rng: random.Random) -> list[Row]:
    """A disclosure is harmless once all of its spans are masked, but not while a detail stands."""
    made = []
    for row in rng.sample([r for r in rows if discloses(r) and r["spans"]], count):
        spans = sorted(row["spans"], key=lambda span: span["start"])
        partly = len(spans) > 1 and spans[0]["kind"] == SpanKind.DETAIL
        text = row["text"]
        for span in reversed(spans[partly:]):
            name = placeholder(SpanKind(span["kind"]), rng.choice([1, 1, 2, 3, rng.randrange(999)]))
            text = text[: span["start"]] + name + text[span["end"] :]
        label = {**row, "spans": spans[:1]} if partly else HARMLESS
        made.append({**label, "text": text, "context": []})
    return made
