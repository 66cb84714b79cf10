"""One way to change a picture's size, and one to turn it."""

import cv2
import numpy as np


def resized(picture: np.ndarray, width_px: int, height_px: int) -> np.ndarray:
    """Without aliasing when it shrinks, and fast on large pictures."""
    # Area averaging has a fast path for exactly half, and is slow at any other ratio.
    while picture.shape[1] >= 2 * width_px and picture.shape[0] >= 2 * height_px:
        height, width = (side // 2 for side in picture.shape[:2])
        even = picture[: 2 * height, : 2 * width]
        picture = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
    if picture.shape[:2] == (height_px, width_px):
        return picture
    shrink = max(picture.shape[1] / width_px, picture.shape[0] / height_px)
    method = cv2.INTER_AREA if shrink > 1.4 else cv2.INTER_CUBIC
    return cv2.resize(picture, (width_px, height_px), interpolation=method)


def scaled(picture: np.ndarray, factor: float) -> np.ndarray:
    height, width = (max(1, round(side * factor)) for side in picture.shape[:2])
    return resized(picture, width, height)


def rotated(picture: np.ndarray, degrees: float) -> np.ndarray:
    """Anticlockwise about its centre, on a canvas that holds all of it."""
    if not degrees:
        return picture
    height, width = picture.shape[:2]
    turn = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), degrees, 1)
    size = np.rint(np.abs(turn[:, :2]) @ (width, height))
    turn[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(
        picture, turn, (int(size[0]), int(size[1])), borderMode=cv2.BORDER_REPLICATE
    )
