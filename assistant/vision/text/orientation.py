"""Which way the print runs: the strips give the axis, and reading both ways gives the sense."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from assistant.vision.text.recognise import Reading
from assistant.vision.text.strips import Strip

SAMPLE_ASPECT = 7  # a dozen letters are enough to tell
DECISIVE_LEAD = 5.0
UPRIGHT_HEAD_START = 1.0


def reading_angle(
    strips: list[Strip], read: Callable[[list[Strip]], list[Reading]]
) -> tuple[float, float]:
    """The angle, and by about how many sure letters it beats its opposite."""
    if not strips:
        return 0.0, 0.0
    axis = _main_axis(strips)
    if max(strip.aspect for strip in strips) < 1.6:  # lone letters have no axis of their own
        axis = math.remainder(axis, math.pi / 2)
    facing = [strip.facing(axis) for strip in strips]
    aligned = [strip for strip in facing if math.cos(strip.angle - axis) > 0.9] or facing
    aligned.sort(key=lambda strip: -min(strip.aspect, SAMPLE_ASPECT) * strip.height * strip.score)
    lead = 0.0
    for strip in aligned[:6]:
        if strip.aspect > SAMPLE_ASPECT * 1.5:
            strip = replace(strip, length=SAMPLE_ASPECT * strip.height, sag=0)
        forward, backward = read([strip, strip.flipped()])
        lead += max(forward.evidence, 0) - max(backward.evidence, 0)
        if abs(lead) > DECISIVE_LEAD:
            break
    is_forward = lead + UPRIGHT_HEAD_START * math.cos(axis) >= 0
    return (axis if is_forward else axis + math.pi), abs(lead)


def lone_number_upside_down(number: str, flipped: Reading) -> str | None:
    """With no words beside it, nothing shows whether a number is 16 or 91."""
    turned = number[::-1].translate(str.maketrans("69", "96"))
    is_ambiguous = set(number) <= set("01689") and turned != number
    return turned if is_ambiguous and flipped.text == turned and flipped.confidence > 0.9 else None


def _main_axis(strips: list[Strip]) -> float:
    """The direction, give or take a half turn, in which most of the print lies."""
    doubled = np.exp(2j * np.array([strip.angle for strip in strips]))
    weights = np.array([strip.length - 0.9 * strip.height for strip in strips]).clip(1e-3)
    alike = (doubled[:, None] * doubled.conj()).real > math.cos(math.radians(30))
    group = alike[(alike @ weights).argmax()]
    return float(np.angle(doubled[group] @ weights[group])) / 2
