"""The language model: embeddings in, logits out, its cache updated in place."""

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
        end_token=weights.tokens("<end_of_utterance>")[0],
    )


def rotary_angles(weights: Weights) -> np.ndarray:
    """[positions, head width / 2]"""
    config = weights.text
    theta = config.get("rope_parameters", config)["rope_theta"]  # transformers 5 moved it
    exponents = np.arange(0, config["head_dim"], 2) / config["head_dim"]
    return np.outer(np.arange(MAX_POSITIONS), theta**-exponents).astype(np.float32)


def write_decoder_graph(weights: Weights, path: Path, *, int8: bool) -> None:
    """The residual stream is turned by a random rotation, which the weights undo.

    That spreads its few huge channels over all of them, so the fast int8 kernel, with one scale
    for its whole input, loses little.
    """
    config, shape = weights.text, decoder_shape(weights)
    graph, width = Graph(path, int8=int8), config["hidden_size"]
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(width, width)))[0].astype(np.float32)
    x = graph.op("MatMul", graph.input("embeddings", np.float32, [1, "tokens", width]), turn)
    last_positions = graph.input("last_positions", np.int32, [1])
    length = graph.input("length", np.int32, [])
    positions = graph.input("positions", np.int64, [1, "tokens"])
    bias = graph.input("attention_bias", np.float32, [1, 1, "tokens", "entries"])
    wanted = graph.input("wanted", np.int64, ["wanted"])  # the tokens whose logits are needed
    angles = rotary_angles(weights)
    cos, sin = graph.constant(np.cos(angles)), graph.constant(np.sin(angles))
    cache: list[int | str] = [1, shape.cache_heads, "capacity", shape.head_width]
    epsilon, ones = config["rms_norm_eps"], graph.constant(np.ones(width, np.float32))

    def reading(x: str, norm: str, *names: str, output: str | None = None) -> str:
        weight = weights.stacked(*(f"{name}.weight" for name in names)) * weights[f"{norm}.weight"]
        return graph.linear_per_channel(x, weight @ turn, output=output)

    def writing(name: str) -> np.ndarray:
        return turn.T @ weights[f"{name}.weight"]

    def add_and_norm(x: str, residual: str | None) -> tuple[str, str]:
        if residual is None:
            return graph.op("SimplifiedLayerNormalization", x, ones, epsilon=epsilon), x
        normed, _, _, total = graph.node(
            "SkipSimplifiedLayerNormalization",
            [x, residual, ones],
            [None, "", "", None],
            domain=CONTRIB,
            epsilon=epsilon,
        )
        return normed, total

    residual = None
    for index in range(shape.layers):
        layer = f"{TEXT}.layers.{index}"
        x, residual = add_and_norm(x, residual)
        projections = (f"{layer}.self_attn.{part}_proj" for part in "qkv")
        qkv = reading(x, f"{layer}.input_layernorm", *projections)
        past = [graph.input(f"past_{part}{index}", np.float32, cache) for part in "kv"]
        present = [graph.output(f"present_{part}{index}", cache) for part in "kv"]
        x, _, _ = graph.node(
            "GroupQueryAttention",
            [qkv, "", "", *past, last_positions, length, cos, sin, positions, bias],
            [None, *present],
            domain=CONTRIB,
            num_heads=config["num_attention_heads"],
            kv_num_heads=shape.cache_heads,
            do_rotary=1,
        )
        if index == shape.layers - 1:  # the cache is full now
            x, residual = (graph.op("Gather", each, wanted, axis=1) for each in (x, residual))
        x = graph.linear_per_channel(x, writing(f"{layer}.self_attn.o_proj"))
        x, residual = add_and_norm(x, residual)
        gate, up = (
            reading(x, f"{layer}.post_attention_layernorm", f"{layer}.mlp.{part}_proj")
            for part in ("gate", "up")
        )
        x = graph.op("Mul", graph.op("QuickGelu", gate, domain=CONTRIB, alpha=1.0), up)
        x = graph.linear_per_block(x, writing(f"{layer}.mlp.down_proj"))  # its input is not turned
    logits = graph.output("logits", [1, "wanted", config["vocab_size"]])
    reading(add_and_norm(x, residual)[0], f"{TEXT}.norm", "lm_head", output=logits)
    graph.save()
