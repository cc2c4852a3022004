"""The training loop, which resumes from its checkpoint."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from models.rows import Row
from models.training.examples import Example, by_length, collate, make_example
from models.training.loss import loss_of
from models.training.network import Network

HEAD_RATE = 1e-3
WARM_UP = 0.06
CHECKPOINT_STEPS = 200


@dataclass(frozen=True)
class Recipe:
    pretrained: str
    rate: float
    exit_layers: tuple[int, ...] = ()
    batch_size: int = 32
    layer_decay: float = 0.93
    frozen_layers: int = 0
    nudge: float = 0.0  # how far each input is moved the worst way, in lengths of one token


def fit(
    recipe: Recipe, epochs: Sequence[Sequence[Row]], checkpoint: Path, start: Path | None = None
) -> Network:
    """Train on each list of rows in turn, from the `start` checkpoint if there is one."""
    torch.manual_seed(0)
    rng = random.Random(0)
    network = Network(recipe.pretrained, recipe.exit_layers).train()
    if start:
        network.load_state_dict(torch.load(start, mmap=True)["network"])
    batches: list[list[Example]] = []
    for rows in epochs:
        made = (make_example(row, network.window) for row in rows)
        batches += by_length([example for example in made if example], recipe.batch_size, rng)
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
        loss = loss_of(network, collate(examples, network.pad_id), recipe.nudge)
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


def average(checkpoints: Sequence[Path], mean: Path) -> None:
    """Save the mean weights of networks that share a start (Wortsman and others, 2022)."""
    each = [torch.load(path, mmap=True)["network"] for path in checkpoints]
    weights = {name: sum(one[name] for one in each) / len(each) for name in each[0]}
    torch.save({"network": weights}, mean)


def _optimizer(network: Network, recipe: Recipe) -> torch.optim.Optimizer:
    groups = [
        {"params": [*network.heads.parameters(), *network.exits.parameters()], "lr": HEAD_RATE}
    ]
    stack = [network.embeddings, *network.layers]
    for depth, module in enumerate(stack):
        if recipe.frozen_layers and depth <= recipe.frozen_layers:
            module.requires_grad_(False)
        else:
            rate = recipe.rate * recipe.layer_decay ** (len(stack) - 1 - depth)
            groups.append({"params": list(module.parameters()), "lr": rate})
    return torch.optim.AdamW(groups, fused=True)


def _save(path: Path, network: Network, optimizer: torch.optim.Optimizer, step: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)
