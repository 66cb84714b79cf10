"""Put an amount back together. The detector parts it from its cents or its sign, or misses some."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

import cv2
import numpy as np

from assistant.marks import DASHES, RAISED
from assistant.vision.text.recognise import Reading
from assistant.vision.text.strips import Strip, cut_out

MOST_PART_ASPECT = 3.5
UNIT_PX = 32  # a strip's height, while the ink around it is looked at
REACH_HEIGHTS = 7
_PART = re.compile(r"[$£€]? ?\d{1,3}[.,]? ?[$£€]?|[$£€]")
_WHOLE = re.compile(rf"[$£€]? ?\d[\d.,]* ?[{RAISED}]{{2}} ?[$£€]?")
_OTHER = re.compile(r"[a-zA-Z]{2}|/|\d[.,]\d\d")
_LONE_AMOUNT = re.compile(
    rf"(?P<before>[{DASHES}] ?)?(?P<amount>[$£€]?\d[\d.,]*[.,]\d\d)(?P<after> ?[{DASHES}])?"
)


def with_whole_prices(
    picture: np.ndarray,
    strips: list[Strip],
    read: Callable[[Strip], Reading],
    read_all: Callable[[list[Strip]], Iterable[Reading]],
) -> list[Strip]:
    short = [strip for strip in strips if strip.aspect < MOST_PART_ASPECT]
    readings = zip(short, read_all(short), strict=True)
    for part in [strip for strip, reading in readings if _PART.fullmatch(reading.text)]:
        if part not in strips or not (whole := _with_ink_beside(picture, part)):
            continue
        if _WHOLE.match(read(whole).text):
            # Not the "each" under the cents, nor another amount close by.
            inside = [s for s in strips if _is_inside(s, whole) and not _OTHER.search(read(s).text)]
            strips = [strip for strip in strips if strip not in inside] + [whole]
    return strips


def with_sign(picture: np.ndarray, strip: Strip, text: str) -> str:
    """For an amount that stands alone, as in a column. Its own dash can only be a minus."""
    if not (found := _LONE_AMOUNT.fullmatch(text)):
        return text
    if found["before"] or found["after"]:
        return f"{'-' * bool(found['before'])}{found['amount']}{'-' * bool(found['after'])}"
    # One that stands apart may only lead to a price, so it is left as a dash.
    return f"- {text}" if _has_dash_before(picture, strip) else text


def _blots_around(picture: np.ndarray, strip: Strip, lines_each_side: int) -> np.ndarray:
    """Left, top, right and bottom, from the strip's centre, where its height is UNIT_PX."""
    length = strip.length + 2 * REACH_HEIGHTS * strip.height
    lines = 2 * lines_each_side + 1
    around = replace(strip, length=length, height=lines * strip.height, sag=0)
    grey = cv2.cvtColor(cut_out(picture, around, lines * UNIT_PX), cv2.COLOR_RGB2GRAY)
    edge_px = REACH_HEIGHTS * UNIT_PX - 1
    own = grey[lines_each_side * UNIT_PX :][:UNIT_PX, edge_px:-edge_px]
    level = cv2.threshold(own, 0, 255, cv2.THRESH_OTSU)[0]
    is_paper_light = np.median(grey) > level
    ink = ((grey > level) != is_paper_light).view(np.uint8)
    left, top, width, height, _ = cv2.connectedComponentsWithStats(ink)[2][1:].T
    left, top = left - grey.shape[1] / 2, top - grey.shape[0] / 2
    return np.stack([left, top, left + width, top + height])


def _has_dash_before(picture: np.ndarray, strip: Strip) -> bool:
    """The detector passes over a lone dash. A row of them, or a word's hyphen, is not one."""
    left, top, right, bottom = _blots_around(picture, strip, 0)
    in_line = (top < UNIT_PX / 3) & (bottom > -UNIT_PX / 3)
    is_digit = in_line & (bottom - top > 0.35 * UNIT_PX) & (right > -strip.aspect * UNIT_PX / 2)
    start = left[is_digit].min(initial=0)
    before = np.flatnonzero(in_line & (right <= start))
    if not len(before):
        return False
    nearest, *others = before[np.argsort(-right[before])]
    width, height = (right - left)[nearest], (bottom - top)[nearest]
    is_dash = 1.8 * height < width < UNIT_PX and width > 0.15 * UNIT_PX
    is_level = abs(top + bottom)[nearest] < 0.4 * UNIT_PX and start - right[nearest] < 3 * UNIT_PX
    is_apart = not others or left[nearest] - right[others[0]] > 0.8 * UNIT_PX
    return bool(is_dash and is_level and is_apart)


def _with_ink_beside(picture: np.ndarray, part: Strip) -> Strip | None:
    """The strip grown over the glyphs beside it, if they are of two sizes."""
    left, top, right, bottom = _blots_around(picture, part, 3)
    width, height = right - left, bottom - top
    is_glyph = (height > 0.2 * UNIT_PX) & (height < 3.6 * UNIT_PX) & (width < 2.2 * height)
    is_own = is_glyph & (abs(left + right) < part.aspect * UNIT_PX) & (abs(top + bottom) < UNIT_PX)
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
    # Where the cents are raised, what stands low to their right is a unit.
    main = np.where(joined, height, 0).argmax()
    is_low = top > top[main] + 0.4 * height[main]
    if (joined & ~is_low & (left > left[main]) & (height < 0.8 * height[main])).any():
        joined &= ~(is_low & (left > left[main]))
    xs = np.array([left[joined].min(), right[joined].max()])
    ys = np.array([top[joined].min(), bottom[joined].max()])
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
