"""What training minimises."""

import torch
from torch.nn import functional
from torch.nn.functional import binary_cross_entropy_with_logits as yes_or_no

from models.training.examples import IGNORED, Batch
from models.training.network import Logits, Network

CATEGORY_WEIGHT, SUBJECT_WEIGHT, TAG_WEIGHT, FOREIGN_WEIGHT = 0.4, 0.2, 0.1, 1.0
EXIT_WEIGHT = 0.1
# Half precision doubles the speed where the CPU has it, and is many times slower where it has not.
HAS_BFLOAT16 = any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)


def loss_of(network: Network, batch: Batch, nudge: float) -> torch.Tensor:
    embedded = network.embed(batch.ids, batch.in_sentence)
    if nudge:
        embedded = embedded + nudge * _worst_way(network, batch, embedded.detach())
    *early, last = _logits(network, batch, embedded)
    # An exit stands in for the last layer, so it learns that layer's view as well as the label.
    foreseen = (batch.targets + last.scores.detach().float().sigmoid()) / 2
    exits = sum(_errors(logits, batch, foreseen) for logits in early)
    return _errors(last, batch, batch.targets) + EXIT_WEIGHT * exits


def _worst_way(network: Network, batch: Batch, embedded: torch.Tensor) -> torch.Tensor:
    """The step that harms each verdict most (Miyato, Dai and Goodfellow, 2017).

    A row learned by heart stops teaching; moved this way, it teaches until its margin is wide.
    """
    length = embedded.norm(dim=-1).mean()
    disclosure = _logits(network, batch, embedded.requires_grad_())[-1].scores[:, 0]
    wrongness = disclosure * batch.weights * (0.5 - batch.targets[:, 0])
    (slope,) = torch.autograd.grad(wrongness.sum(), embedded)
    return length * functional.normalize(slope, dim=(1, 2))


def _logits(network: Network, batch: Batch, embedded: torch.Tensor) -> list[Logits]:
    with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
        each: list[Logits] = network(embedded, batch.in_sentence, batch.present)
    return each


def _errors(logits: Logits, batch: Batch, targets: torch.Tensor) -> torch.Tensor:
    def classes(predicted: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        total = functional.cross_entropy(
            predicted.float(), wanted, ignore_index=IGNORED, reduction="sum"
        )
        return total / len(batch.ids)

    each = yes_or_no(logits.scores.float(), targets, reduction="none")
    return (
        ((each[:, 0] + CATEGORY_WEIGHT * each[:, 1:].sum(1)) * batch.weights).mean()
        + SUBJECT_WEIGHT * classes(logits.subject, batch.subjects)
        + TAG_WEIGHT * classes(logits.tags.flatten(0, 1), batch.tags.flatten())
        + FOREIGN_WEIGHT * yes_or_no(logits.foreign.float(), batch.foreign)
    )
