"""A Gaussian radial basis function network that predicts the next word."""

from dataclasses import dataclass

import torch
from torch import nn
from torch.nn import functional

from assistant_training.papers.corpus import Batch
from assistant_training.papers.network import Network, evened

RECENT_WORDS = 3
WORD_WIDTH = 64


@dataclass(frozen=True)
class Hyperparameters:
    # The encoder's side.
    picture_width: int = 128
    feature_power: float = 0.5
    feature_dropout: float = 0.3
    picture_rate: float = 0.002
    # The RBF network's.
    units: int = 1024
    sigma: float = 1.0
    picture_weight: float = 1.0
    rate: float = 0.006


class Rbf(Network):
    """Its input is five unit vectors: the picture, three recent words, and all the words so far."""

    def __init__(self, channels: int, word_count: int, chosen: Hyperparameters) -> None:
        super().__init__()
        self.chosen = chosen
        self.picture = nn.Sequential(
            nn.Dropout(chosen.feature_dropout), nn.Linear(channels, chosen.picture_width)
        )
        self.embed = nn.Embedding(word_count, 2 * WORD_WIDTH)  # as a recent word, and in the sum
        nn.init.normal_(self.embed.weight, std=0.1)
        width = chosen.picture_width + (RECENT_WORDS + 1) * WORD_WIDTH
        self.centres = nn.Parameter(0.05 * torch.randn(chosen.units, width))
        # Only a scale and shift for each unit, so the output layer is still linear.
        self.standardise = nn.BatchNorm1d(chosen.units, eps=1e-8, affine=False)
        # A unit varies far less than the usual guess of 1, which a short trial would not forget.
        nn.init.constant_(self.standardise.get_buffer("running_var"), 1e-3)
        self.out = nn.Sequential(nn.Dropout(0.2), nn.Linear(chosen.units, word_count))

    def learning_rates(self) -> list[tuple[list[nn.Parameter], float]]:
        return [
            (list(self.picture.parameters()), self.chosen.picture_rate),
            ([self.centres, self.embed.weight], self.chosen.rate),
            (list(self.out.parameters()), self.chosen.rate / 4),
        ]

    def forward(self, features: torch.Tensor, words: torch.Tensor) -> torch.Tensor:
        picture = self._seen(features[None]).expand(words.shape[0], -1)
        return self._predicted(torch.cat([picture, self._context(words)[:, -1]], 1))

    def teach(self, batch: Batch) -> torch.Tensor:
        pictures = self._seen(batch.features)[batch.owners[batch.is_real.nonzero()[:, 0]]]
        return self._predicted(torch.cat([pictures, self._context(batch.words)[batch.is_real]], 1))

    def units(self, x: torch.Tensor) -> torch.Tensor:
        """Equation 11, with its minus sign."""
        products = (x @ self.centres.T).float()
        squared = x.square().sum(1, keepdim=True) - 2 * products + self.centres.square().sum(1)
        return torch.exp(-squared / (2 * self.chosen.sigma**2))

    def _seen(self, features: torch.Tensor) -> torch.Tensor:
        projected = self.picture(evened(features.mean(1), self.chosen.feature_power)).float()
        return self.chosen.picture_weight * functional.normalize(projected, dim=-1)

    def _context(self, words: torch.Tensor) -> torch.Tensor:
        recent, summed = self.embed(words).chunk(2, -1)
        parts = [
            functional.normalize(summed.cumsum(1), dim=-1),
            functional.normalize(recent, dim=-1),
        ]
        for _ in range(RECENT_WORDS - 1):
            parts.append(0.7 * functional.pad(parts[-1], (0, 0, 1, 0))[:, :-1])
        return torch.cat(parts, -1)

    def _predicted(self, x: torch.Tensor) -> torch.Tensor:
        return self.out(self.standardise(self.units(x)))
