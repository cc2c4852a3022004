"""Fit the heads that tell foreign sentences from English ones."""

import random
from collections.abc import Sequence

import torch
from sklearn.linear_model import LogisticRegression

from models.rows import Row, foreign_sentences
from models.training.examples import by_length, collate, make_example
from models.training.network import Network
from models.training.noise import among_languages, augmented

BATCH_SIZE = 64
SHORT_WORDS = 6
LABELS, MARKED_SHARE = ("Note", "Comment", "text", "Subject", "message", "Q", "Answer"), 0.15


def language_rows(labelled: Sequence[Row], count: int, rng: random.Random) -> list[Row]:
    """Names and short replies are the English that looks most foreign, so they fill half."""
    short = [row for row in labelled if len(row["text"].split()) <= SHORT_WORDS]
    sample = rng.sample(labelled, count // 2) + rng.sample(short, count // 2)
    english = [row for row in augmented(sample, rng) if "foreign" not in row]
    rows = english + among_languages(english, 2 * len(foreign_sentences()), rng)
    return [_in_other_surroundings(row, rng) for row in rows]


def _in_other_surroundings(row: Row, rng: random.Random) -> Row:
    """Markup, labels and a long context must not make a sentence look English."""
    words = row["text"].split()
    cells = [" ".join(words[at : at + 2]) for at in range(0, len(words), 2)]
    marked = rng.choice([f"| {' | '.join(cells)} |", f"{rng.choice(LABELS)}: {row['text']}"])
    text = marked if rng.random() < MARKED_SHARE else row["text"]
    context = row["context"] * rng.randint(1, 3) if "foreign" in row else row["context"]
    return {**row, "text": text, "context": context, "spans": []}


@torch.no_grad()
def fit_language_heads(network: Network, rows: Sequence[Row], rng: random.Random) -> None:
    """Foreign rows are too rare for the training loop to settle these heads, so solve for them."""
    examples = list(filter(None, (make_example(row, network.window) for row in rows)))
    inputs: dict[torch.nn.Linear, list[torch.Tensor]] = {
        heads.foreign: [] for heads in (*network.exits, network.heads)
    }
    hooks = [
        head.register_forward_pre_hook(lambda head, given: inputs[head].append(given[0]))
        for head in inputs
    ]
    truth = []
    for batch in by_length(examples, BATCH_SIZE, rng):
        truth += [example.foreign for example in batch]
        padded = collate(batch, network.pad_id)
        network(network.embed(padded.ids, padded.in_sentence), padded.in_sentence, padded.present)
    for hook, (head, seen) in zip(hooks, inputs.items(), strict=True):
        hook.remove()
        fitted = LogisticRegression(C=10, max_iter=2000).fit(torch.cat(seen), truth)
        head.weight.copy_(torch.from_numpy(fitted.coef_))
        head.bias.copy_(torch.from_numpy(fitted.intercept_))
