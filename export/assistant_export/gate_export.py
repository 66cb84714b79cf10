"""The sentence model's checkpoint and our adapter in, the question gate's bundle out."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from assistant.models.bundle import MANIFEST, PROBE, TOKENIZER
from assistant.models.catalogue import SENTENCE_MODEL
from assistant.models.files import checksums, refuse_to_replace_other_files, sha256, whole_folder
from assistant.models.gate import ADAPTER, GRAPH, GateManifest
from assistant_export.graph import CONTRIB, Graph
from assistant_export.vision_graph import write_saturation_probe

FILES = {MANIFEST, TOKENIZER, PROBE, GRAPH, "gate.weights"}


def export_gate(checkpoint: Path, target: Path, *, int8: bool = True) -> None:
    """Write it at `target`, whole or not at all. The caller holds `exclusive(target)`."""
    refuse_to_replace_other_files(target, FILES)
    config = json.loads((checkpoint / "config.json").read_bytes())
    with safe_open(ADAPTER, "numpy") as adapter:
        intents = tuple(json.loads(adapter.metadata()["intents"]))
    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(config["max_position_embeddings"])
    with whole_folder(target) as folder:
        _write_graph(_merged(checkpoint), config, Graph(folder / GRAPH, int8=int8))
        write_saturation_probe(folder / PROBE)
        (folder / TOKENIZER).write_text(tokenizer.to_str(), encoding="utf-8")
        GateManifest(
            source=SENTENCE_MODEL.weights.repository,
            licence=SENTENCE_MODEL.licence,
            adapter_sha256=sha256(ADAPTER),
            intents=intents,
            checksums=checksums(folder),
        ).write(folder)


def _merged(checkpoint: Path) -> dict[str, np.ndarray]:
    weights = load_file(checkpoint / "model.safetensors")
    learnt = {name: tensor.astype(np.float32) for name, tensor in load_file(ADAPTER).items()}
    for layer in (name.removesuffix(".up") for name in learnt if name.endswith(".up")):
        change = learnt[f"{layer}.up"] @ learnt[f"{layer}.down"]
        weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + change
    return weights | learnt


def _write_graph(weights: dict[str, np.ndarray], config: dict[str, Any], graph: Graph) -> None:
    """BERT on one text, so with no mask; then the mean of its tokens, and the head."""

    def linear(x: str, name: str) -> str:
        # Rounding the input too would shift a close call by several points.
        product = graph.linear_per_block(x, weights[f"{name}.weight"], rounds_x=False)
        return graph.op("Add", product, weights[f"{name}.bias"])

    def normed_sum(x: str, other: str, name: str) -> str:
        scale, shift = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = graph.op("Add", x, other)
        return graph.op("LayerNormalization", total, scale, shift, epsilon=config["layer_norm_eps"])

    tokens = graph.input("tokens", np.int64, [1, "tokens"])
    positions = weights["embeddings.position_embeddings.weight"]
    positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
    count = graph.op("Shape", tokens, start=1)
    x = normed_sum(
        graph.rows(weights["embeddings.word_embeddings.weight"], tokens),
        graph.op("Slice", positions, np.array([0], np.int64), count),
        "embeddings",
    )
    heads = config["num_attention_heads"]
    for index in range(config["num_hidden_layers"]):
        layer = f"encoder.layer.{index}"
        parts = [linear(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value")]
        mixed = graph.op("MultiHeadAttention", *parts, domain=CONTRIB, num_heads=heads)
        mixed = linear(mixed, f"{layer}.attention.output.dense")
        x = normed_sum(x, mixed, f"{layer}.attention.output")
        wide = graph.op("Gelu", linear(x, f"{layer}.intermediate.dense"))
        x = normed_sum(x, linear(wide, f"{layer}.output.dense"), f"{layer}.output")
    mean = graph.op("ReduceMean", x, np.array([1], np.int64), keepdims=0)
    logits = graph.op("Gemm", mean, weights["head.weight"], weights["head.bias"], transB=1)
    graph.op("Softmax", logits, output=graph.output("chances", [1, len(weights["head.bias"])]))
    graph.save()
