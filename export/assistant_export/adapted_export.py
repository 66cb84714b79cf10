"""A text model's checkpoint and our adapter in, a bundle out."""

import json
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from assistant.models import meanings
from assistant.models.adapted import GATE, Adapted, AdaptedManifest
from assistant.models.bundle import MANIFEST, PROBE, TOKENIZER
from assistant.models.files import checksums, refuse_to_replace_other_files, sha256, whole_folder
from assistant_export.encoder_graph import write_gate, write_pointer
from assistant_export.graph import Graph
from assistant_export.meanings_export import add_meanings
from assistant_export.vision_graph import write_saturation_probe


def export_adapted(
    model: Adapted, checkpoint: Path, sentences: Path, target: Path, *, int8: bool = True
) -> None:
    """Write it at `target`, whole or not at all. The caller holds `exclusive(target)`."""
    files = {MANIFEST, TOKENIZER, PROBE, model.graph_name, f"{model.kind}.weights", *meanings.FILES}
    refuse_to_replace_other_files(target, files)
    config = json.loads((checkpoint / "config.json").read_bytes())
    with safe_open(model.adapter, "numpy") as adapter:
        labels = tuple(json.loads(adapter.metadata()["labels"]))
    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(config["max_position_embeddings"])
    write = write_gate if model is GATE else write_pointer
    with whole_folder(target) as folder:
        write(_merged(model, checkpoint), config, Graph(folder / model.graph_name, int8=int8))
        if model is not GATE:
            add_meanings(sentences, folder, int8=int8)
        write_saturation_probe(folder / PROBE)
        (folder / TOKENIZER).write_text(tokenizer.to_str(), encoding="utf-8")
        AdaptedManifest(
            kind=model.kind,
            source=model.checkpoint.weights.repository,
            licence=model.checkpoint.licence,
            adapter_sha256=sha256(model.adapter),
            labels=labels,
            checksums=checksums(folder),
        ).write(folder)


def _merged(model: Adapted, checkpoint: Path) -> dict[str, np.ndarray]:
    stored = load_file(checkpoint / "model.safetensors")
    weights = {name.removeprefix("roberta."): stored.pop(name) for name in list(stored)}
    learnt = {name: each.astype(np.float32) for name, each in load_file(model.adapter).items()}
    for layer in (name.removesuffix(".up") for name in learnt if name.endswith(".up")):
        change = learnt[f"{layer}.up"] @ learnt[f"{layer}.down"]
        weights[f"{layer}.weight"] = weights[f"{layer}.weight"] + change
    return weights | learnt
