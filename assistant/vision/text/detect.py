"""Find print with PP-OCR's detector, at no more resolution than it needs."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from assistant.models.sessions import RELEASE_MEMORY, Hardware, open_session
from assistant.vision.resize import rotated, scaled
from assistant.vision.text.strips import Strip

DETECTOR = "PP-OCRv6_det_small.onnx"
FIRST_LOOK_PIXELS = 736 * 552
MOST_PIXELS = 2200 * 1650
MAX_SIDE_PX = 4000
SMALLEST_PRINT_PX = 11  # a strip's height in the detector's input; below it, lines run together
GOOD_PRINT_PX = 16
INK_PROBABILITY = 0.3
MIN_SCORE = 0.5
MARGIN_RATIO = 1.5  # the detector marks a shrunken core of each line
# What the detector was trained with, for each of blue, green and red.
_MEAN = 255 * np.array([0.485, 0.456, 0.406], np.float32)[:, None, None]
_SPREAD = 255 * np.array([0.229, 0.224, 0.225], np.float32)[:, None, None]


class Detector:
    def __init__(self, model: Path, hardware: Hardware) -> None:
        self._session = open_session(model, hardware)

    def find(
        self,
        picture: np.ndarray,
        check_cancel: Callable[[], None],
        angle: float = 0.0,
        first_pixels: int = FIRST_LOOK_PIXELS,
    ) -> list[Strip]:
        """Look at a small copy, and again at a larger one for as long as the print is too small.

        The detector sees level print best, so the copy is turned to level print at `angle`.
        """
        pixels = picture.shape[0] * picture.shape[1]
        first = min(math.sqrt(first_pixels / pixels), 2.0, MAX_SIDE_PX / max(picture.shape))
        most = max(
            first, min(math.sqrt(MOST_PIXELS / pixels), 1.25, MAX_SIDE_PX / max(picture.shape))
        )
        scale = first
        while True:
            check_cancel()
            marks = self._marks(picture, scale, angle)
            strips = [mark for mark in marks if mark.score >= MIN_SCORE]
            # Faint traces earn one closer look. If they are still faint then, they are texture.
            wanted = min(most, scale * _zoom_needed(marks if scale == first else strips, scale))
            if wanted < 1.2 * scale:
                return strips
            scale = wanted

    def _marks(self, picture: np.ndarray, scale: float, angle: float) -> list[Strip]:
        """All that may be print, in the picture's own frame."""
        small = rotated(scaled(picture, scale), math.degrees(angle))
        height, width = small.shape[:2]
        padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        x = (cv2.dnn.blobFromImage(padded, swapRB=True) - _MEAN) / _SPREAD
        probabilities = self._session.run(
            None, {"x": x}, RELEASE_MEMORY if x.size > 3.5 * FIRST_LOOK_PIXELS else None
        )[0][0, 0, :height, :width]
        marks = []
        for strip in _strips(probabilities):
            centred = replace(strip, x=strip.x - width / 2, y=strip.y - height / 2)
            mark = centred.seen_from(-angle).enlarged(1 / scale)
            marks.append(
                replace(mark, x=mark.x + picture.shape[1] / 2, y=mark.y + picture.shape[0] / 2)
            )
        return marks


def _zoom_needed(marks: list[Strip], scale: float) -> float:
    # The detector takes some large shapes for a letter, and frays their edges into specks.
    blots = [m for m in marks if m.height * scale > 4 * GOOD_PRINT_PX and m.aspect < 3]
    small = [
        mark
        for mark in marks
        if mark.height * scale < SMALLEST_PRINT_PX
        and mark.aspect > 2
        and not any(math.hypot(mark.x - b.x, mark.y - b.y) < 0.6 * b.length for b in blots)
    ]
    if sum(mark.aspect for mark in small) < 8:  # a speck or two, not words
        return 1.0
    return GOOD_PRINT_PX / (float(np.median([mark.height for mark in small])) * scale)


def _strips(probabilities: np.ndarray) -> list[Strip]:
    ink = (probabilities > INK_PROBABILITY).astype(np.uint8)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(ink, connectivity=4)
    strips = []
    for label in range(1, count):
        left, top, width, height, area = boxes[label]
        if area >= 6:
            rows, columns = np.nonzero(labels[top : top + height, left : left + width] == label)
            rows, columns = rows + top, columns + left
            score = float(probabilities[rows, columns].mean())
            strips.append(_fitted(np.stack([columns, rows], 1).astype(np.float32) + 0.5, score))
    return strips


def _fitted(points: np.ndarray, score: float) -> Strip:
    (x, y), (length, height), degrees = cv2.minAreaRect(points)
    strip = Strip(x, y, length + 1, height + 1, math.radians(degrees), score=score)
    if strip.aspect < 1:
        strip = strip.crosswise()
    if strip.aspect > 6:
        strip = _along_centre_line(strip, points)
    margin = MARGIN_RATIO * strip.length * strip.height / (strip.length + strip.height) + 1
    return replace(strip, length=strip.length + margin, height=strip.height + margin)


def _along_centre_line(strip: Strip, points: np.ndarray) -> Strip:
    """A rectangle around a long line is too tall if the line bends, or leans by one pixel."""
    cos, sin = math.cos(strip.angle), math.sin(strip.angle)
    along, down = ((points - (strip.x, strip.y)) @ np.array([[cos, -sin], [sin, cos]])).T
    basis = np.vander(along * 2 / strip.length, 3)
    sag, tilt, offset = curve = np.linalg.solve(basis.T @ basis, basis.T @ down)
    height = float(np.std(down - basis @ curve)) * math.sqrt(12)  # that of an even band
    x, y = strip.point(0, float(offset))
    angle = strip.angle + math.atan(2 * tilt / strip.length)
    return Strip(x, y, strip.length, max(1.0, height), angle, float(sag), strip.score)
