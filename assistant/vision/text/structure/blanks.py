"""Lines that are there to be written on."""

import cv2
import numpy as np

from assistant.marks import BLANK
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.sheet import Sheet, is_level, window

LABEL_REACH = 2.0  # in lines


def find_blanks(sheet: Sheet, strips: list[Strip]) -> dict[Strip, str]:
    """Each starts after a label, level with its feet, and has nothing on it."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(sheet.rules)
    found: dict[Strip, str] = {}
    level = [strip for strip in strips if is_level(strip)]
    for index in 1 + np.argsort(stats[1:, 0]) if len(level) > 2 else ():  # a sign is no form
        left, top, width, height, area = stats[index]
        if area > 0.2 * sheet.unit * width or height > 0.2 * sheet.unit + 0.08 * width:
            continue
        own = window(labels, left, top, left + width, top + height) == index
        start_y, end_y = (top + own[:, end].argmax() for end in (0, -1))
        for label in (*level, *found):
            line = label.height
            is_after = label.left + 0.8 * line < left < label.right + LABEL_REACH * line
            if is_after and 0.05 < (start_y - label.y_at(left)) / line < 0.65:
                slope = np.arctan2(end_y - start_y, width)
                blank = Strip(
                    left + width / 2, (start_y + end_y) / 2 - 0.3 * line, width, line, slope
                )
                is_own = _begins_there(sheet, left, start_y, line) and not _leaves_column(
                    blank, label, level
                )
                if is_own and _is_empty(sheet, blank):
                    found[blank] = BLANK
                break
    return found


def _leaves_column(blank: Strip, label: Strip, strips: list[Strip]) -> bool:
    """Beside a column of prose, a rule belongs to something else."""
    ends = [
        s.right
        for s in strips
        if s.aspect > 8 and s.left < label.x < s.right and abs(s.y - label.y) < 2.6 * label.height
    ]
    return len(ends) >= 4 and bool(blank.left > np.median(ends) - label.height)


def _is_empty(sheet: Sheet, blank: Strip) -> bool:
    above = sheet.crop(blank)[4:14]
    return bool((above > sheet.faintest).any(axis=0).mean() < 0.03)


def _begins_there(sheet: Sheet, left: float, y: float, line: float) -> bool:
    """A faint rule under a whole row breaks into pieces, of which none is a blank."""
    before = window(sheet.darkness, left - 2.5 * line, y - 1, left - 0.3 * line, y + 3)
    own = window(sheet.darkness, left, y - 1, left + line, y + 3)
    return bool(
        before.size and np.percentile(before.max(axis=0), 15) < 0.4 * own.max(axis=0).mean()
    )
