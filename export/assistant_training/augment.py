"""Make a well-taken photo look more like one taken without seeing the screen."""

import cv2
import numpy as np

from assistant.vision.resize import scaled


def blurred(picture: np.ndarray, sigma_share: float) -> np.ndarray:
    """`sigma_share` is the blur's radius as a share of the longer side."""
    return cv2.GaussianBlur(picture, (0, 0), sigma_share * max(picture.shape))


def shaken(picture: np.ndarray, length_share: float, degrees: float) -> np.ndarray:
    size = max(3, round(length_share * max(picture.shape))) | 1
    kernel = np.zeros((size, size), np.float32)
    kernel[size // 2] = 1
    turn = cv2.getRotationMatrix2D((size // 2, size // 2), degrees, 1)
    streak = cv2.warpAffine(kernel, turn, (size, size))
    return cv2.filter2D(picture, -1, streak / streak.sum())


def exposed(picture: np.ndarray, gain: float, noise: float, rng: np.random.Generator) -> np.ndarray:
    grain = rng.normal(0, noise, picture.shape)
    return np.clip(picture.astype(np.float32) * gain + grain, 0, 255).astype(np.uint8)


def badly_taken(picture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Never so bad that the captions stop being true: that would teach the model to invent."""
    height, width = picture.shape[:2]
    centre = width * rng.uniform(0.25, 0.75), height * rng.uniform(0.25, 0.75)
    framing = cv2.getRotationMatrix2D(centre, rng.normal(0, 8), rng.uniform(1, 1.25))
    picture = cv2.warpAffine(picture, framing, (width, height), borderMode=cv2.BORDER_REFLECT)
    match rng.integers(4):
        case 0:
            picture = blurred(picture, rng.uniform(0.001, 0.004))
        case 1:
            picture = shaken(picture, rng.uniform(0.005, 0.015), rng.uniform(0, 180))
        case 2:
            picture = scaled(picture, rng.uniform(200, 400) / max(height, width))
    if rng.random() < 0.15:
        picture = np.rot90(picture, int(rng.integers(1, 4)))
    return exposed(picture, rng.uniform(0.6, 1.25), rng.uniform(0, 4), rng)
