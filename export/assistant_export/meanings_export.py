"""Add the sentence model to a bundle that is being written."""

import json
from pathlib import Path

from safetensors.numpy import load_file
from tokenizers import Tokenizer

from assistant.models import meanings
from assistant_export.encoder_graph import write_meaning
from assistant_export.graph import Graph


def add_meanings(checkpoint: Path, folder: Path, *, int8: bool) -> None:
    config = json.loads((checkpoint / "config.json").read_bytes())
    weights = load_file(checkpoint / "model.safetensors")
    write_meaning(weights, config, Graph(folder / meanings.GRAPH, int8=int8))
    tokenizer = Tokenizer.from_file(str(checkpoint / "tokenizer.json"))
    tokenizer.no_padding()
    (folder / meanings.TOKENIZER).write_text(tokenizer.to_str(), encoding="utf-8")
