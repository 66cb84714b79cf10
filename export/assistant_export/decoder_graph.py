"""The language model: embeddings in, the next token's logits out, its cache updated in place."""

from pathlib import Path

import numpy as np

from assistant.models.bundle import DecoderShape
from assistant_export.graph import CONTRIB, Graph
from assistant_export.weights import TEXT, Weights

MAX_POSITIONS = 1024


def decoder_shape(weights: Weights) -> DecoderShape:
    config = weights.text
    return DecoderShape(
        layers=config["num_hidden_layers"],
        cache_heads=config["num_key_value_heads"],
        head_width=config["head_dim"],
        max_positions=MAX_POSITIONS,
        end_token=weights.tokens("<end_of_utterance>")[0],
    )


def rotary_angles(weights: Weights) -> np.ndarray:
    """[positions, head width / 2]"""
    config = weights.text
    theta = config.get("rope_parameters", config)["rope_theta"]  # transformers 5 moved it
    exponents = np.arange(0, config["head_dim"], 2) / config["head_dim"]
    return np.outer(np.arange(MAX_POSITIONS), theta**-exponents).astype(np.float32)


def write_decoder_graph(weights: Weights, path: Path, *, int8: bool) -> None:
    config, shape = weights.text, decoder_shape(weights)
    graph = Graph(path, int8=int8)
    x = graph.input("embeddings", np.float32, ["beams", "tokens", config["hidden_size"]])
    last_positions = graph.input("last_positions", np.int32, ["beams"])
    length = graph.input("length", np.int32, [])
    angles = rotary_angles(weights)
    cos, sin = graph.constant(np.cos(angles)), graph.constant(np.sin(angles))
    cache: list[int | str] = ["beams", shape.cache_heads, "capacity", shape.head_width]
    epsilon = config["rms_norm_eps"]

    def linear(x: str, *names: str) -> str:
        return graph.linear_per_block(x, weights.stacked(*(f"{name}.weight" for name in names)))

    def add_and_norm(x: str, residual: str | None, name: str) -> tuple[str, str]:
        scale = weights[f"{name}.weight"]
        if residual is None:
            return graph.op("SimplifiedLayerNormalization", x, scale, epsilon=epsilon), x
        normed, _, _, total = graph.node(
            "SkipSimplifiedLayerNormalization",
            [x, residual, scale],
            [None, "", "", None],
            domain=CONTRIB,
            epsilon=epsilon,
        )
        return normed, total

    def last_token(x: str) -> str:
        return graph.op("Gather", x, np.array([-1], np.int64), axis=1)

    residual = None
    for index in range(shape.layers):
        layer = f"{TEXT}.layers.{index}"
        x, residual = add_and_norm(x, residual, f"{layer}.input_layernorm")
        qkv = linear(x, *(f"{layer}.self_attn.{part}_proj" for part in "qkv"))
        past = [graph.input(f"past_{part}{index}", np.float32, cache) for part in "kv"]
        present = [graph.output(f"present_{part}{index}", cache) for part in "kv"]
        x, _, _ = graph.node(
            "GroupQueryAttention",
            [qkv, "", "", *past, last_positions, length, cos, sin],
            [None, *present],
            domain=CONTRIB,
            num_heads=config["num_attention_heads"],
            kv_num_heads=shape.cache_heads,
            do_rotary=1,
        )
        if index == shape.layers - 1:  # the cache is full now, and only one position has logits
            x, residual = last_token(x), last_token(residual)
        x = linear(x, f"{layer}.self_attn.o_proj")
        x, residual = add_and_norm(x, residual, f"{layer}.post_attention_layernorm")
        gate = graph.op("QuickGelu", linear(x, f"{layer}.mlp.gate_proj"), domain=CONTRIB, alpha=1.0)
        x = graph.op("Mul", gate, linear(x, f"{layer}.mlp.up_proj"))
        x = linear(x, f"{layer}.mlp.down_proj")
    x, _ = add_and_norm(x, residual, f"{TEXT}.norm")
    head = weights["lm_head.weight"]
    graph.linear_per_block(x, head, graph.output("logits", ["beams", 1, len(head)]))
    graph.save()
