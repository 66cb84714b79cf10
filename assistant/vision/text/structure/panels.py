"""Print on a screen that belongs together by what is behind it: a chat's bubbles, and a dialog."""

from itertools import pairwise

import cv2
import numpy as np

from assistant.findings import Region
from assistant.vision.text.layout import Read
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.sheet import Sheet, window

FACTOR = 0.5  # of the sheet's size
EDGE_LEVELS = 5
BUTTONS = frozenset(
    [
        "ok",
        "cancel",
        "close",
        "retry",
        "try again",
        "save",
        "don't save",
        "delete",
        "allow",
        "don't allow",
        "continue",
        "ignore",
        "dismiss",
        "discard",
        "install",
        "restart now",
        "not now",
        "later",
        "apply",
        "accept",
        "decline",
        "confirm",
    ]
)

Regions = list[tuple[Region | None, list[Strip]]]
Rectangle = tuple[float, float, float, float]  # left, top, right, bottom


def regions(sheet: Sheet, strips: list[Strip], read: Read) -> Regions:
    """In the order in which to read them."""
    whole: Regions = [(None, strips)]
    if len(strips) < 3:
        return whole
    small = cv2.GaussianBlur(sheet.warped(factor=FACTOR), (3, 3), 0)
    gradient = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    is_flat = cv2.inRange(gradient, np.zeros(3), np.full(3, float(EDGE_LEVELS)))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(is_flat, connectivity=4)
    panels: dict[Rectangle, list[Strip]] = {}
    for strip in strips:
        reach = 0.8 * strip.height
        corners = FACTOR * np.array([strip.left, strip.y - reach, strip.right, strip.y + reach])
        if len(counts := np.bincount(window(labels, *corners).ravel())[1:]):
            left, top, width, height, _ = stats[1 + counts.argmax()] / FACTOR
            if width > 0.9 * strip.length and height > 0.9 * strip.height:
                panels.setdefault((left, top, left + width, top + height), []).append(strip)
    if len(panels) < 2:
        return whole
    return _chat(panels, strips, sheet.unit) or _dialog(sheet, list(panels), strips, read) or whole


def _chat(panels: dict[Rectangle, list[Strip]], strips: list[Strip], unit: float) -> Regions:
    """Bubbles of many widths, one under another, each against one side."""
    widest = max(right - left for left, _, right, _ in panels)
    span = max(s.right for s in strips) - min(s.left for s in strips)
    bubbles = sorted(
        (p for p in panels if p[2] - p[0] < 0.92 * max(widest, span)), key=lambda p: p[1]
    )
    if len(bubbles) < 3 or any(
        lower[1] < upper[3] - unit / 2 for upper, lower in pairwise(bubbles)
    ):
        return []
    start, end = min(p[0] for p in bubbles), max(p[2] for p in bubbles)
    sides: dict[Rectangle, Region] = {}
    for bubble in bubbles:
        before, after = bubble[0] - start, end - bubble[2]
        if min(before, after) < unit and abs(before - after) > unit:
            sides[bubble] = "left" if before < after else "right"
    members = {bubble: _inside(bubble, strips) for bubble in sides}
    said = {strip for each in members.values() for strip in each}
    if (
        len(set(sides.values())) < 2
        or len(sides) < 0.7 * len(bubbles)
        or 2 * len(said) < len(strips)
    ):
        return []
    found: Regions = []
    rest = [strip for strip in strips if strip not in said]
    for bubble, side in sides.items():
        above = [strip for strip in rest if strip.y < bubble[1]]
        rest = [strip for strip in rest if strip not in above]
        found += [(None, above), (side, members[bubble])]
    return [*found, (None, rest)]


def _dialog(sheet: Sheet, panels: list[Rectangle], strips: list[Strip], read: Read) -> Regions:
    """A framed panel with a button at its foot, and other print around it."""
    height, width = sheet.grey.shape
    for panel in sorted(panels, key=lambda p: (p[0] - p[2]) * (p[3] - p[1])):
        left, top, right, bottom = panel
        is_framed = min(left, width - right) > 2 and right - left > 6 * sheet.unit
        if not is_framed or (right - left) * (bottom - top) > 0.6 * width * height:
            continue
        # Its title bar and its row of buttons may each have a shade of their own.
        for other in sorted(panels, key=lambda p: abs(p[1] - panel[1])):
            is_flush = max(abs(other[0] - left), abs(other[2] - right)) < sheet.unit
            if is_flush and max(other[1] - bottom, top - other[3]) < sheet.unit:
                top, bottom = min(top, other[1]), max(bottom, other[3])
        inside = _inside((left, top, right, bottom + 2.5 * sheet.unit), strips)
        if not 2 <= len(inside) < len(strips):
            continue
        foot = max(strip.y for strip in inside) - 1.5 * sheet.unit
        texts = read([strip for strip in inside if strip.y > foot and strip.aspect < 7])
        words = {text.lower().replace("\u2019", "'") for text in texts}
        if words & BUTTONS or (
            words >= {"yes", "no"} and _is_lit(sheet, (left, top, right, bottom))
        ):
            return [("dialog", inside), ("behind", [s for s in strips if s not in inside])]
    return []


def _is_lit(sheet: Sheet, panel: Rectangle) -> bool:
    """Unlike its surroundings on both sides, as a framed question on paper is not."""
    left, top, right, bottom = panel
    sides = [window(sheet.grey, x, top, x + 6, bottom) for x in (left - 10, right + 4)]
    own = np.median(window(sheet.grey, *panel))
    return all(side.size and abs(np.median(side) - own) > 30 for side in sides)


def _inside(rectangle: Rectangle, strips: list[Strip]) -> list[Strip]:
    left, top, right, bottom = rectangle
    return [strip for strip in strips if left < strip.x < right and top < strip.y < bottom]
