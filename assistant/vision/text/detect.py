"""Find print with PP-OCR's detector, at no more resolution than it needs."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from assistant.models.sessions import open_session
from assistant.vision.resize import resized
from assistant.vision.text.strips import Strip

FIRST_LOOK_PIXELS = 640 * 480
MOST_PIXELS = 2200 * 1650
SMALLEST_PRINT_PX = 11  # a strip's height in the detector's input; below it, lines run together
GOOD_PRINT_PX = 16
INK_PROBABILITY = 0.3
MIN_SCORE = 0.5
MARGIN_RATIO = 1.6  # the detector marks a shrunken core of each line


class Detector:
    def __init__(self, model: Path, threads: int) -> None:
        self._session = open_session(model, threads)

    def find(
        self,
        picture: np.ndarray,
        check_cancel: Callable[[], None],
        first_pixels: int = FIRST_LOOK_PIXELS,
    ) -> list[Strip]:
        """Look at a small copy, and again at a larger one for as long as the print is too small."""
        pixels = picture.shape[0] * picture.shape[1]
        most = min(math.sqrt(MOST_PIXELS / pixels), 2.0)
        scale = min(math.sqrt(first_pixels / pixels), most)
        while True:
            check_cancel()
            strips, traces = self.at_scale(picture, scale)
            wanted = min(most, scale * _zoom_needed(strips + traces, scale))
            if wanted < 1.2 * scale:
                return strips
            scale = wanted

    def at_scale(self, picture: np.ndarray, scale: float) -> tuple[list[Strip], list[Strip]]:
        """What is surely print, and the faint traces of what may be."""
        height, width = (max(1, round(side * scale)) for side in picture.shape[:2])
        small = resized(picture, width, height)
        padded = cv2.copyMakeBorder(small, 0, -height % 32, 0, -width % 32, cv2.BORDER_REPLICATE)
        probabilities = self._session.run(None, {"x": as_input(padded)})[0][0, 0, :height, :width]
        strips = [_enlarged(strip, 1 / scale) for strip in _strips(probabilities)]
        return (
            [strip for strip in strips if strip.score >= MIN_SCORE],
            [strip for strip in strips if strip.score < MIN_SCORE],
        )


def as_input(picture: np.ndarray) -> np.ndarray:
    """Both PP-OCR models take [1, BGR, height, width], from -1 to 1."""
    return cv2.dnn.blobFromImage(picture, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)


def _zoom_needed(strips: list[Strip], scale: float) -> float:
    small = [s for s in strips if s.height * scale < SMALLEST_PRINT_PX and s.aspect > 2]
    if sum(strip.aspect for strip in small) < 8:  # a speck or two, not words
        return 1.0
    return GOOD_PRINT_PX / (float(np.median([strip.height for strip in small])) * scale)


def _enlarged(strip: Strip, factor: float) -> Strip:
    sizes = {name: getattr(strip, name) * factor for name in ("x", "y", "length", "height", "sag")}
    return replace(strip, **sizes)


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
