"""Write a network as int8 ONNX graphs, one for each stage."""

import hashlib
import json
import tempfile
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from guard.detection.model import MANIFEST, TOKENIZER, Thresholds, stage_file
from models.training.network import Network, Tokens


class _FusedAttention(torch.autograd.Function):
    """Exports as onnxruntime's one attention operator, in place of some twenty small ones."""

    @staticmethod
    def forward(_: Any, hidden: torch.Tensor, *__: Any) -> torch.Tensor:
        return hidden.clone()  # tracing needs only the shape

    @staticmethod
    def symbolic(graph: Any, hidden: Any, weight: Any, bias: Any, heads: int) -> Any:
        fused = graph.op("com.microsoft::Attention", hidden, weight, bias, num_heads_i=heads)
        return fused.setType(hidden.type())


class _SelfAttention(torch.nn.Module):
    def __init__(self, trained: torch.nn.Module) -> None:
        super().__init__()
        parts = (trained.query, trained.key, trained.value)
        self.weight = torch.nn.Parameter(torch.cat([part.weight for part in parts]).T.contiguous())
        self.bias = torch.nn.Parameter(torch.cat([part.bias for part in parts]))
        self.heads = trained.num_attention_heads

    def forward(self, hidden: torch.Tensor, *_: Any, **__: Any) -> tuple[torch.Tensor, None]:
        return _FusedAttention.apply(hidden, self.weight, self.bias, self.heads), None


class _Stage(torch.nn.Module):
    def __init__(self, network: Network, number: int) -> None:
        super().__init__()
        self.network, self.number = network, number

    def forward(self, state: torch.Tensor, in_sentence: torch.Tensor) -> tuple[torch.Tensor, ...]:
        if self.number == 0:
            state = self.network.embed(state, in_sentence)
        logits, tokens = self.network.stage(self.number, Tokens(state, in_sentence))
        scores = torch.cat([logits.foreign, logits.scores], -1).sigmoid()
        return scores, logits.subject, logits.tags.softmax(-1), tokens.state


def export(network: Network, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network = deepcopy(network)
    for layer in network.layers:
        layer.attention.self = _SelfAttention(layer.attention.self)
    state = in_sentence = torch.ones(1, 9, dtype=torch.long)
    for number in network.stages:
        stage = _Stage(network, number).eval()
        _write(stage, {"state": state, "in_sentence": in_sentence}, folder / stage_file(number))
        state = stage(state, in_sentence)[-1].detach()
    network.tokenizer.save(str(folder / TOKENIZER), pretty=False)


def _write(stage: _Stage, inputs: dict[str, torch.Tensor], path: Path) -> None:
    varying = {name: {1: "tokens"} for name in (*inputs, "tags", "hidden")}
    with tempfile.TemporaryDirectory() as scratch:
        exact = f"{scratch}/exact.onnx"
        torch.onnx.export(
            stage,
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=["scores", "subjects", "tags", "hidden"],
            dynamic_axes=varying,
            opset_version=17,
            dynamo=False,
        )
        heads = [node.name for node in onnx.load(exact).graph.node if _is_head(node.name)]
        quantize_dynamic(
            exact,
            path,
            per_channel=True,
            reduce_range=True,  # seven-bit weights cannot saturate on CPUs without VNNI
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
            nodes_to_exclude=heads + [f"{name}_MatMul" for name in heads],  # it renames each Gemm
        )


def _is_head(node: str) -> bool:
    """The last, small layers stay exact: they cost nothing, and their error is not averaged out."""
    return any(f"/{name}/" in node for name in ("scores", "sentence", "subject", "tags", "foreign"))


def write_manifest(folder: Path, thresholds: Thresholds) -> None:
    names = [*thresholds.stage_files, TOKENIZER]
    sums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}
    manifest = {"thresholds": asdict(thresholds), "sha256": sums}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
