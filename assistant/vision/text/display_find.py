"""Glance for rows of seven-segment digits, which the detector of print misses or cuts short."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from assistant.models.sessions import Hardware, open_session
from assistant.vision.resize import scaled
from assistant.vision.text.display_nets import CELL_PX, FINDER, FINDER_DIGIT_PX, network_input
from assistant.vision.text.strips import Strip

FIRST_LOOK_PIXELS = 400 * 300
LEAST_SIDE_PX = 2 * CELL_PX
CENTRE_CHANCE = 0.4
LEAST_PEAK_CHANCE = 0.7


class DisplayFinder:
    def __init__(self, hardware: Hardware) -> None:
        self._session = open_session(FINDER, hardware)

    def find(self, picture: np.ndarray) -> list[Strip]:
        """Rough strips as high as their digits, the likeliest first."""
        scale = min(1.0, math.sqrt(FIRST_LOOK_PIXELS / (picture.shape[0] * picture.shape[1])))
        small, found = scaled(picture, scale), []
        while min(small.shape[:2]) >= LEAST_SIDE_PX:
            found += [
                row.enlarged(max(picture.shape) / max(small.shape)) for row in self._rows(small)
            ]
            small = scaled(small, 0.5)
        return sorted(found, key=lambda row: -row.score * min(row.aspect, 3))

    def _rows(self, picture: np.ndarray) -> Iterator[Strip]:
        scores, log_heights = self._session.run(None, {"x": network_input(picture)[None]})[0][0]
        chances = (1 + np.tanh(scores / 2)) / 2
        count, labels = cv2.connectedComponents((chances > CENTRE_CHANCE).astype(np.uint8))
        for label in range(1, count):
            rows, columns = cells = np.nonzero(labels == label)
            if (peak := float(chances[cells].max())) < LEAST_PEAK_CHANCE or len(rows) < 2:
                continue
            height = FINDER_DIGIT_PX * math.exp(np.average(log_heights[cells], 0, chances[cells]))
            xs, ys = (columns + 0.5) * CELL_PX, (rows + 0.5) * CELL_PX
            length = float(np.ptp(xs)) + CELL_PX
            slope = np.polyfit(xs, ys, 1)[0] if length > max(2 * height, 3 * CELL_PX) else 0
            yield Strip(
                float(xs.mean()), float(ys.mean()), length, height, math.atan(slope), 0, peak
            )
