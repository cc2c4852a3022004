"""An encoder cut into stages. Each ends in an early exit, and the last in all the heads."""

from typing import NamedTuple

import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from guard.detection.window import WindowEncoder
from guard.taxonomy import Category, SpanKind, Subject

SCORES = 1 + len(Category)  # disclosure, then each category
EXIT_WIDTH = 128


class Tokens(NamedTuple):
    state: torch.Tensor  # token ids before the first stage, then hidden states
    in_sentence: torch.Tensor
    mask: torch.Tensor | None = None  # None when nothing is padding


class Logits(NamedTuple):
    early: list[torch.Tensor]
    sentence: torch.Tensor
    subject: torch.Tensor
    tags: torch.Tensor


class Exit(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.features = nn.Linear(width, EXIT_WIDTH)
        self.scores = nn.Sequential(nn.Linear(2 * EXIT_WIDTH, 64), nn.ReLU(), nn.Linear(64, SCORES))

    def forward(self, tokens: Tokens) -> torch.Tensor:
        features = self.features(tokens.state).relu()
        # The maximum lets one telling word in a long sentence bar the exit.
        peak = (features * tokens.in_sentence.unsqueeze(-1)).amax(1)
        logits: torch.Tensor = self.scores(torch.cat([_mean(features, tokens), peak], -1))
        return logits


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
        self.heads = nn.ModuleDict(
            {
                "sentence": nn.Linear(width, SCORES),
                "subject": nn.Linear(width, len(Subject)),
                "tags": nn.Linear(width, 1 + len(SpanKind)),
            }
        )

    def stage(self, number: int, tokens: Tokens) -> Tokens:
        state = tokens.state
        if number == 0:
            state = self.embeddings(input_ids=state, token_type_ids=tokens.in_sentence)
        for layer in self.layers[self._bounds[number] : self._bounds[number + 1]]:
            state = layer(state, tokens.mask)
        return tokens._replace(state=state)

    def finish(self, tokens: Tokens) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        tokens, heads = self.stage(len(self.exits), tokens), self.heads
        pooled = _mean(tokens.state, tokens)
        return heads["sentence"](pooled), heads["subject"](pooled), heads["tags"](tokens.state)

    def forward(
        self, ids: torch.Tensor, in_sentence: torch.Tensor, present: torch.Tensor
    ) -> Logits:
        tokens = Tokens(ids, in_sentence, ((present - 1) * 1e4)[:, None, None, :].bfloat16())
        early = []
        for number, head in enumerate(self.exits):
            tokens = self.stage(number, tokens)
            early.append(head(tokens))
        return Logits(early, *self.finish(tokens))


def _mean(values: torch.Tensor, tokens: Tokens) -> torch.Tensor:
    weights = tokens.in_sentence.unsqueeze(-1).to(values.dtype)
    return (values * weights).sum(1) / weights.sum(1)
