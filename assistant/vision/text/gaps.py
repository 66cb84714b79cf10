"""Find a line that the detector passed over, such as a smudged one, by the gap that it leaves."""

from dataclasses import replace

import cv2
import numpy as np

from assistant.vision.text.strips import Strip, cut_out

LONG_ASPECT = 6
MIN_INK_SHARE = 0.45  # of the neighbours' ink
MAX_MISSING_LINES = 3


def missed_lines(picture: np.ndarray, strips: list[Strip], angle: float) -> list[Strip]:
    level = sorted((strip.seen_from(angle) for strip in strips), key=lambda strip: strip.y)
    pairs = [
        (upper, lower)
        for index, upper in enumerate(level)
        if upper.aspect > LONG_ASPECT
        and (lower := next((s for s in level[index + 1 :] if _is_under(s, upper)), None))
        and lower.aspect > LONG_ASPECT
        and abs(upper.height - lower.height) < 0.3 * upper.height
    ]
    if len(pairs) < 3:
        return []
    pitch = float(np.median([lower.y_at(upper.x) - upper.y for upper, lower in pairs]))
    found = []
    for upper, lower in pairs:
        distance = lower.y_at(upper.x) - upper.y
        steps = round(distance / pitch)
        if 1 < steps <= MAX_MISSING_LINES + 1 and abs(distance / pitch - steps) < 0.25:
            for step in range(1, steps):
                gap = replace(upper, y=upper.y + distance * step / steps, score=1.0)
                if _has_ink(picture, gap.seen_from(-angle), upper.seen_from(-angle)):
                    found.append(gap.seen_from(-angle))
    return found


def _is_under(lower: Strip, upper: Strip) -> bool:
    overlap = min(lower.right, upper.right) - max(lower.left, upper.left)
    return overlap > upper.height and lower.y_at(upper.x) - upper.y > upper.height / 2


def _has_ink(picture: np.ndarray, gap: Strip, neighbour: Strip) -> bool:
    line, band = (
        cv2.cvtColor(cut_out(picture, strip, 16), cv2.COLOR_RGB2GRAY).astype(np.float32)
        for strip in (neighbour, gap)
    )
    paper = np.median(line)
    line_ink, band_ink = ((part[5:11] - paper).mean(axis=1) for part in (line, band))
    # Row by row, so that a thin rule between two paragraphs does not count.
    return bool(
        np.median(band_ink * np.sign(line_ink.mean())) > MIN_INK_SHARE * abs(line_ink.mean())
    )
