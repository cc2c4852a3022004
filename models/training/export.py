"""Write a network as two int8 ONNX graphs: the layers before the early exit, and the rest."""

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

from guard.detection.model import BACK, FRONT, MANIFEST, TOKENIZER, Thresholds
from models.training.network import Network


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


class _Front(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: torch.Tensor, in_sentence: torch.Tensor) -> tuple[torch.Tensor, ...]:
        hidden, early = self.network.front(ids, in_sentence)
        return hidden, early.sigmoid()


class _Back(_Front):
    def forward(self, hidden: torch.Tensor, in_sentence: torch.Tensor) -> tuple[torch.Tensor, ...]:
        scores, subjects, tags = self.network.back(hidden, in_sentence)
        return scores.sigmoid(), subjects, tags.softmax(-1)


def export(network: Network, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network = deepcopy(network)
    for layer in network.layers:
        layer.attention.self = _SelfAttention(layer.attention.self)
    ids = torch.ones(1, 9, dtype=torch.long)
    hidden = network.front(ids, ids)[0].detach()
    _write(_Front(network), {"ids": ids, "in_sentence": ids}, ["hidden", "early"], folder / FRONT)
    outputs = ["scores", "subjects", "tags"]
    _write(_Back(network), {"hidden": hidden, "in_sentence": ids}, outputs, folder / BACK)
    network.tokenizer.save(str(folder / TOKENIZER), pretty=False)


def _write(
    part: torch.nn.Module, inputs: dict[str, torch.Tensor], outputs: list[str], path: Path
) -> None:
    varying = {
        name: {1: "tokens"} for name in (*inputs, *outputs) if name in (*inputs, "hidden", "tags")
    }
    with tempfile.TemporaryDirectory() as scratch:
        exact = f"{scratch}/exact.onnx"
        torch.onnx.export(
            part.eval(),
            tuple(inputs.values()),
            exact,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=varying,
            opset_version=17,
            dynamo=False,
        )
        graph = onnx.load(exact).graph
        quantize_dynamic(
            exact,
            path,
            per_channel=True,
            reduce_range=True,  # seven-bit weights cannot saturate on CPUs without VNNI
            weight_type=QuantType.QInt8,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
            nodes_to_exclude=[node.name for node in graph.node if "heads" in node.name],
        )


def write_manifest(folder: Path, thresholds: Thresholds) -> None:
    names = (FRONT, BACK, TOKENIZER)
    sums = {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in names}
    manifest = {"thresholds": asdict(thresholds), "sha256": sums}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
