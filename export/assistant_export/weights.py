"""Read a SmolVLM checkpoint folder, one tensor at a time."""

import json
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (lets NumPy read bfloat16)
import numpy as np
from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from assistant.errors import ModelError

VISION = "model.vision_model"
TEXT = "model.text_model"


class Weights:
    def __init__(self, folder: Path) -> None:
        self.file = folder / "model.safetensors"
        self.tokenizer_file = folder / "tokenizer.json"
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self.text: dict[str, Any] = config["text_config"]
            self.vision: dict[str, Any] = config["vision_config"]
            self.group_patches: int = config["scale_factor"]
            self.tokenizer = Tokenizer.from_file(str(self.tokenizer_file))
            self[f"{TEXT}.norm.weight"]
        except Exception as error:  # tokenizers raises the bare class
            raise ModelError(
                f"{folder} is not a whole SmolVLM checkpoint. It needs config.json, "
                "tokenizer.json and model.safetensors. Download them again."
            ) from error

    def __getitem__(self, name: str) -> np.ndarray:
        # Opened anew each time: an open file keeps every page that was read in memory.
        try:
            with safe_open(self.file, "numpy") as tensors:
                return tensors.get_tensor(name).astype(np.float32)
        except SafetensorError as error:
            raise ModelError(
                f"{self.file} is damaged, or is not a SmolVLM checkpoint. Download it again."
            ) from error

    def tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def stacked(self, *names: str) -> np.ndarray:
        """Several projections of one input, as one."""
        return np.concatenate([self[name] for name in names])
