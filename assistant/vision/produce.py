"""How like each taught kind of fruit or vegetable a picture is. A probe on the vision features.

A likeness, unlike a classifier's chance, stays low for a kind that was never taught.
`assistant_training.fit_produce` trains the probe.
"""

from math import isqrt
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

SPREAD_SHARE = 0.31  # of the picture's side: what is shown to a camera is near the middle
KIND = "kind:"  # begins the name of each kind's array


class ProduceProbe:
    def __init__(self, source_sha256: str) -> None:
        file = probe_file(source_sha256)
        self._weights = load_file(file) if file.exists() else {}

    def likeness(self, features: np.ndarray) -> dict[str, float]:
        """Cosines, by kind. None for a model that has no probe."""
        return likeness(summary(features), self._weights) if self._weights else {}


def probe_file(source_sha256: str) -> Path:
    return Path(__file__).with_name("weights") / f"produce-{source_sha256[:16]}.safetensors"


def summary(features: np.ndarray) -> np.ndarray:
    side = isqrt(len(features))
    bell = np.exp(-(((np.arange(side) - (side - 1) / 2) / (SPREAD_SHARE * side)) ** 2) / 2)
    return _unit(np.outer(bell, bell).ravel() @ _unit(features))


def likeness(summary: np.ndarray, weights: dict[str, np.ndarray]) -> dict[str, float]:
    seen = whitened(summary, weights)
    kinds = {name: kind for name, kind in weights.items() if name.startswith(KIND)}
    return {name.removeprefix(KIND): float(seen @ kind) for name, kind in kinds.items()}


def whitened(summary: np.ndarray, weights: dict[str, np.ndarray]) -> np.ndarray:
    """Damped along the ways in which photos of one kind differ, such as a hand or a crate."""
    centred, ways = summary - weights["centre"], weights["ways"].astype(np.float32)
    return _unit(centred - (ways @ centred) @ ways)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
