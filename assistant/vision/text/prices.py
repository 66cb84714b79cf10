"""Put a price tag back together. The detector parts its digits from its cents, or misses some."""

import re
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from assistant.marks import RAISED
from assistant.vision.text.recognise import Reading
from assistant.vision.text.strips import Strip, cut_out

MOST_PART_ASPECT = 3.5
UNIT_PX = 32  # a strip's height, while the ink around it is looked at
REACH_HEIGHTS = 6
_PART = re.compile(r"[$£€]? ?\d{1,3}[.,]? ?[$£€]?|[$£€]")
_WHOLE = re.compile(rf"[$£€]? ?\d[\d.,]* ?[{RAISED}]{{2}} ?[$£€]?")


def with_whole_prices(
    picture: np.ndarray, strips: list[Strip], read: Callable[[Strip], Reading]
) -> list[Strip]:
    for part in [strip for strip in strips if strip.aspect < MOST_PART_ASPECT]:
        if part not in strips or not (whole := _with_ink_beside(picture, part)):
            continue
        if _PART.fullmatch(read(part).text) and _WHOLE.fullmatch(read(whole).text):
            strips = [strip for strip in strips if not _is_inside(strip, whole)] + [whole]
    return strips


def _with_ink_beside(picture: np.ndarray, part: Strip) -> Strip | None:
    """The strip grown over the glyphs beside it, if they are of two sizes."""
    around = replace(
        part, length=part.length + 2 * REACH_HEIGHTS * part.height, height=5 * part.height, sag=0
    )
    grey = cv2.cvtColor(cut_out(picture, around, 5 * UNIT_PX), cv2.COLOR_RGB2GRAY)
    edge_px = REACH_HEIGHTS * UNIT_PX
    own = grey[2 * UNIT_PX : 3 * UNIT_PX, edge_px:-edge_px]
    if not own.size:
        return None
    level = cv2.threshold(own, 0, 255, cv2.THRESH_OTSU)[0]
    is_paper_light = np.median(grey) > level
    ink = ((grey > level) != is_paper_light).view(np.uint8)
    left, top, width, height, _ = cv2.connectedComponentsWithStats(ink)[2][1:].T
    right, bottom = left + width, top + height
    is_glyph = (height > 0.2 * UNIT_PX) & (height < 3 * UNIT_PX) & (width < 2.2 * height)
    is_own = (abs(left + right - grey.shape[1]) < own.shape[1]) & is_glyph
    is_own &= abs(top + bottom - grey.shape[0]) < UNIT_PX
    if not is_own.any():
        return None
    joined = is_own
    for _ in range(5):
        gap = np.maximum(left - right[joined].max(), left[joined].min() - right)
        shared = np.minimum(bottom, bottom[joined].max()) - np.maximum(top, top[joined].min())
        tallest = height[joined].max()
        is_beside = gap < 0.45 * np.maximum(height, tallest)
        joined = joined | (is_glyph & is_beside & (shared > 0.7 * np.minimum(height, tallest)))
    if (joined == is_own).all() or height[joined].max() < 1.3 * height[joined].min():
        return None
    xs = np.array([left[joined].min(), right[joined].max()]) - grey.shape[1] / 2
    ys = np.array([top[joined].min(), bottom[joined].max()]) - grey.shape[0] / 2
    xs, ys = xs * part.height / UNIT_PX, ys * part.height / UNIT_PX
    x, y = map(float, part.point(xs.mean(), ys.mean()))
    tall = float(np.ptp(ys))
    return Strip(x, y, float(np.ptp(xs)) + 0.4 * tall, 1.3 * tall, part.angle, score=part.score)


def _is_inside(strip: Strip, whole: Strip) -> bool:
    one, other = strip.seen_from(whole.angle), whole.seen_from(whole.angle)
    is_shorter = one.length < 1.2 * other.length
    return (
        is_shorter
        and abs(one.x - other.x) < other.length / 2
        and abs(one.y - other.y) < other.height / 2
    )
