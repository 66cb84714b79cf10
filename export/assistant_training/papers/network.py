"""What training and export need of either paper's network."""

import torch

from assistant_training.papers.corpus import Batch


class Network(torch.nn.Module):
    def forward(self, features: torch.Tensor, words: torch.Tensor) -> torch.Tensor:
        """For export: [places, channels] and [beams, words so far] to [beams, vocabulary]."""
        raise NotImplementedError

    def teach(self, batch: Batch) -> torch.Tensor:
        """For training: what `forward` gives for every prefix, [real positions, vocabulary]."""
        raise NotImplementedError

    def learning_rates(self) -> list[tuple[list[torch.nn.Parameter], float]]:
        raise NotImplementedError


def evened(features: torch.Tensor, power: float = 0.5) -> torch.Tensor:
    """Tames the few huge activations of a frozen network, whose scale is anyone's guess."""
    tamed = features.sign() * features.abs() ** power
    return torch.nn.functional.layer_norm(tamed, tamed.shape[-1:])
