"""What stands in a table's cell that the detector passed over, such as a plus or a dash."""

import cv2
import numpy as np

from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.shapes import Shape, blot_side, chances, patch
from assistant.vision.text.structure.sheet import Sheet, window

_SIGNS: dict[Shape, str] = {"plus": "+", "dash": "-", "cross": "X", "tick": "✓", "dot": "•"}
SIGNS = frozenset(_SIGNS.values())
SURE = 0.7


def lone_places(sheet: Sheet, cells: list[Strip]) -> np.ndarray:
    """The x and y of each small, dark blot that is among the print and no part of it."""
    rest = sheet.unruled & (sheet.darkness > 0.5 * sheet.contrast)
    for cell in cells:
        reach = 0.7 * cell.height
        window(rest, cell.left, cell.y - reach, cell.right, cell.y + reach).fill(0)
    left = max(0, int(min(cell.left for cell in cells)))
    top = max(0, int(min(cell.y - cell.height for cell in cells)))
    among = window(rest, left, top, max(c.right for c in cells), max(c.y + c.height for c in cells))
    if not among.any():
        return np.zeros((0, 2))
    _, _, stats, centres = cv2.connectedComponentsWithStats(among)
    places = centres[(stats[:, 2] > 0.15 * sheet.unit) & (stats[:, 2:4].max(axis=1) < sheet.unit)]
    is_texture = len(places) >= 6 * len(cells)
    return np.zeros((0, 2)) if is_texture else places + np.array([left, top])


def mark_in(sheet: Sheet, cell: Strip, others: list[Strip]) -> tuple[Strip, str | None] | None:
    """Where its ink is, and its signs unless it is something else. None if it is empty."""
    left, top = max(0, round(cell.left)), max(0, round(cell.y - 0.7 * cell.height))
    corners = left, top, cell.right, cell.y + 0.7 * cell.height
    ink, darkness = window(sheet.unruled, *corners), window(sheet.darkness, *corners)
    if not ink.any():
        return None
    # What is left of a slanting rule is joined to ink that runs out of the cell.
    joined = cv2.connectedComponents(window(sheet.ink, *corners))[1]
    is_on_a_line = np.isin(joined, joined[[0, -1]]) & (joined > 0)
    blots = []
    for x, y, width, height, area in cv2.connectedComponentsWithStats(ink)[2][1:]:
        middle_x, middle_y = left + x + width / 2, top + y + height / 2
        peak = darkness[y : y + height, x : x + width].max()
        is_in_line = abs(middle_y - cell.y) < 0.36 * cell.height and 0 < y < ink.shape[0] - height
        is_claimed = any(
            s.left < middle_x < s.right and abs(s.y - middle_y) < s.height / 2 for s in others
        )
        is_speck = area < 3 or width < 3 or peak < 0.3 * sheet.contrast
        is_rule = height > 2.5 * width and is_on_a_line[y : y + height, x : x + width].any()
        if is_in_line and not (is_claimed or is_speck or is_rule):
            sign = _sign(sheet, middle_x, middle_y, max(width, height))
            blots.append((left + x, left + x + width, middle_y, height, sign))
    if not blots:
        return None
    lefts, rights, ys, heights, signs = zip(*sorted(blots), strict=True)
    # Centred on its own ink, or its digits would pass for raised ones.
    y, height = ys[np.argmax(heights)], min(cell.height, max(1.6 * max(heights), 0.5 * cell.height))
    place = Strip((lefts[0] + max(rights)) / 2, y, max(rights) - lefts[0] + 0.5 * height, height)
    is_one_sign = all(signs) and len(set(signs)) == 1 and len(signs) <= 4
    return place, "".join(signs) if is_one_sign else None


def _sign(sheet: Sheet, x: float, y: float, size: float) -> str:
    (found,) = chances([patch(sheet.grey, x, y, blot_side(size, sheet.unit))])
    return next((sign for shape, sign in _SIGNS.items() if found[shape] > SURE), "")
