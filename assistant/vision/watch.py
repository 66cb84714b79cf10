"""The last few frames, and how they differ from the one that was last looked at."""

from collections import deque
from typing import NamedTuple

import numpy as np

from assistant.findings import Change, Motion
from assistant.vision.scene import Glimpse, change, is_moving

RECENT_S = 0.45
LOOK_CLOSELY_EVERY_S = 0.4


class _Frame(NamedTuple):
    pixels: np.ndarray
    time_s: float


class Watch:
    def __init__(self) -> None:
        self.is_moving = True
        self._is_drifting = False  # too slowly to show from one frame to the next
        self.change: Change = "scene"
        self._recent: deque[tuple[_Frame, Glimpse]] = deque()
        self._reference: Glimpse | None = None
        self._looked_closely_s = -LOOK_CLOSELY_EVERY_S

    def add(self, pixels: np.ndarray, time_s: float) -> None:
        frame, glimpse, was_moving = _Frame(pixels, time_s), Glimpse.of(pixels), self.is_moving
        self.is_moving = bool(self._recent) and is_moving(self._recent[-1][1], glimpse)
        self._recent.append((frame, glimpse))
        while len(self._recent) > 2 and frame.time_s - self._recent[0][0].time_s > RECENT_S:
            self._recent.popleft()
        is_due = frame.time_s - self._looked_closely_s >= LOOK_CLOSELY_EVERY_S
        if self._reference and (is_due or self.is_moving or was_moving or self._is_drifting):
            self._looked_closely_s = frame.time_s
            self.change = change(self._reference, glimpse, look_closely=not self.is_moving)
            self._is_drifting = is_moving(self._recent[0][1], glimpse)

    @property
    def motion(self) -> Motion:
        return "moving" if self.is_moving else "drifting" if self._is_drifting else "still"

    @property
    def light_level(self) -> float:
        return float(self._recent[-1][1].coarse.mean())

    def take(self) -> np.ndarray:
        """The sharpest recent frame that shows what the newest does. Changes count from it."""
        newest = self._recent[-1][1]
        frame, self._reference = max(
            (
                (frame, glimpse)
                for frame, glimpse in self._recent
                if glimpse is newest or change(glimpse, newest, look_closely=False) == "none"
            ),
            # A newer frame wins unless it is clearly softer: a display may just have changed.
            key=lambda pair: pair[1].sharpness() * (1.1 if pair[1] is newest else 1),
        )
        self.change = "none"
        return frame.pixels

    def count_from(self, pixels: np.ndarray) -> None:
        """For a picture that was taken elsewhere."""
        self._reference = Glimpse.of(pixels)
