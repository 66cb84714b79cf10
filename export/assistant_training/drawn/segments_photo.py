"""A display's face as a camera sees it: in colour, at an angle, and behind glass."""

import colorsys
import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from assistant_training.drawn.segments import LABEL, LIT, UNLIT, WINDOW, Face


@dataclass(frozen=True)
class Pose:
    """Where the middle of the row falls in the photo, and how it lies."""

    x_px: float
    y_px: float
    digit_px: float
    stretch: float = 1.0
    angle: float = 0.0
    shear: float = 0.0
    taper: float = 0.0  # the share by which digits shrink for each digit's height to the right

    def matrix(self, face: Face) -> np.ndarray:
        middle = (face.left_px + face.right_px) / 2, face.layers.shape[0] / 2
        centred = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, face.digit_px]])
        leaning = np.array([[self.stretch, -self.shear, 0], [0, 1, 0], [self.taper, 0, 1]])
        cos, sin = self.digit_px * math.cos(self.angle), self.digit_px * math.sin(self.angle)
        placed = np.array([[cos, -sin, self.x_px], [sin, cos, self.y_px], [0, 0, 1]])
        return placed @ leaning @ centred

    def seen(self, face: Face, xs_px: list[float], down: float = 0) -> np.ndarray:
        """Points of the face in the photo. `down` is in digit heights from the row's middle."""
        y_px = face.layers.shape[0] / 2 + down * face.digit_px
        points = np.array([(x_px, y_px, 1) for x_px in xs_px]) @ self.matrix(face).T
        return points[:, :2] / points[:, 2:]


def patch(photos: list[np.ndarray], rng: Random, width_px: int, height_px: int) -> np.ndarray:
    photo = rng.choice(photos)
    most = min(photo.shape[1] / width_px, photo.shape[0] / height_px)
    zoom = most * math.exp(rng.uniform(-2, 0))
    width, height = max(1, int(width_px * zoom)), max(1, int(height_px * zoom))
    left, top = rng.randint(0, photo.shape[1] - width), rng.randint(0, photo.shape[0] - height)
    part = photo[top : top + height, left : left + width]
    method = cv2.INTER_AREA if zoom > 1.5 else cv2.INTER_LINEAR
    return cv2.resize(part, (width_px, height_px), interpolation=method)


def _colour(rng: Random, saturation: float, value: float) -> np.ndarray:
    hue = rng.choice([0, 0.08, 0.33, 0.55, 0.62, rng.random(), rng.random()])
    return 255 * np.array(colorsys.hsv_to_rgb(hue, saturation, value), np.float32)


def _field(noise: np.random.Generator, size: tuple[int, int], cell_px: float) -> np.ndarray:
    """Smooth noise, about as strong as 1."""
    cells = noise.standard_normal([int(side / cell_px) + 2 for side in size[::-1]], np.float32)
    return cv2.resize(cells, size, interpolation=cv2.INTER_CUBIC)


def _tinted(plane: np.ndarray, colour: np.ndarray) -> np.ndarray:
    return cv2.merge([plane * float(each) for each in colour])


