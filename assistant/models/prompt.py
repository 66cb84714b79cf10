"""What the decoder is given around a picture to make it write a caption."""

from dataclasses import dataclass, field, fields
from functools import cached_property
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
    # Rows of a token, the one that most often follows it in captions, and the chance of that.
    habits: np.ndarray = field(default_factory=lambda: np.zeros((0, 3)))

    @cached_property
    def followers(self) -> dict[int, tuple[int, float]]:
        return {int(token): (int(after), chance) for token, after, chance in self.habits.tolist()}

    def save(self, path: Path, dtype: type = np.float32) -> None:
        arrays = {f.name: getattr(self, f.name).astype(dtype, order="C") for f in fields(self)}
        arrays["habits"] = self.habits.astype(np.float32)  # float16 would round a token's number
        path.write_bytes(save(arrays))  # save_file would make it readable by its owner alone

    @classmethod
    def load(cls, path: Path) -> Prompt:
        return cls(**{name: array.astype(np.float32) for name, array in load_file(path).items()})
