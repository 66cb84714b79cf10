"""Tick boxes and radio buttons, each with its state."""

from typing import NamedTuple

import cv2
import numpy as np

from assistant.marks import TICKED, UNCLEAR_BOX, UNTICKED
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.shapes import blot_side, chances, patch
from assistant.vision.text.structure.sheet import Sheet, is_level

LEAST_LINES, MOST_LINES = 0.4, 2.4  # with the tail of a tick
LABEL_REACH = 3.0  # in lines; a box that has others in line with it may be further
POSSIBLE, LIKELY, SURE, SURE_ALONE = 0.05, 0.4, 0.85, 0.96
SURE_STATE = 0.85


class _Box(NamedTuple):
    x: float
    y: float
    size: float
    chance: float
    is_round: bool
    marked_chance: float

    @property
    def strip(self) -> Strip:
        """With a margin, as print has."""
        return Strip(self.x, self.y, self.size * 1.1 + 2, self.size * 1.3)


def find_boxes(sheet: Sheet, strips: list[Strip]) -> dict[Strip, str]:
    blots = _blots_apart(sheet)
    patches = [patch(sheet.grey, x, y, blot_side(size, sheet.unit)) for x, y, size in blots]
    likely = []
    for (x, y, size), of in zip(blots, chances(patches), strict=True):
        square, ring = of["empty box"] + of["marked box"], of["empty ring"] + of["marked ring"]
        chance = square + ring
        if chance > (POSSIBLE if of["empty ring"] > chance / 2 else LIKELY):  # it may pass for an O
            marked_chance = (of["marked box"] + of["marked ring"]) / chance
            likely.append(_Box(x, y, size, chance, ring > square, marked_chance))
    boxes: list[_Box] = []
    for box in sorted(likely, key=lambda each: -each.chance):
        if not any(_is_ousted(box, surer) for surer in boxes):
            boxes.append(box)
    level = [strip for strip in strips if is_level(strip)]
    boxes = [box for box in boxes if not any(_is_in_a_word(sheet, box, s) for s in level)]
    return {box.strip: _state(box) for box in boxes if _is_on_a_form(box, boxes, level)}


def _blots_apart(sheet: Sheet) -> list[tuple[float, float, float]]:
    """The centre and size of each that is squarish, and not among the letters of a word.

    A pen's tick may join a box to its label, so the straight runs of ink are tried too.
    """
    straight = sheet.runs(across_lines=0.36) | sheet.runs(down_lines=0.36)
    masks = sheet.ink, sheet.ink_above(sheet.faintest / 2), straight  # a thin grey outline is faint
    stats = np.vstack([cv2.connectedComponentsWithStats(mask)[2][1:] for mask in masks])
    short, long = np.sort(stats[:, 2:4], axis=1).T
    fits = (short >= LEAST_LINES * sheet.unit) & (long <= MOST_LINES * sheet.unit)
    left, top, width, height, _ = np.unique(stats[fits & (long < 1.6 * short)], axis=0).T
    sums, gap = cv2.integral(sheet.ink), np.maximum(3, height // 4)

    def ink_share(start: np.ndarray) -> np.ndarray:
        first, last = (x.clip(0, sums.shape[1] - 1) for x in (start, start + gap))
        count = (
            sums[top + height, last]
            - sums[top, last]
            - sums[top + height, first]
            + sums[top, first]
        )
        return count / (gap * height)

    is_apart = np.maximum(ink_share(left - gap), ink_share(left + width)) < 0.15
    found = np.stack([left + width / 2, top + height / 2, np.maximum(width, height)], 1)
    return [(x, y, size) for x, y, size in found[is_apart].tolist()]


def _is_in_a_word(sheet: Sheet, box: _Box, strip: Strip) -> bool:
    """A typewriter's letters stand apart too, but all by the same gap."""
    if not (strip.left < box.x < strip.right and abs(strip.y_at(box.x) - box.y) < strip.height / 2):
        return False
    is_inked = sheet.inked_columns(strip)
    xs = strip.left + (np.flatnonzero(is_inked) + 0.5) * (strip.right - strip.left) / len(is_inked)
    others = xs[np.abs(xs - box.x) > box.size / 2 + 1]
    gaps = np.diff(others)[np.diff(others) > 1.5 * strip.height / 14]
    if len(gaps) < max(4, 1.1 * strip.aspect) or box.size > 1.5 * sheet.letter_height(strip):
        return False
    return bool(np.abs(others - box.x).min() - box.size / 2 < 1.15 * np.median(gaps))


def _is_ousted(box: _Box, surer: _Box) -> bool:
    """It is the same one, or the first letter of its label."""
    across, down = abs(box.x - surer.x), abs(box.y - surer.y)
    reach = 0.7 if box.chance > 0.985 else 1.8
    return down < 0.7 * surer.size and across < reach * surer.size


def _is_twin(box: _Box, other: _Box) -> bool:
    return box.is_round == other.is_round and 0.85 < other.size / box.size < 1.18


def _is_sibling(box: _Box, other: _Box) -> bool:
    across, down = sorted(abs(a - b) for a, b in zip(box[:2], other[:2], strict=True))
    is_in_line = across < 0.7 * box.size + 0.2 * down or (
        _is_twin(box, other) and down < 6 * box.size
    )
    return (
        other is not box
        and other.chance > (SURE if box.chance > SURE else SURE_ALONE)
        and 0.6 < other.size / box.size < 1.7
        and is_in_line
    )


def _is_on_a_form(box: _Box, boxes: list[_Box], strips: list[Strip]) -> bool:
    """By itself, a ring may be a letter, and a marked square a logo."""
    place = box.strip
    labels = [
        (max(s.left - place.right, place.left - s.right), s)
        for s in strips
        if abs(s.y_at(box.x) - box.y) < 0.5 * s.height + 0.05 * abs(s.x - box.x)
        and s.length > (place.length + 0.7 * s.height) * (s.left < box.x < s.right)
    ]
    if not labels:
        return False
    gap, label = min(labels, key=lambda each: each[0])
    if not LEAST_LINES < box.size / label.height < MOST_LINES:
        return False
    siblings = [other for other in boxes if _is_sibling(box, other)]
    if any(_is_twin(box, other) for other in siblings):
        return True
    if siblings:
        is_alike = any(other.is_round == box.is_round for other in siblings)
        return box.chance > (LIKELY if is_alike else SURE)
    may_be_logo = box.marked_chance > 0.5 and len(strips) <= 3 and label.aspect < 8
    is_near = gap < LABEL_REACH * label.height and label.aspect > 3 and not may_be_logo
    return is_near and not box.is_round and box.chance > SURE_ALONE


def _state(box: _Box) -> str:
    if box.marked_chance > SURE_STATE:
        return TICKED
    return UNTICKED if box.marked_chance < 1 - SURE_STATE else UNCLEAR_BOX
