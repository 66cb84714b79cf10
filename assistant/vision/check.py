"""Is there anything in this picture to describe? A cheap gate before the caption model.

The limits are set on degraded COCO photos, by benchmarks/picture_check.py.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.findings import Problem
from assistant.vision.resize import resized, scaled

SIDE_PX = 320
MIN_SIDE_PX = 40
STRONGEST_SHARE = 0.004  # small, so that one line of print or one face in focus is enough
MIN_EDGE = 7.0
MIN_CRISPNESS = 0.42
DARK_LEVEL = 28
GLARE_SHARE = 0.4
GLARE_CRISPNESS = 0.62
CLEAN_PAPER_SHARE = 0.98
MARK_SHARE = 0.0002


@dataclass(frozen=True)
class Measures:
    highlight: float  # the grey level of the brightest parts, 0 to 255
    median: float
    glare_share: float
    edge: float  # the strength of the strongest fine detail, in grey levels
    crispness: float  # fine detail against coarse; it does not depend on exposure
    has_sharp_mark: bool
    is_noise: bool
    is_flesh: bool


def find_problem(picture: np.ndarray) -> Problem | None:
    if min(picture.shape[:2]) < MIN_SIDE_PX:
        return "tiny"
    seen = measure(picture)
    if seen.highlight < DARK_LEVEL:
        return "dark"
    if seen.is_noise and seen.edge >= MIN_EDGE:
        return "noisy"
    has_glare = seen.glare_share > GLARE_SHARE
    needed_crispness = GLARE_CRISPNESS if has_glare else MIN_CRISPNESS
    # Dim scenes have weak edges, and are none the worse for it.
    needed_edge = MIN_EDGE * float(np.clip(seen.highlight / 160, 0.4, 1))
    if seen.is_flesh:  # light through a finger is dim, so its grain is strong
        needed_edge = MIN_EDGE
    if seen.edge >= needed_edge and seen.crispness >= needed_crispness and not seen.is_noise:
        return None
    if seen.glare_share > CLEAN_PAPER_SHARE and seen.has_sharp_mark and not seen.is_noise:
        return None  # a word or two on a white page
    if has_glare:
        return "bright"
    if seen.is_flesh:
        return "covered"
    if seen.median < DARK_LEVEL:
        return "dark"
    return "blank" if seen.is_noise or seen.edge < 0.5 else "blurry"


def measure(picture: np.ndarray) -> Measures:
    # A long receipt is judged at the scale of its area, not of its length.
    small = scaled(picture, min(1, SIDE_PX / np.sqrt(picture.shape[0] * picture.shape[1] * 4 / 3)))
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY).astype(np.float32)
    light, medium, heavy = (cv2.GaussianBlur(grey, (0, 0), sigma) for sigma in (0.8, 1.6, 3.2))
    fine, coarse = np.abs(light - medium), np.abs(medium - heavy)
    grain = 2 * float(np.percentile(fine, 25))  # sensor noise is everywhere, and is not detail
    edge = _strongest(fine)
    red, green, blue = resized(small, 32, 32).astype(np.float32).transpose(2, 0, 1)
    return Measures(
        highlight=_strongest(light),
        median=float(np.median(grey)),
        glare_share=float((grey > 240).mean()),
        edge=edge - grain,
        crispness=(edge - grain) / max(_strongest(coarse), 1e-3),
        has_sharp_mark=_strongest(fine, MARK_SHARE)
        > max(MIN_EDGE, GLARE_CRISPNESS * _strongest(coarse, MARK_SHARE)),
        is_noise=_is_noise(grey),
        is_flesh=bool(((red > 1.25 * green) & (red > 1.3 * blue)).mean() > 0.85),
    )


def finger_share(picture: np.ndarray) -> float:
    """The largest patch that is as warm and as smooth as skin against the lens."""
    small = resized(picture, 128, 128).astype(np.float32)
    grey = cv2.GaussianBlur(small.mean(axis=2), (0, 0), 0.8)
    is_smooth = cv2.blur(np.abs(grey - cv2.GaussianBlur(grey, (0, 0), 2)), (7, 7)) < 0.6
    red, green, blue = small.transpose(2, 0, 1)
    is_warm = (red > 1.15 * green) & (red > 1.2 * blue) & (1.05 * red + blue > 2 * green)
    patches = cv2.connectedComponentsWithStats((is_smooth & is_warm).view(np.uint8))[2]
    return float(patches[1:, cv2.CC_STAT_AREA].max(initial=0) / grey.size)


def _strongest(values: np.ndarray, share: float = STRONGEST_SHARE) -> float:
    count = max(1, round(values.size * share))
    return float(np.partition(values, -count, axis=None)[-count:].mean())


def _is_noise(grey: np.ndarray) -> bool:
    """Evenly busy, and no patch tells you anything about the next."""
    side = min(32, *grey.shape)
    cells = resized(grey, side, side)
    cells = cells - cells.mean()
    variance = float((cells**2).mean())
    if variance < 1e-4:
        return False
    likeness = max((cells[1:] * cells[:-1]).mean(), (cells[:, 1:] * cells[:, :-1]).mean())
    return bool(likeness < 0.35 * variance and (cells**4).mean() < 5 * variance**2)
