"""The geometry of one run of print."""

import math
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np

from assistant.findings import Edge


@dataclass(frozen=True)
class Strip:
    """A box around some print, with its margin. Pixels and radians; y points down."""

    x: float
    y: float
    length: float
    height: float
    angle: float = 0.0  # the direction of reading
    sag: float = 0.0  # how far both ends hang below the middle, on a curled page
    score: float = 1.0  # how sure the detector is that this is print

    @property
    def aspect(self) -> float:
        return self.length / self.height

    @property
    def left(self) -> float:
        return self.x - abs(math.cos(self.angle)) * self.length / 2

    @property
    def right(self) -> float:
        return 2 * self.x - self.left

    def y_at(self, x: float) -> float:
        """The centre line, carried on straight beyond the ends. For strips that lie level."""
        along = max(-1.0, min(1.0, 2 * (x - self.x) / self.length))
        return self.y + math.tan(self.angle) * (x - self.x) + self.sag * along**2

    def point(self, along: Any, down: Any) -> tuple[Any, Any]:
        """From the centre. It takes numbers, or whole arrays of them."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        x, y = float(self.x), float(self.y)  # NumPy's own would widen an array of float32
        return x + along * cos - down * sin, y + along * sin + down * cos

    def enlarged(self, factor: float) -> Strip:
        names = ("x", "y", "length", "height", "sag")
        return replace(self, **{name: getattr(self, name) * factor for name in names})

    def part(self, start: float, end: float) -> Strip:
        """Between these shares of its length."""
        middle = start + end - 1
        x, y = self.point(middle * self.length / 2, self.sag * middle**2)
        return replace(self, x=x, y=y, length=(end - start) * self.length, sag=0)

    def between(self, left: float, right: float) -> Strip:
        """The part of a level strip between these two x."""
        width = self.right - self.left
        return self.part((left - self.left) / width, (right - self.left) / width)

    def flipped(self) -> Strip:
        return replace(self, angle=self.angle + math.pi, sag=-self.sag)

    def crosswise(self) -> Strip:
        return Strip(
            self.x, self.y, self.height, self.length, self.angle + math.pi / 2, 0, self.score
        )

    def facing(self, angle: float) -> Strip:
        """Read in whichever direction is nearer `angle`. A lone letter is taller than long."""
        crosses = abs(math.cos(self.angle - angle)) < math.sqrt(0.5)
        strip = self.crosswise() if crosses and self.aspect < 2.2 else self
        return strip if math.cos(strip.angle - angle) >= 0 else strip.flipped()

    def seen_from(self, angle: float) -> Strip:
        """In a frame turned so that print running at `angle` lies level."""
        x, y = Strip(0, 0, 1, 1, -angle).point(self.x, self.y)
        return replace(self, x=x, y=y, angle=math.remainder(self.angle - angle, math.tau))


def cut_out(picture: np.ndarray, strip: Strip, height_px: int, stretch: float = 1.0) -> np.ndarray:
    """The strip, straightened and scaled to `height_px`."""
    width_px = max(16, min(4096, round(strip.aspect * height_px * stretch)))
    # Sampled densely and then averaged, or large print would alias.
    density = max(1, min(4, round(strip.height / height_px)))
    columns, rows = width_px * density, height_px * density
    along = (np.arange(columns, dtype=np.float32)[None] + 0.5) / columns - 0.5
    down = (np.arange(rows, dtype=np.float32)[:, None] + 0.5) / rows - 0.5
    down = down * np.float32(strip.height) + np.float32(4 * strip.sag) * along**2
    xs, ys = strip.point(along * np.float32(strip.length), down)
    crop = cv2.remap(picture, xs - 0.5, ys - 0.5, cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(crop, (width_px, height_px), interpolation=cv2.INTER_AREA)


def cutting_edges(strip: Strip, width_px: int, height_px: int) -> frozenset[Edge]:
    """The picture's edges that slice the print, or are too near its ends to show a word's gap."""
    end, side = strip.length / 2 + 0.1 * strip.height, 0.3 * strip.height
    points = [strip.point(*offset) for offset in ((-end, 0), (end, 0), (0, -side), (0, side))]
    xs, ys = zip(*points, strict=True)
    beyond: dict[Edge, bool] = {
        "left": min(xs) < 0,
        "right": max(xs) > width_px,
        "top": min(ys) < 0,
        "bottom": max(ys) > height_px,
    }
    return frozenset(edge for edge, is_beyond in beyond.items() if is_beyond)
