"""A small network that names what is at the centre of a patch: a box, a sign, or a crossing-out."""

from functools import cache
from pathlib import Path
from typing import Literal, get_args

import cv2
import numpy as np
from onnxruntime import InferenceSession

from assistant.models.sessions import Hardware, open_session

Shape = Literal[
    "other", "empty box", "marked box", "empty ring", "marked ring", "struck", "plus", "dash",
    "cross", "tick", "dot",
]  # fmt: skip
SHAPES: tuple[Shape, ...] = get_args(Shape)
GRAPH = Path(__file__).parents[2] / "weights" / "shapes.onnx"
PATCH_PX = 32
STRIKE_SIDE_LINES = 1.4


def blot_side(size_px: float, line_px: float) -> float:
    """Of the patch for a blot, so that its neighbours show whether it is in a word."""
    return max(1.9 * size_px, line_px)


def patch(grey: np.ndarray, x: float, y: float, side_px: float) -> np.ndarray:
    side = max(2, round(side_px))
    square = cv2.getRectSubPix(grey, (side, side), (x - 0.5, y - 0.5))
    return cv2.resize(
        square,
        (PATCH_PX, PATCH_PX),
        interpolation=cv2.INTER_AREA if side > 48 else cv2.INTER_LINEAR,
    )


def standardised(patches: np.ndarray) -> np.ndarray:
    centred = patches.astype(np.float32) - patches.mean((1, 2), np.float32, keepdims=True)
    return (centred / (centred.std((1, 2), keepdims=True) + 3))[:, None]


def chances(patches: list[np.ndarray]) -> list[dict[Shape, float]]:
    if not patches:
        return []
    found = _session().run(None, {"patches": standardised(np.stack(patches))})[0]
    return [dict(zip(SHAPES, each, strict=True)) for each in found.tolist()]


@cache
def _session() -> InferenceSession:
    return open_session(GRAPH, Hardware(threads=1))
