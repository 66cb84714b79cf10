"""Ruin a photo in the ways that a camera held without sight does."""

from random import Random

import cv2
import numpy as np

from assistant_training.augment import blurred, exposed, shaken


def part_of(photo: np.ndarray, rng: Random, least_share: float, most_share: float) -> np.ndarray:
    height, width = photo.shape[:2]
    share = rng.uniform(least_share, most_share)
    top, left = (int(rng.uniform(0, 1 - share) * side) for side in (height, width))
    part = photo[top : top + int(share * height) + 1, left : left + int(share * width) + 1]
    return cv2.resize(part, (width, height), interpolation=cv2.INTER_CUBIC)


def too_blurry(photo: np.ndarray, rng: Random) -> np.ndarray:
    photo = part_of(photo, rng, 0.15, 0.8)
    if rng.random() < 0.45:
        photo = shaken(blurred(photo, 0.003), rng.uniform(0.07, 0.2), rng.uniform(0, 180))
    else:
        photo = blurred(photo, rng.uniform(0.012, 0.03))
    # In the dark a camera clips both ends, which leaves blur with edges that look sharp.
    contrast = rng.choice([1, 1, rng.uniform(1.5, 4)])
    return _grainy((photo - photo.mean()) * contrast + photo.mean() * rng.uniform(0.4, 1.2), rng)


def too_bright(photo: np.ndarray, rng: Random) -> np.ndarray:
    photo = blurred(part_of(photo, rng, 0.1, 0.5), rng.uniform(0.004, 0.02))
    height, width = photo.shape[:2]
    ys, xs = np.ogrid[:height, :width]
    distance = np.hypot(xs / width - rng.uniform(0.3, 0.7), ys / height - rng.uniform(0.3, 0.7))
    glare = np.exp(-((distance / rng.uniform(0.3, 0.7)) ** rng.choice([1, 2, 4])))[..., None]
    if rng.random() < 0.35:  # a flash on glass
        return _grainy(0.25 * photo + 60 + 190 * glare, rng)
    return _grainy(photo * rng.uniform(0.6, 2) + 330 * glare, rng)


def with_finger(photo: np.ndarray, rng: Random, covered_share: float) -> np.ndarray:
    height, width = photo.shape[:2]
    ys, xs = np.mgrid[:height, :width] / max(height, width)
    angle = rng.uniform(0, 2 * np.pi)
    along = (xs - xs.mean()) * np.cos(angle) + (ys - ys.mean()) * np.sin(angle)
    across = (ys - ys.mean()) * np.cos(angle) - (xs - xs.mean()) * np.sin(angle)
    depth = along - rng.uniform(0.1, 3) * (across - rng.uniform(-0.2, 0.2)) ** 2
    depth -= np.quantile(depth, 1 - covered_share)
    cover = (1 + np.tanh(depth / rng.uniform(0.005, 0.06)))[..., None] / 2
    skin = np.array(rng.choice([(200, 120, 110), (150, 50, 35), (95, 35, 25), (225, 170, 140)]))
    shade = rng.choice([0.55, rng.uniform(0, 0.5)]) * (1 - np.exp(-abs(depth) * 4))
    skin = skin * rng.uniform(0.5, 1.15) * (1 - shade)[..., None]
    return _grainy(photo * rng.choice([1, rng.uniform(0.8, 2.2)]) * (1 - cover) + skin * cover, rng)


def _grainy(photo: np.ndarray, rng: Random) -> np.ndarray:
    noise = np.random.default_rng(rng.getrandbits(32))
    return exposed(photo.clip(0, 255), 1, rng.uniform(0, 3), noise)
