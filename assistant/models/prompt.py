"""What the decoder is given around a picture to make it write a caption."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file


@dataclass(frozen=True)
class Prompt:
    before: np.ndarray  # [tokens, width]: embeddings ahead of the picture's own
    after: np.ndarray  # [tokens, width]: embeddings behind them
    # Mean log-probability of a caption's tokens: [hedge below this, withhold below this].
    confidence_limits: np.ndarray

    def save(self, path: Path, dtype: type = np.float32) -> None:
        save_file({f.name: getattr(self, f.name).astype(dtype) for f in fields(self)}, path)

    @classmethod
    def load(cls, path: Path) -> "Prompt":
        return cls(**{name: array.astype(np.float32) for name, array in load_file(path).items()})
