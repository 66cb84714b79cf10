"""Features and encoded captions, in batches."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

Sample = tuple[np.ndarray, list[list[int]]]  # a picture's features, and its captions


@dataclass(frozen=True)
class Corpus:
    train: list[Sample]
    dev: list[Sample]
    word_count: int

    @property
    def channels(self) -> int:
        return self.train[0][0].shape[1]


@dataclass(frozen=True)
class Batch:
    features: torch.Tensor  # [pictures, places, channels]
    owners: torch.Tensor  # [captions]: the picture of each
    words: torch.Tensor  # [captions, positions]
    is_real: torch.Tensor  # [captions, positions]: False for padding
    targets: torch.Tensor  # [real positions]: the word that comes next

    @classmethod
    def of(cls, samples: list[Sample]) -> Batch:
        owners = [index for index, (_, captions) in enumerate(samples) for _ in captions]
        texts = [torch.tensor(caption) for _, captions in samples for caption in captions]
        padded = pad_sequence(texts, batch_first=True, padding_value=-1)
        is_real = padded[:, 1:] >= 0
        features = torch.from_numpy(np.stack([features for features, _ in samples])).float()
        words = padded[:, :-1].clamp(min=0)
        return cls(features, torch.tensor(owners), words, is_real, padded[:, 1:][is_real])
