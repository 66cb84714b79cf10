"""BERT and RoBERTa as ONNX graphs, on one text at a time and so with no mask."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from assistant_export.graph import CONTRIB, Graph

Weights = dict[str, np.ndarray]
Product = Callable[[str, np.ndarray], str]


def write_gate(weights: Weights, config: dict[str, Any], graph: Graph) -> None:
    # Rounding the input too would shift a close call by several points.
    states = _encoded(weights, config, graph, partial(graph.linear_per_block, rounds_x=False))
    _classify(states, weights, graph)
    graph.save()


def write_meaning(weights: Weights, config: dict[str, Any], graph: Graph) -> None:
    states = _encoded(weights, config, graph, graph.linear_per_block)
    meaning = graph.output("meaning", [1, config["hidden_size"]])
    graph.op("ReduceMean", states, np.array([1], np.int64), keepdims=0, output=meaning)
    graph.save()


def write_pointer(weights: Weights, config: dict[str, Any], graph: Graph) -> None:
    states = _encoded(weights, config, graph, graph.linear_per_block)
    logits = graph.op("MatMul", states, weights["points.weight"].T.copy())
    graph.op("Add", logits, weights["points.bias"], output=graph.output("logits", [1, "tokens", 3]))
    _classify(states, weights, graph)
    graph.save()


def _classify(states: str, weights: Weights, graph: Graph) -> None:
    mean = graph.op("ReduceMean", states, np.array([1], np.int64), keepdims=0)
    logits = graph.op("Gemm", mean, weights["head.weight"], weights["head.bias"], transB=1)
    graph.op("Softmax", logits, output=graph.output("chances", [1, len(weights["head.bias"])]))


def _encoded(weights: Weights, config: dict[str, Any], graph: Graph, product: Product) -> str:
    def linear(x: str, name: str) -> str:
        return graph.op("Add", product(x, weights[f"{name}.weight"]), weights[f"{name}.bias"])

    def normed_sum(x: str, other: str, name: str) -> str:
        scale, shift = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = graph.op("Add", x, other)
        return graph.op("LayerNormalization", total, scale, shift, epsilon=config["layer_norm_eps"])

    tokens = graph.input("tokens", np.int64, [1, "tokens"])
    # RoBERTa counts from just after its padding token.
    unused = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
    positions = weights["embeddings.position_embeddings.weight"][unused:]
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
    return x
