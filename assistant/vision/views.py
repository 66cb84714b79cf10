"""Is this a scene, print that fills the view, or a ruined photo? A probe on the vision features.

The caption model takes the words of a page for a scene, and finds a scene in any blur.
`assistant_training.fit_views` trains the probe.
"""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from assistant.findings import View
from assistant.vision.check import finger_share

PRINTED: tuple[View, ...] = ("page", "label", "sign", "screen", "display")
RUINED: tuple[View, ...] = ("blurry", "bright", "covered")
VIEWS: tuple[View, ...] = ("scene", *PRINTED, *RUINED)
RUINED_ABOVE = 0.62
PRINTED_ABOVE = 0.45
SURE_KIND_SHARE = 0.5
LEAST_FINGER_SHARE, SURE_FINGER_SHARE = 0.15, 0.7


class ViewProbe:
    def __init__(self, source_sha256: str) -> None:
        file = probe_file(source_sha256)
        self._weights = load_file(file) if file.exists() else None

    def view_of(self, picture: np.ndarray, features: np.ndarray) -> View:
        if not self._weights:
            return "scene"
        scores = summary(features) @ self._weights["weight"] + self._weights["bias"]
        if (finger := finger_share(picture)) < LEAST_FINGER_SHARE:
            scores[VIEWS.index("covered")] = -np.inf  # a dull corridor can look like one
        chances = np.exp(scores - np.logaddexp.reduce(scores))
        printed, ruined = np.split(chances[1:], [len(PRINTED)])
        if ruined.sum() > RUINED_ABOVE:
            return RUINED[ruined.argmax()]
        if printed.sum() < PRINTED_ABOVE * (1 - ruined.sum()):
            return "covered" if finger > SURE_FINGER_SHARE else "scene"
        is_sure = printed.max() > SURE_KIND_SHARE * printed.sum()
        return PRINTED[printed.argmax()] if is_sure else "print"

    def chance_of_scene(self, features: np.ndarray) -> float:
        if not self._weights:
            return 1.0
        scores = summary(features) @ self._weights["weight"] + self._weights["bias"]
        return float(np.exp(scores[0] - np.logaddexp.reduce(scores)))


def probe_file(source_sha256: str) -> Path:
    """A probe for other weights would be noise."""
    return Path(__file__).with_name("weights") / f"views-{source_sha256[:16]}.safetensors"


def summary(features: np.ndarray) -> np.ndarray:
    return features.mean(0)
