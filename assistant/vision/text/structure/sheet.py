"""A picture's ink, levelled and scaled so that a usual line of its print has one height."""

import math
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from assistant.vision.resize import scaled
from assistant.vision.text.strips import Strip

LINE_PX = 24
MOST_PIXELS = 8_000_000
MARGIN_LINES = np.array([14, 3])  # across and down; a blank may run far from its label
LEAST_DARKNESS = 14  # in grey levels
INK_SHARE = 0.2  # of the print's own darkness; a box is often paler than its label
CROP_PX = 24


def is_level(strip: Strip) -> bool:
    return math.cos(strip.angle) > 0.95


class Sheet:
    def __init__(self, picture: np.ndarray, strips: list[Strip], angle: float) -> None:
        self._picture, self._angle = picture, angle
        level = [strip.seen_from(angle) for strip in strips]
        heights = [[s.height] * math.ceil(min(s.aspect, 10)) for s in level]
        self.line_px = float(np.median(np.concatenate(heights)))  # in the picture
        corners = np.array(
            [
                s.point(a * s.length, d * s.height)
                for s in level
                for a in (-0.5, 0.5)
                for d in (-0.5, 0.5)
            ]
        )
        height, width = picture.shape[:2]
        frame = np.array(
            Strip(0, 0, 1, 1, -angle).point(*np.array([[0, width] * 2, [0, 0, height, height]]))
        )
        start = np.maximum(corners.min(0) - MARGIN_LINES * self.line_px, frame.min(1))
        end = np.minimum(corners.max(0) + MARGIN_LINES * self.line_px, frame.max(1))
        extent = np.maximum(end - start, 1)
        self._scale = min(
            LINE_PX / self.line_px, math.sqrt(MOST_PIXELS / extent.prod()), 30_000 / extent.max()
        )
        self._start, self._size = start, extent * self._scale
        self.unit = self.line_px * self._scale  # a usual line's height here
        self._originals: dict[Strip, Strip] = {}
        self._placed: dict[Strip, Strip] = {}
        self.grey = self.warped(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY))
        self.darkness = cv2.absdiff(self.grey, _paper(self.grey))  # whichever is the lighter
        samples = sorted(map(self.placed, strips), key=lambda s: -s.length)[:8]
        self.contrast = float(np.median([np.percentile(self.crop(s), 97) for s in samples]))
        self.faintest = max(LEAST_DARKNESS, INK_SHARE * self.contrast)
        # At half of each stroke's own darkness, so that blur does not thicken it.
        self._half_peaks = cv2.convertScaleAbs(
            cv2.dilate(self.darkness, np.ones((5, 5), np.uint8)), alpha=0.45
        )
        self.ink = self.ink_above(self.faintest)

    def ink_above(self, darkness: float) -> np.ndarray:
        return (self.darkness > np.maximum(self._half_peaks, round(darkness))).view(np.uint8)

    def placed(self, strip: Strip) -> Strip:
        if strip not in self._placed:
            level = strip.seen_from(self._angle)
            moved = replace(level, x=level.x - self._start[0], y=level.y - self._start[1])
            self._pair(strip, moved.enlarged(self._scale))
        return self._placed[strip]

    def original(self, strip: Strip) -> Strip:
        if strip not in self._originals:
            large = strip.enlarged(1 / self._scale)
            level = replace(large, x=large.x + self._start[0], y=large.y + self._start[1])
            self._pair(level.seen_from(-self._angle), strip)
        return self._originals[strip]

    def warped(self, picture: np.ndarray | None = None, factor: float = 1.0) -> np.ndarray:
        """The picture, in this frame times `factor`."""
        source, scale = self._picture if picture is None else picture, self._scale * factor
        shrink = min(1, 1.5 * scale)  # first, or thin lines would drop out
        cos, sin = (f(self._angle) * scale / shrink for f in (math.cos, math.sin))
        x, y = -self._start * scale
        width, height = np.maximum(self._size * factor, 4).astype(int)
        move = np.array([[cos, sin, x], [-sin, cos, y]])
        return cv2.warpAffine(
            scaled(source, shrink), move, (width, height), borderMode=cv2.BORDER_REPLICATE
        )

    def runs(self, across_lines: float = 0, down_lines: float = 0) -> np.ndarray:
        """Only the ink that lies in a straight run at least so long."""
        shape = (round(down_lines * self.unit) | 1, round(across_lines * self.unit) | 1)
        return cv2.morphologyEx(self.ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))

    @cached_property
    def rules(self) -> np.ndarray:
        return self.runs(across_lines=1.4)

    @cached_property
    def unruled(self) -> np.ndarray:
        wide = cv2.dilate(self.ink, np.ones((1, 3), np.uint8))  # an upright rule leans in a photo
        tall = np.ones((round(1.3 * self.unit) | 1, 1), np.uint8)
        upright = cv2.morphologyEx(wide, cv2.MORPH_OPEN, tall)
        return cv2.subtract(
            self.ink, cv2.dilate(cv2.max(self.rules, upright), np.ones((3, 3), np.uint8))
        )

    def crop(self, strip: Strip) -> np.ndarray:
        return sampled(self.darkness, strip, CROP_PX)

    def letter_height(self, strip: Strip) -> float:
        """Of its small letters, or its capitals if it has none. A strip's own height is rougher."""
        inked = sampled(self.unruled, strip, 48).sum(axis=1)
        return float((inked > 0.45 * inked.max()).mean() * strip.height)

    def inked_columns(self, strip: Strip) -> np.ndarray:
        """Along the strip, leaving out its margins and any rule that it touches."""
        return sampled(self.unruled, replace(strip, height=0.6 * strip.height), 14).max(axis=0) > 0

    def trimmed(self, strip: Strip) -> Strip | None:
        """To its ink and a margin, as the detector would give it. None if it has no ink."""
        columns = self.inked_columns(strip)
        inked, step = np.flatnonzero(columns), (strip.right - strip.left) / len(columns)
        if len(inked) < 3:
            return None
        left, right = strip.left + step * inked[[0, -1]] + np.array([-0.2, 0.25]) * strip.height
        return strip.between(max(left, strip.left), min(right, strip.right))

    def _pair(self, original: Strip, placed: Strip) -> None:
        self._placed[original], self._originals[placed] = placed, original


def sampled(array: np.ndarray, strip: Strip, rows: int) -> np.ndarray:
    """The strip, taken as straight. Far quicker than cutting it out for the recogniser."""
    step = strip.height / rows
    cos, sin = (step * f(strip.angle) for f in (math.cos, math.sin))
    x, y = strip.point(-strip.length / 2, strip.sag / 3 - strip.height / 2)
    move, size = (
        np.array([[cos, -sin, x], [sin, cos, y]]),
        (max(1, round(strip.length / step)), rows),
    )
    return cv2.warpAffine(array, move, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def window(array: np.ndarray, left: float, top: float, right: float, bottom: float) -> np.ndarray:
    return array[
        max(0, round(top)) : max(0, round(bottom)), max(0, round(left)) : max(0, round(right))
    ]


def _paper(grey: np.ndarray) -> np.ndarray:
    coarse = cv2.medianBlur(np.ascontiguousarray(grey[::4, ::4]), 11)
    return cv2.resize(coarse, grey.shape[::-1], interpolation=cv2.INTER_LINEAR)
