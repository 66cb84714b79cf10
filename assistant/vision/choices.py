"""The chance that the model goes on with each of several hundred names, in two runs of it."""

from collections.abc import Mapping

import numpy as np

from assistant.vision.search import Step, Text

LEAST_FIRST_CHANCE = 0.003
MOST_TOKENS = 24


def chances_among(step: Step, names: Mapping[Text, str]) -> dict[str, float]:
    """They add up to less than one, by as much as the model would rather say something else."""
    following: dict[Text, np.ndarray] = {(): _chances(next(iter(step([()]))))}
    likely: list[Text] = []
    starts: dict[Text, None] = {}
    for text in sorted(names, key=lambda text: -following[()][text[0]]):
        grown = starts | dict.fromkeys(text[:length] for length in range(1, len(text)))
        if following[()][text[0]] >= LEAST_FIRST_CHANCE and len(grown) <= MOST_TOKENS:
            likely, starts = [*likely, text], grown
    following.update(zip(starts, map(_chances, step(list(starts))), strict=True))
    left = {
        text: float(np.prod([following[text[:index]][token] for index, token in enumerate(text)]))
        for text in likely
    }
    found: dict[str, float] = {}
    # Longest first, so that "orange juice" is taken out of "orange".
    for text in sorted(left, key=len, reverse=True):
        found[names[text]] = found.get(names[text], 0) + left[text]
        for start in (text[:length] for length in range(1, len(text))):
            if start in left:
                left[start] -= left[text]
    return found


def _chances(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max())
    return weights / weights.sum()
