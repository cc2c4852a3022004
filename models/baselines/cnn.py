"""The multichannel CNN of Mehdy, Kennington and Mehrpouyan (2019)."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import spacy
import torch
from spacy.tokens import Doc
from torch import nn

from models.rows import Row, Scorer, discloses

WORDS, DEPENDENCIES, TAGS, MARKED_WORDS = "words", "dependencies", "tags", "marked words"
ABLATION = {
    "CNN, words": [WORDS],
    "CNN, + dependencies": [WORDS, DEPENDENCIES],
    "CNN, + tags": [WORDS, DEPENDENCIES, TAGS],
    "CNN, + entity marks (full)": [MARKED_WORDS, DEPENDENCIES, TAGS],
}
TERM_CATEGORIES = ("health", "relationship", "business")
LENGTH, WIDTH, FILTERS, KERNEL = 43, 100, 32, 4
BATCH, EPOCHS = 100, 50


class Channels:
    """spaCy's view of each sentence, with its entity recogniser extended by the training spans."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._nlp = spacy.load("en_core_web_sm", exclude=["lemmatizer"])
        self._parsed: dict[str, dict[str, list[str]]] = {}
        terms = Counter(
            (row["categories"][0], row["text"][span["start"] : span["end"]].lower())
            for row in rows
            for span in row["spans"]
            if span["kind"] == "detail" and row["categories"][0] in TERM_CATEGORIES
        )
        patterns = [{"label": label, "pattern": t} for (label, t), n in terms.items() if n > 1]
        config = {"phrase_matcher_attr": "LOWER", "overwrite_ents": True}
        self._nlp.add_pipe("entity_ruler", config=config).add_patterns(patterns)  # type: ignore[attr-defined]

    def of(self, rows: Sequence[Row], channel: str) -> list[list[str]]:
        new = list({row["text"] for row in rows} - self._parsed.keys())
        self._parsed.update(zip(new, map(_channels, self._nlp.pipe(new)), strict=True))
        return [self._parsed[row["text"]][channel][:LENGTH] for row in rows]


def _channels(doc: Doc) -> dict[str, list[str]]:
    marked = (f"<{token.ent_type_}>" if token.ent_type_ else token.lower_ for token in doc)
    return {
        WORDS: [word for word, _ in groupby(token.lower_ for token in doc)],
        MARKED_WORDS: [word for word, _ in groupby(marked)],
        DEPENDENCIES: [token.dep_ for token in doc],
        TAGS: [token.pos_ for token in doc],
    }


class MultichannelCnn(nn.Module):
    def __init__(self, vocabulary_sizes: Sequence[int]) -> None:
        super().__init__()
        self.embeddings = nn.ModuleList(nn.Embedding(size, WIDTH) for size in vocabulary_sizes)
        for embedding in self.embeddings:
            nn.init.uniform_(embedding.weight, -0.05, 0.05)
        self.filters = nn.ModuleList(
            nn.Sequential(
                nn.Conv1d(WIDTH, FILTERS, KERNEL),
                nn.ReLU(),
                nn.Dropout(0.2),
                nn.MaxPool1d(2),
                nn.Flatten(),
            )
            for _ in vocabulary_sizes
        )
        features = len(vocabulary_sizes) * FILTERS * ((LENGTH - KERNEL + 1) // 2)
        self.dense = nn.Sequential(
            nn.Linear(features, 100), nn.ReLU(), nn.Linear(100, 10), nn.ReLU(), nn.Linear(10, 1)
        )

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        parts = zip(self.embeddings, self.filters, ids.unbind(1), strict=True)
        features = [filters(embed(channel).mT) for embed, filters, channel in parts]
        return self.dense(torch.cat(features, 1))[:, 0]


def train_cnn(
    name: str, rows: Sequence[Row], channels: Channels, held_back: Sequence[Row]
) -> Scorer:
    """Train for up to the paper's 50 epochs, keeping the best by the loss on `held_back`."""
    torch.manual_seed(0)
    vocabularies = {}
    for channel in ABLATION[name]:
        counts = Counter(token for tokens in channels.of(rows, channel) for token in tokens)
        known = [token for token, count in counts.items() if count > 1]
        vocabularies[channel] = {token: index for index, token in enumerate(known, 2)}

    def encode(asked: Sequence[Row]) -> tuple[torch.Tensor, torch.Tensor]:
        ids = [
            [
                [vocabulary.get(token, 1) for token in tokens] + [0] * (LENGTH - len(tokens))
                for tokens in channels.of(asked, channel)
            ]
            for channel, vocabulary in vocabularies.items()
        ]
        truth = [float("categories" in row and discloses(row)) for row in asked]
        return torch.tensor(ids).transpose(0, 1), torch.tensor(truth)

    network = MultichannelCnn([len(vocabulary) + 2 for vocabulary in vocabularies.values()])
    _fit(network, encode(rows), encode(held_back))
    return lambda asked: network(encode(asked)[0]).sigmoid().tolist()


def _fit(
    network: nn.Module,
    training: tuple[torch.Tensor, torch.Tensor],
    held_back: tuple[torch.Tensor, torch.Tensor],
    patience: int = 3,
) -> None:
    (ids, truth), loss = training, nn.BCEWithLogitsLoss()
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    history = []
    for epoch in range(EPOCHS):
        for batch in torch.randperm(len(ids)).split(BATCH):
            optimizer.zero_grad()
            loss(network.train()(ids[batch]), truth[batch]).backward()
            optimizer.step()
        weights = {name: tensor.clone() for name, tensor in network.state_dict().items()}
        history.append((loss(network.eval()(held_back[0]), held_back[1]).item(), epoch, weights))
        if epoch - min(history)[1] >= patience:
            break
    network.load_state_dict(min(history)[2])
