"""The vision tower and its connector: patches of pixels in, the decoder's embeddings out."""

from pathlib import Path

import numpy as np

from assistant_export.graph import CONTRIB, Graph
from assistant_export.weights import VISION, Weights

# In these layers a few patches swamp a shared scale. A scale for each patch here alone removes
# two thirds of the error that int8 puts into the features, in both models.
OUTLIER_LAYERS = (0, 5)


def write_vision_graph(weights: Weights, path: Path, *, int8: bool) -> None:
    config = weights.vision
    graph = Graph(path, int8=int8)
    patches = graph.input("patches", np.uint8, [1, "patches", 3 * config["patch_size"] ** 2])
    places = graph.input("places", np.int64, [1, "patches"])  # row * patches a side + column

    def linear(x: str, name: str) -> str:
        return graph.linear_per_channel(x, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def norm(x: str, name: str) -> str:
        scale, shift = weights[f"{name}.weight"], weights[f"{name}.bias"]
        return graph.op("LayerNormalization", x, scale, shift, epsilon=config["layer_norm_eps"])

    # The patch convolution is a MatMul, with the pixels' scaling to [-1, 1] folded in.
    kernel = weights[f"{VISION}.embeddings.patch_embedding.weight"].transpose(2, 3, 1, 0)
    centred = graph.op("Sub", graph.op("Cast", patches, to=1), np.array(127.5, np.float32))
    x = graph.op("MatMul", centred, kernel.reshape(-1, config["hidden_size"]) / 127.5)
    positions = weights[f"{VISION}.embeddings.position_embedding.weight"]
    bias = weights[f"{VISION}.embeddings.patch_embedding.bias"]
    residual = graph.op("Gather", positions + bias, places)

    for index in range(config["num_hidden_layers"]):
        layer = f"{VISION}.encoder.layers.{index}"
        residual = graph.op("Add", x, residual)
        x = norm(residual, f"{layer}.layer_norm1")
        query, key, value = (linear(x, f"{layer}.self_attn.{part}_proj") for part in "qkv")
        heads = config["num_attention_heads"]
        x = graph.op("MultiHeadAttention", query, key, value, domain=CONTRIB, num_heads=heads)
        residual = graph.op("Add", linear(x, f"{layer}.self_attn.out_proj"), residual)
        x = norm(residual, f"{layer}.layer_norm2")
        x = graph.op("FastGelu", linear(x, f"{layer}.mlp.fc1"), domain=CONTRIB)
        if index in OUTLIER_LAYERS:
            peaks = graph.op("ReduceMax", x, np.array([-1], np.int64))
            peaks = graph.op("Max", peaks, np.array(1, np.float32))
            x = graph.linear_per_channel(
                graph.op("Div", x, peaks), weights[f"{layer}.mlp.fc2.weight"]
            )
            x = graph.op("Add", graph.op("Mul", x, peaks), weights[f"{layer}.mlp.fc2.bias"])
        else:
            x = linear(x, f"{layer}.mlp.fc2")
    x = norm(graph.op("Add", x, residual), f"{VISION}.post_layernorm")

    # Patches arrive group by group, so the pixel shuffle is a Reshape.
    projection = weights["model.connector.modality_projection.proj.weight"]
    x = graph.op("Reshape", x, np.array([-1, projection.shape[1]], np.int64))
    graph.linear_per_block(x, projection, graph.output("features", ["tokens", len(projection)]))
    graph.save()


def write_saturation_probe(path: Path) -> None:
    """A graph whose output is zero unless this processor's int8 products overflow."""
    graph, width = Graph(path, int8=True), 16
    x = graph.input("largest", np.uint8, [width, width])
    product = graph.op("MatMulInteger", x, np.full((width, width), 127, np.int8))
    exact = np.array(255 * 127 * width, np.float32)
    graph.op(
        "Sub", graph.op("Cast", product, to=1), exact, output=graph.output("error", ["m", "n"])
    )
    graph.save()
