"""The main colours at the centre, and the light, measured from the pixels."""

from collections import Counter

import cv2
import numpy as np

from assistant.findings import Colours, Edge, Light
from assistant.vision.colour_names import name_of, oklab
from assistant.vision.colour_samples import unmixed_samples
from assistant.vision.resize import resized

CENTRE_SHARE = 0.4
SECOND_COLOUR_SHARE = 0.18
ACCENT_SHARE, TWO_TONE_SHARE = 0.07, 0.97
MIXED_BELOW_SHARE = 0.36
DARK_LEVEL = 45
DIM_LEVEL = 70
SIDE_RATIO = 1.3
SAMPLES = 600
MAX_SURFACES = 10
# How far one surface strays from its own colour, in folds and under uneven light.
SHADE_SPREAD = 0.28  # in the log of the lightness
TINT_SPREAD = 0.03  # in chroma over lightness
NEAR_BLACK = 0.15  # added to the lightness, so that ratios stay calm in the dark


def is_too_dark(picture: np.ndarray) -> bool:
    return _brightest(picture) < DARK_LEVEL


def main_colours(picture: np.ndarray) -> Colours:
    """Give it the picture at full size: shrinking turns red and white stripes pink."""
    shares: Counter[str] = Counter()
    for crowd in _surfaces(*unmixed_samples(picture, CENTRE_SHARE, SAMPLES)):
        name = name_of(*_lit_colour(crowd))
        # Two shades of one colour are that colour, under the commoner name.
        kin = (known for known in shares if known.split()[-1] == name.split()[-1])
        shares[next(kin, name)] += len(crowd)
    (main, _), *rest = shares.most_common(3)
    second = (name for name, share in rest if share > SECOND_COLOUR_SHARE * SAMPLES)
    names = (main, *second)
    accent, accent_count = rest[0] if rest and len(names) == 1 else ("", 0)
    is_two_tone = shares[main] + accent_count > TWO_TONE_SHARE * SAMPLES
    return Colours(
        names,
        is_dim=_brightest(picture) < DIM_LEVEL,
        is_mixed=sum(shares[name] for name in names) < MIXED_BELOW_SHARE * SAMPLES,
        accent=accent if is_two_tone and accent_count > ACCENT_SHARE * SAMPLES else None,
    )


def _brightest(picture: np.ndarray) -> float:
    """Of the whole view: a black coat in a lit room has a colour, and a dark room has none."""
    return float(np.percentile(unmixed_samples(picture, 1, 120)[0].max(axis=1), 98))


def _surfaces(samples: np.ndarray, noise: float) -> list[np.ndarray]:
    """Crowds of like samples in OKLab, largest first.

    A crowd is named as a whole, or a colour on the border between two names would get both.
    """
    lab = oklab(samples)
    lifted = lab[:, :1] + NEAR_BLACK
    tint_spread = TINT_SPREAD + 3 * noise / float(np.median(lifted))
    points = np.hstack([np.log(lifted) / SHADE_SPREAD, lab[:, 1:] / lifted / tint_spread])
    crowds: list[np.ndarray] = []
    while len(points) and len(crowds) < MAX_SURFACES:
        squared = sum((axis[::8, None] - axis) ** 2 for axis in points.T)
        near = np.asarray(squared)[np.exp(-4 * squared).sum(axis=1).argmax()] < 1
        crowd, lab, points = lab[near], lab[~near], points[~near]
        for index, known in enumerate(crowds):
            if _is_one_surface(known, crowd):
                crowds[index] = np.vstack([known, crowd])
                break
        else:
            crowds.append(crowd)
    return sorted(crowds, key=len, reverse=True)


def _is_one_surface(one: np.ndarray, other: np.ndarray) -> bool:
    """An orange and its shaded side share a tint, and their lightness runs on with no gap."""
    dark, lit = sorted((one, other), key=lambda crowd: crowd[:, 0].mean())
    tints = [crowd[:, 1:].sum(axis=0) / max(crowd[:, 0].sum(), 1e-6) for crowd in (dark, lit)]
    gap = np.percentile(lit[:, 0], 10) - np.percentile(dark[:, 0], 90)
    return bool(gap < 0.05 and np.hypot(*(tints[0] - tints[1])) < 0.3 * np.hypot(*tints[1]))


def _lit_colour(crowd: np.ndarray) -> np.ndarray:
    """Of its lighter part, since shade only darkens."""
    return np.median(crowd[crowd[:, 0] >= np.percentile(crowd[:, 0], 25)], axis=0)


def measure_light(picture: np.ndarray) -> Light:
    grey = cv2.cvtColor(resized(picture, 48, 48), cv2.COLOR_RGB2GRAY) + 20.0  # so noise has no side
    ratios: dict[Edge, float] = {
        "left": grey[:, :16].mean() / grey[:, -16:].mean(),
        "right": grey[:, -16:].mean() / grey[:, :16].mean(),
        "top": grey[:16].mean() / grey[-16:].mean(),
        "bottom": grey[-16:].mean() / grey[:16].mean(),
    }
    side = max(ratios, key=lambda edge: ratios[edge])
    return Light(float(grey.mean() - 20), side if ratios[side] > SIDE_RATIO else None)
