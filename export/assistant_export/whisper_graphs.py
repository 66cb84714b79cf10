"""Whisper's encoder and decoder as ONNX graphs. The encoder takes any length up to 30 seconds."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from assistant_export.graph import CONTRIB, Graph

Weights = Mapping[str, np.ndarray]


class _Writer:
    def __init__(self, weights: Weights, heads: int, graph: Graph, *, is_per_block: bool) -> None:
        self.weights, self.heads, self.graph = weights, heads, graph
        self._is_per_block = is_per_block

    def linear(self, x: str, name: str) -> str:
        weight, bias = self.weights[f"{name}.weight"], self.weights.get(f"{name}.bias")
        # What feeds the second half of a block has outliers, which one scale would drown.
        if not (self._is_per_block or name.endswith("fc2")):
            return self.graph.linear_per_channel(x, weight, bias)
        product = self.graph.linear_per_block(x, weight)
        return product if bias is None else self.graph.op("Add", product, bias)

    def normed(self, x: str, name: str) -> str:
        scale, shift = (self.weights[f"{name}.{part}"] for part in ("weight", "bias"))
        return self.graph.op("LayerNormalization", x, scale, shift)

    def attended(self, x: str, name: str, mixed: str) -> str:
        return self.graph.op("Add", x, self.linear(mixed, f"{name}.out_proj"))

    def fed_forward(self, x: str, layer: str) -> str:
        wide = self.linear(self.normed(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.graph.op("Add", x, self.linear(self.graph.op("Gelu", wide), f"{layer}.fc2"))


def write_encoder(weights: Weights, config: dict[str, Any], graph: Graph) -> None:
    """It gives the keys and values that each layer of the decoder attends to."""
    w = _Writer(weights, config["encoder_attention_heads"], graph, is_per_block=False)
    x = graph.input("mel", np.float32, [1, config["num_mel_bins"], "frames"])
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
        x = graph.op("Gelu", graph.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))
    count = graph.op("Shape", x, start=2)
    positions = graph.op("Slice", weights["encoder.embed_positions.weight"], _ints(0), count)
    x = graph.op("Add", graph.op("Transpose", x, perm=[0, 2, 1]), positions)
    for index in range(config["encoder_layers"]):
        layer = f"encoder.layers.{index}"
        normed = w.normed(x, f"{layer}.self_attn_layer_norm")
        parts = [w.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"]
        mixed = graph.op("MultiHeadAttention", *parts, domain=CONTRIB, num_heads=w.heads)
        x = w.fed_forward(w.attended(x, f"{layer}.self_attn", mixed), layer)
    x = w.normed(x, "encoder.layer_norm")
    for index in range(config["decoder_layers"]):
        for part in "kv":
            flat = w.linear(x, f"decoder.layers.{index}.encoder_attn.{part}_proj")
            split = graph.op("Reshape", flat, _ints(0, 0, w.heads, -1))
            name = graph.output(f"heard_{part}{index}", _cache_shape(config, "sounds"))
            graph.op("Transpose", split, perm=[0, 2, 1, 3], output=name)
    graph.save()


def write_decoder(weights: Weights, config: dict[str, Any], graph: Graph) -> None:
    """New tokens and the cache in; the last token's logits and a longer cache out."""
    w = _Writer(weights, config["decoder_attention_heads"], graph, is_per_block=True)
    attention: dict[str, Any] = {"domain": CONTRIB, "num_heads": w.heads}
    words = weights["decoder.embed_tokens.weight"]
    tokens, places = (graph.input(name, np.int64, [1, "new"]) for name in ("tokens", "places"))
    positions = graph.op("Gather", weights["decoder.embed_positions.weight"], places)
    x = graph.op("Add", graph.rows(words, tokens), positions)
    for index in range(config["decoder_layers"]):
        layer = f"decoder.layers.{index}"
        past, heard = (
            [
                graph.input(f"{name}_{p}{index}", np.float32, _cache_shape(config, name))
                for p in "kv"
            ]
            for name in ("past", "heard")
        )
        present = [graph.output(f"present_{p}{index}", _cache_shape(config, "all")) for p in "kv"]
        normed = w.normed(x, f"{layer}.self_attn_layer_norm")
        parts = [w.linear(normed, f"{layer}.self_attn.{part}_proj") for part in "qkv"]
        inputs = [*parts, "", "", "", *past]
        mixed, *_ = graph.node(
            "MultiHeadAttention", inputs, [None, *present], unidirectional=1, **attention
        )
        x = w.attended(x, f"{layer}.self_attn", mixed)
        normed = w.normed(x, f"{layer}.encoder_attn_layer_norm")
        query = w.linear(normed, f"{layer}.encoder_attn.q_proj")
        mixed = graph.op("MultiHeadAttention", query, *heard, **attention)
        x = w.fed_forward(w.attended(x, f"{layer}.encoder_attn", mixed), layer)
    last = w.normed(graph.op("Gather", x, _ints(-1), axis=1), "decoder.layer_norm")
    graph.linear_per_block(last, words, graph.output("logits", [1, 1, len(words)]))
    graph.save()


def _cache_shape(config: dict[str, Any], length: str) -> list[int | str]:
    heads = config["decoder_attention_heads"]
    return [1, heads, length, config["d_model"] // heads]


def _ints(*values: int) -> np.ndarray:
    return np.array(values, np.int64)