def photographed(
    face: Face, pose: Pose, size: tuple[int, int], photos: list[np.ndarray], rng: Random
) -> np.ndarray:
    noise, digit_px = np.random.default_rng(rng.getrandbits(32)), pose.digit_px
    soft = cv2.GaussianBlur(face.layers, (0, 0), max(0.5, 0.35 * face.digit_px / digit_px))
    layers = cv2.split(cv2.warpPerspective(soft, pose.matrix(face), size).astype(np.float32) / 255)
    unlit = rng.choice([0, 0, rng.uniform(0.02, 0.12), rng.uniform(0.05, 0.26)])
    ink = layers[LIT] + unlit * layers[UNLIT]
    ink *= (1 + rng.uniform(0, 0.2) * _field(noise, size, digit_px * rng.uniform(0.6, 3))).clip(0.4)
    if rng.random() < 0.38:
        ground = _colour(rng, rng.random(), rng.choice([0.15, 0.5]) * rng.random())
        colour = _colour(rng, rng.choice([1, rng.random()]), rng.uniform(0.5, 1))
        glow = cv2.GaussianBlur(layers[LIT], (0, 0), digit_px * rng.uniform(0.04, 0.16))
        window = _tinted(ink + glow * rng.choice([0.3, 1.2]) * rng.random(), colour) + ground
        burnt = rng.choice([0, 0, rng.uniform(0, 220)])
        window += (burnt * layers[LIT] ** 2)[..., None]
        contrast = float(colour.mean())
    else:
        value = rng.choice([rng.uniform(0.1, 0.35), rng.uniform(0.3, 1), rng.uniform(0.5, 1)])
        ground = _colour(rng, rng.choice([0.25, 0.25, 1]) * rng.random() ** 0.6, value)
        depth = rng.choice([rng.uniform(0.13, 0.5), rng.uniform(0.4, 0.95), rng.uniform(0.6, 0.95)])
        colour = ground * depth - _colour(rng, 1, rng.choice([0, 0, 0.25 * depth * value]))
        if rng.random() < 0.25:  # segments cast a shadow on the mirror behind them
            shift = [int(rng.uniform(-0.07, 0.07) * digit_px) for _ in range(2)]
            ink = np.maximum(ink, np.roll(ink, shift, (0, 1)) * rng.uniform(0.1, 0.4))
        window = ground - _tinted(ink, colour)
        contrast = float(abs(colour).mean())
    window *= np.exp(rng.uniform(0, 0.3) * _field(noise, size, 2.5 * digit_px))[..., None]
    if rng.random() < 0.5:
        mirrored = cv2.GaussianBlur(patch(photos, rng, *size), (0, 0), rng.uniform(0.5, 3))
        window += mirrored * np.float32(min(0.6, rng.uniform(0, 1.6) * contrast / 255))
    window += _blemishes(rng, size, digit_px)[..., None] * np.float32(contrast)
    case = _colour(rng, rng.random() ** 3, rng.choice([rng.random(), rng.uniform(0.6, 1)]))
    case = ground if rng.random() < 0.2 else case
    around = case + (layers[LABEL] * (170 if case.mean() < 90 else -0.85 * case.mean()))[..., None]
    if rng.random() < 0.4:
        reach_px = int(digit_px * rng.uniform(0.3, 2.5)) + 1
        is_far = cv2.blur(layers[WINDOW], (reach_px, reach_px)) < 0.001
        around = np.where(is_far[..., None], patch(photos, rng, *size), around)
    picture = around + layers[WINDOW][..., None] * (window - around)
    return _through_a_lens(picture.astype(np.float32), rng, digit_px, contrast)


def _blemishes(rng: Random, size: tuple[int, int], digit_px: float) -> np.ndarray:
    """Glare, scratches and dust, as shares of the digits' contrast."""
    marks = np.zeros(size[::-1], np.float32)

    def anywhere() -> np.ndarray:
        return np.array([rng.uniform(0, side) for side in size])

    if rng.random() < 0.3:
        axes = tuple(digit_px * rng.uniform(0.2, most) for most in (5, 2))
        box = tuple(anywhere()), axes, rng.uniform(0, 180)
        cv2.ellipse(marks, box, [rng.uniform(-0.4, 2)], -1)
        marks = cv2.blur(marks, (int(digit_px * rng.random() ** 2) + 1,) * 2)
    for _ in range(rng.choice([0, 0, 0, 1, 2, 5])):
        start = anywhere()
        reach_px = digit_px * rng.choice([0.03, 0.3, 1])
        end = start + np.array([rng.gauss(0, reach_px) for _ in range(2)])
        first, last = (point.astype(int).tolist() for point in (start, end))
        cv2.line(marks, first, last, [rng.uniform(-0.6, 0.9)], 1 + (rng.random() < 0.2))
    return marks


def _through_a_lens(
    picture: np.ndarray, rng: Random, digit_px: float, contrast: float
) -> np.ndarray:
    blur_px = digit_px * rng.choice([0.015, 0.03, 0.06]) * rng.random()
    picture = cv2.GaussianBlur(picture, (0, 0), 0.2 + blur_px, sigmaY=0.2 + blur_px * 0.8)
    grain = np.random.default_rng(rng.getrandbits(32)).standard_normal(picture.shape[:2], "f")
    picture = picture + grain[..., None] * min(7, contrast * 0.12 * rng.random() ** 2 + 0.3)
    if rng.random() < 0.25:  # a small picture has coarse grain once it is enlarged
        coarse = _field(
            np.random.default_rng(rng.getrandbits(32)),
            (picture.shape[1], picture.shape[0]),
            rng.uniform(1.5, 4),
        )
        picture += coarse[..., None] * min(5, contrast * 0.1 * rng.random())
    if rng.random() < 0.2:
        picture = picture + rng.uniform(0.3, 1.2) * (picture - cv2.blur(picture, (5, 5)))
    picture = picture.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.4:
        packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 95)])[1]
        return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return picture
