"""An encoder with heads for disclosure, categories, subject and spans, and an early exit."""

from typing import NamedTuple

import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from guard.detection.window import WindowEncoder
from guard.taxonomy import Category, SpanKind, Subject

EXIT_LAYER = 3


class Logits(NamedTuple):
    early: torch.Tensor  # disclosure and categories, after EXIT_LAYER layers
    sentence: torch.Tensor
    subject: torch.Tensor
    tags: torch.Tensor


class Network(nn.Module):
    def __init__(self, pretrained: str) -> None:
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
        width = encoder.config.hidden_size
        if encoder.config.type_vocab_size == 1:  # RoBERTa has no token type for the sentence
            types = self.embeddings.token_type_embeddings.weight.detach().repeat(2, 1)
            types[1] += 0.02 * torch.randn(width)
            self.embeddings.token_type_embeddings = nn.Embedding(2, width, _weight=types)
        # Words that training never meets then keep their meaning beside those that it does.
        self.embeddings.word_embeddings.requires_grad_(False)
        scores = 1 + len(Category)
        self.heads = nn.ModuleDict(
            {
                "early": nn.Sequential(
                    nn.Linear(2 * width, 128), nn.GELU(), nn.Linear(128, scores)
                ),
                "sentence": nn.Linear(width, scores),
                "subject": nn.Linear(width, len(Subject)),
                "tags": nn.Linear(width, 1 + len(SpanKind)),
            }
        )

    def front(
        self, ids: torch.Tensor, in_sentence: torch.Tensor, mask: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        hidden = self.embeddings(input_ids=ids, token_type_ids=in_sentence)
        for layer in self.layers[:EXIT_LAYER]:
            hidden = layer(hidden, mask)
        # The maximum lets one telling word in a long sentence bar the exit.
        peak = (hidden - 1e4 * (1 - in_sentence.unsqueeze(-1))).amax(1)
        return hidden, self.heads["early"](torch.cat([_mean(hidden, in_sentence), peak], -1))

    def back(
        self, hidden: torch.Tensor, in_sentence: torch.Tensor, mask: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        for layer in self.layers[EXIT_LAYER:]:
            hidden = layer(hidden, mask)
        pooled, heads = _mean(hidden, in_sentence), self.heads
        return heads["sentence"](pooled), heads["subject"](pooled), heads["tags"](hidden)

    def forward(
        self, ids: torch.Tensor, in_sentence: torch.Tensor, present: torch.Tensor
    ) -> Logits:
        mask = ((present - 1) * 1e4)[:, None, None, :].bfloat16()
        hidden, early = self.front(ids, in_sentence, mask)
        return Logits(early, *self.back(hidden, in_sentence, mask))


def _mean(hidden: torch.Tensor, in_sentence: torch.Tensor) -> torch.Tensor:
    weights = in_sentence.unsqueeze(-1).to(hidden.dtype)
    return (hidden * weights).sum(1) / weights.sum(1)
