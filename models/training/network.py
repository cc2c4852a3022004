"""An encoder cut into stages. Each ends in heads that can give the whole reading."""

from typing import NamedTuple

import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from guard.detection.window import WindowEncoder
from guard.taxonomy import Category, SpanKind, Subject

SCORES = 1 + len(Category)  # disclosure, then each category
TAGS = 1 + len(SpanKind)  # none, then each kind
EXIT_WIDTH = 128


class Tokens(NamedTuple):
    state: torch.Tensor
    in_sentence: torch.Tensor
    mask: torch.Tensor | None = None  # None when nothing is padding


class Logits(NamedTuple):
    scores: torch.Tensor
    subject: torch.Tensor
    tags: torch.Tensor
    foreign: torch.Tensor


class Exit(nn.Module):
    """Heads for a layer that is not the last, whose states need a hidden layer to be read."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.features = nn.Linear(width, EXIT_WIDTH)
        self.scores = nn.Sequential(nn.Linear(2 * EXIT_WIDTH, 64), nn.ReLU(), nn.Linear(64, SCORES))
        self.subject = nn.Linear(EXIT_WIDTH, len(Subject))
        self.tags = nn.Linear(EXIT_WIDTH, TAGS)
        self.foreign = nn.Linear(width, 1)

    def forward(self, tokens: Tokens) -> Logits:
        features = self.features(tokens.state).relu()
        mean = _mean(features, tokens)
        # The maximum lets one telling word in a long sentence bar the exit.
        peak = (features * tokens.in_sentence.unsqueeze(-1)).amax(1)
        scores = self.scores(torch.cat([mean, peak], -1))
        foreign = self.foreign(_mean(tokens.state, tokens))
        return Logits(scores, self.subject(mean), self.tags(features), foreign)


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.sentence = nn.Linear(width, SCORES)
        self.subject = nn.Linear(width, len(Subject))
        self.tags = nn.Linear(width, TAGS)
        self.foreign = nn.Linear(width, 1)

    def forward(self, tokens: Tokens) -> Logits:
        mean = _mean(tokens.state, tokens)
        tags = self.tags(tokens.state)
        return Logits(self.sentence(mean), self.subject(mean), tags, self.foreign(mean))


class Network(nn.Module):
    def __init__(self, pretrained: str, exit_layers: tuple[int, ...]) -> None:
        super().__init__()
        # On a CPU, fused attention and dropout would take nearly half of each step.
        encoder = AutoModel.from_pretrained(
            pretrained,
            attn_implementation="eager",
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        tokenizer = AutoTokenizer.from_pretrained(pretrained)
        self.tokenizer = tokenizer.backend_tokenizer
        self.window = WindowEncoder(self.tokenizer)
        self.pad_id: int = tokenizer.pad_token_id
        self.embeddings, self.layers = encoder.embeddings, encoder.encoder.layer
        self._bounds = (0, *exit_layers, len(self.layers))
        width = encoder.config.hidden_size
        if encoder.config.type_vocab_size == 1:  # RoBERTa has no token type for the sentence
            types = self.embeddings.token_type_embeddings.weight.detach().repeat(2, 1)
            types[1] += 0.02 * torch.randn(width)
            self.embeddings.token_type_embeddings = nn.Embedding(2, width, _weight=types)
        # Words that training never meets then keep their meaning beside those that it does.
        self.embeddings.word_embeddings.requires_grad_(False)
        self.exits = nn.ModuleList(Exit(width) for _ in exit_layers)
        self.heads = Heads(width)

    @property
    def stages(self) -> range:
        return range(len(self.exits) + 1)

    def embed(self, ids: torch.Tensor, in_sentence: torch.Tensor) -> torch.Tensor:
        state: torch.Tensor = self.embeddings(input_ids=ids, token_type_ids=in_sentence)
        return state

    def stage(self, number: int, tokens: Tokens) -> tuple[Logits, Tokens]:
        for layer in self.layers[self._bounds[number] : self._bounds[number + 1]]:
            tokens = tokens._replace(state=layer(tokens.state, tokens.mask))
        return [*self.exits, self.heads][number](tokens), tokens

    def forward(
        self, embedded: torch.Tensor, in_sentence: torch.Tensor, present: torch.Tensor
    ) -> list[Logits]:
        tokens = Tokens(embedded, in_sentence, ((present - 1) * 1e4)[:, None, None, :].bfloat16())
        each = []
        for number in self.stages:
            logits, tokens = self.stage(number, tokens)
            each.append(logits)
        return each


def _mean(values: torch.Tensor, tokens: Tokens) -> torch.Tensor:
    weights = tokens.in_sentence.unsqueeze(-1).to(values.dtype)
    return (values * weights).sum(1) / weights.sum(1)
