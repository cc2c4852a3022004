"""The training loop, which resumes from its checkpoint."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch.nn import functional

from models.rows import Row
from models.training.examples import IGNORED, Batch, Example, by_length, collate, make_example
from models.training.network import Logits, Network

BATCH_SIZE = 32
HEAD_RATE = 1e-3
WARM_UP = 0.06
CHECKPOINT_STEPS = 200


@dataclass(frozen=True)
class Recipe:
    pretrained: str
    rate: float
    layer_decay: float = 0.93
    frozen_layers: int = 0
    early_exit_weight: float = 0.25


def fit(
    recipe: Recipe, epochs: Sequence[Sequence[Row]], checkpoint: Path, start: Sequence[Path] = ()
) -> Network:
    """Train on each list of rows in turn, from the mean of the `start` checkpoints if any."""
    torch.manual_seed(0)
    rng = random.Random(0)
    network = Network(recipe.pretrained).train()
    if states := [torch.load(path, mmap=True)["network"] for path in start]:
        network.load_state_dict({k: sum(s[k] for s in states) / len(states) for k in states[0]})
    batches: list[list[Example]] = []
    for rows in epochs:
        made = (make_example(row, network.window) for row in rows)
        batches += by_length([example for example in made if example], BATCH_SIZE, rng)
    optimizer = _optimizer(network, recipe)
    rates = [group["lr"] for group in optimizer.param_groups]
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["step"]
    started, losses = time.monotonic(), []
    for step, examples in enumerate(batches[done:], done + 1):
        progress = step / (len(batches) + 1)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        batch = collate(examples, network.pad_id)
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(batch.ids, batch.in_sentence, batch.present)
        loss = _loss(Logits(*(part.float() for part in logits)), batch, recipe)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % CHECKPOINT_STEPS == 0 or step == len(batches):
            _save(checkpoint, network, optimizer, step)
            recent = losses[-CHECKPOINT_STEPS:]
            print(
                f"{checkpoint.stem} {step}/{len(batches)} loss {sum(recent) / len(recent):.3f}",
                f"{time.monotonic() - started:.0f} s",
                flush=True,
            )
    return network.eval()


def _optimizer(network: Network, recipe: Recipe) -> torch.optim.Optimizer:
    groups = [{"params": list(network.heads.parameters()), "lr": HEAD_RATE}]
    stack = [network.embeddings, *network.layers]
    for depth, module in enumerate(stack):
        if recipe.frozen_layers and depth <= recipe.frozen_layers:
            module.requires_grad_(False)
        else:
            rate = recipe.rate * recipe.layer_decay ** (len(stack) - 1 - depth)
            groups.append({"params": list(module.parameters()), "lr": rate})
    return torch.optim.AdamW(groups, fused=True)


def _loss(logits: Logits, batch: Batch, recipe: Recipe) -> torch.Tensor:
    def scores(predicted: torch.Tensor) -> torch.Tensor:
        each = functional.binary_cross_entropy_with_logits(
            predicted, batch.targets, reduction="none"
        )
        return ((each[:, 0] + 0.4 * each[:, 1:].sum(1)) * batch.weights).mean()

    def classes(predicted: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
        total = functional.cross_entropy(predicted, wanted, ignore_index=IGNORED, reduction="sum")
        return total / BATCH_SIZE

    return (
        scores(logits.sentence)
        + recipe.early_exit_weight * scores(logits.early)
        + 0.2 * classes(logits.subject, batch.subjects)
        + 0.08 * classes(logits.tags.flatten(0, 1), batch.tags.flatten())
    )


def _save(path: Path, network: Network, optimizer: torch.optim.Optimizer, step: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)
