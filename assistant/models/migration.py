"""Open bundles of an older format, without changing them on disk."""

from assistant.models.bundle import DECODER, Bundle, SmolManifest


def decoder_graph(bundle: Bundle[SmolManifest]) -> bytes | None:
    """The graph to run in place of the file, if any. Format 1 could not take a tree of tokens."""
    if bundle.manifest.format_version > 1:
        return None
    import onnx

    model = onnx.load(bundle.folder / DECODER, load_external_data=False)
    added: tuple[tuple[str, int, list[int | str]], ...] = (
        ("positions", onnx.TensorProto.INT64, [1, "tokens"]),
        ("attention_bias", onnx.TensorProto.FLOAT, [1, 1, "tokens", "entries"]),
        ("wanted", onnx.TensorProto.INT64, ["wanted"]),
    )
    for name, kind, shape in added:
        model.graph.input.append(onnx.helper.make_tensor_value_info(name, kind, shape))
    for node in model.graph.node:
        if node.op_type == "GroupQueryAttention":
            node.input.extend(["positions", "attention_bias"])
        elif node.op_type == "Gather":  # it took the last token alone
            node.input[1] = "wanted"
    logits = next(output for output in model.graph.output if output.name == "logits")
    logits.type.tensor_type.shape.dim[1].dim_param = "wanted"
    return model.SerializeToString()
