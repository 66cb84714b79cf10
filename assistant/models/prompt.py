"""What the decoder is given around a picture to make it write a caption."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save


@dataclass(frozen=True)
class Prompt:
    before: np.ndarray  # [tokens, width]: embeddings ahead of the picture's own
    # [layers, 2, cache heads, tokens, head width]: tuned keys and values that follow the picture's.
    # The picture's tokens never see them, so its part of the cache suits any other prompt too.
    memory: np.ndarray
    after: np.ndarray  # [tokens, width]: embeddings that come last
    # Mean log-probability of a caption's tokens: [hedge below this, withhold below this].
    confidence_limits: np.ndarray

    def save(self, path: Path, dtype: type = np.float32) -> None:
        arrays = {f.name: getattr(self, f.name).astype(dtype, order="C") for f in fields(self)}
        path.write_bytes(save(arrays))  # save_file would make it readable by its owner alone

    @classmethod
    def load(cls, path: Path) -> "Prompt":
        return cls(**{name: array.astype(np.float32) for name, array in load_file(path).items()})
