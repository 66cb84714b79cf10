"""Drawn displays, and things that are not displays, with what each network should say of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import cv2
import numpy as np

from assistant.vision.text.display_nets import (
    CELL_PX,
    CROP_HEIGHT_PX,
    FINDER_DIGIT_PX,
    STEP_PX,
    SYMBOLS,
    UPRIGHT,
    UPSIDE_DOWN,
)
from assistant_training.drawn.segments import Face, any_reading, segment_face, type_face
from assistant_training.drawn.segments_photo import Pose, patch, photographed

CROP_SIZE = (192, CROP_HEIGHT_PX)
SCENE_SIZE = (160, 80)
DRAWN_DIGIT_PX = 44
IGNORED = -1


@dataclass(frozen=True)
class Crop:
    picture: np.ndarray
    text: str | None  # None where part of it is out of view
    symbols: np.ndarray  # [steps]: only where it is plain which one belongs there
    kinds: np.ndarray  # [steps]
    geometry: np.ndarray  # [2, steps]


@dataclass(frozen=True)
class Scene:
    picture: np.ndarray
    is_centre: np.ndarray  # [rows, columns]: 1, 0 or IGNORED
    log_height: float


def _faces(rng: Random) -> Iterator[Face]:
    while True:
        if rng.random() < 0.17:
            yield type_face(rng, DRAWN_DIGIT_PX)
        else:
            yield segment_face(rng, any_reading(rng), DRAWN_DIGIT_PX)


def _length(face: Face) -> float:
    return (face.right_px - face.left_px) / face.digit_px


def _no_display(picture: np.ndarray) -> Crop:
    zeros = np.zeros(CROP_SIZE[0] // STEP_PX, np.int64)
    return Crop(picture, "", zeros, zeros.copy(), np.zeros((2, len(zeros)), np.float32))


def _crop_pose(face: Face, rng: Random) -> Pose:
    """Mostly a good fit. A rough one teaches the reader where to look next."""
    width_px, height_px = CROP_SIZE
    is_rough = rng.random() < 0.2
    digit_px = height_px * (rng.uniform(0.35, 1.15) if is_rough else rng.uniform(0.6, 0.88))
    stretch = math.exp(rng.uniform(-0.15, 0.85 if is_rough else 0.7))
    stretch = min(stretch, width_px * (1.3 if is_rough else 0.93) / (_length(face) * digit_px))
    length_px = _length(face) * digit_px * stretch
    slack_px = abs(width_px - length_px) / 2 + (20 if is_rough else -5)
    return Pose(
        width_px / 2 + rng.uniform(-1, 1) * slack_px,
        height_px / 2 + rng.gauss(0, 4.5 if is_rough else 1.2),
        digit_px,
        stretch,
        rng.gauss(0, min(0.12, (10 if is_rough else 2.5) / length_px)),
        rng.gauss(0, 0.06),
        rng.gauss(0, 0.07 / (_length(face) + 3)),
    )


def _crop(face: Face, photos: list[np.ndarray], rng: Random) -> Crop:
    pose = _crop_pose(face, rng)
    # Nothing but a point or a lopsided digit shows which way up a display is.
    is_upside_down = bool(set(face.text) & set("347.°")) and rng.random() < 0.09
    pose = replace(pose, angle=pose.angle + math.pi * is_upside_down)
    crop = _no_display(photographed(face, pose, CROP_SIZE, photos, rng))
    tops, bottoms = (pose.seen(face, [face.left_px, face.right_px], down) for down in (-0.5, 0.5))
    order = slice(None, None, -1 if is_upside_down else 1)
    (left_px, right_px), middles_px = ((tops + bottoms) / 2)[order].T
    if rng.random() < 0.25:  # beyond the edge of a picture, its last pixels are repeated
        first, last = int(left_px - rng.uniform(1, 12)), int(right_px + rng.uniform(1, 12))
        if 0 < first < CROP_SIZE[0]:
            crop.picture[:, :first] = crop.picture[:, first, None]
        if 0 < last < CROP_SIZE[0]:
            crop.picture[:, last:] = crop.picture[:, last, None]
        top, bottom = (int(f(np.r_[tops, bottoms][:, 1])) for f in (np.min, np.max))
        if 0 < (first := top - rng.randint(0, 6)) < CROP_HEIGHT_PX:
            crop.picture[:first] = crop.picture[first]
        if 0 < (last := bottom + rng.randint(1, 6)) < CROP_HEIGHT_PX:
            crop.picture[last:] = crop.picture[last]
    if not face.has_segments:
        return crop
    steps_px = (np.arange(len(crop.kinds)) + 0.5) * STEP_PX
    is_near = (steps_px > left_px - 5) & (steps_px < right_px + 5)
    is_inside = (steps_px > left_px - 1) & (steps_px < right_px + 1)
    crop.kinds[is_near] = IGNORED
    crop.kinds[is_inside] = UPSIDE_DOWN if is_upside_down else UPRIGHT
    heights_px = np.linalg.norm(bottoms - tops, axis=1)[order]
    for row, ends_px in enumerate((middles_px, heights_px)):
        crop.geometry[row] = np.interp(steps_px, (left_px, right_px), ends_px) / CROP_HEIGHT_PX
    crop.symbols[is_near] = IGNORED
    corners = np.r_[tops, bottoms]
    if is_upside_down or (corners < -1).any() or (corners > np.add(CROP_SIZE, 1)).any():
        return replace(crop, text=None)
    places = (pose.seen(face, face.places_px)[:, 0] // STEP_PX).clip(0, len(steps_px) - 1)
    crop.symbols[places.astype(int)] = [SYMBOLS.index(each) for each in face.text]
    return replace(crop, text=face.text)


def _bars(rng: Random, size: tuple[int, int]) -> np.ndarray:
    """Railings, vents, tiles and barcodes, which are made of the same strokes as digits."""
    ground, ink = ([rng.randint(0, 255) + rng.randint(-20, 20) for _ in "rgb"] for _ in range(2))
    picture = np.full((2 * size[1], 2 * size[0], 3), np.clip(ground, 0, 255), np.uint8)
    top, bottom = rng.randint(-10, 20), 2 * size[1] - rng.randint(-10, 20)
    x, pitch, lean = rng.randint(0, 90), rng.randint(4, 50), rng.randint(-6, 6)
    jitter, thickness = rng.choice([0, pitch]), rng.randint(1, 6)
    for _ in range(rng.randint(1, 40)):
        cv2.line(picture, (x + lean, top), (x, bottom), ink, thickness)
        x += pitch + rng.randint(0, jitter)
    for y in rng.sample([top, bottom, (top + bottom) // 2], rng.randint(0, 3)):
        cv2.line(picture, (0, y), (x, y), ink, thickness)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def crops(photos: list[np.ndarray], rng: Random) -> Iterator[Crop]:
    for face in _faces(rng):
        yield _crop(face, photos, rng)
        yield _crop(face, photos, rng)
        if rng.random() < 0.22:
            is_bars = rng.random() < 0.15
            yield _no_display(_bars(rng, CROP_SIZE) if is_bars else patch(photos, rng, *CROP_SIZE))


def _scene(face: Face, photos: list[np.ndarray], rng: Random) -> Scene:
    x_px, y_px = (side * rng.uniform(0.3, 0.7) for side in SCENE_SIZE)
    log_height = rng.uniform(-0.75, 0.7)
    angle = rng.gauss(0, 0.13) + math.pi * (rng.random() < 0.1)
    digit_px = FINDER_DIGIT_PX * math.exp(log_height)
    pose = Pose(x_px, y_px, digit_px, rng.uniform(0.8, 1.6), angle, rng.gauss(0, 0.06))
    is_centre = np.zeros((SCENE_SIZE[1] // CELL_PX, SCENE_SIZE[0] // CELL_PX), np.float32)
    if face.has_segments:
        start, end = pose.seen(face, [face.left_px, face.right_px])
        cells = (np.indices(is_centre.shape)[::-1].transpose(1, 2, 0) + 0.5) * CELL_PX - start
        along = (cells @ (end - start) / np.sum((end - start) ** 2)).clip(0, 1)
        distance_px = np.linalg.norm(cells - along[..., None] * (end - start), axis=2)
        is_centre[distance_px < 3 + 0.3 * digit_px] = IGNORED
        is_centre[distance_px < max(4.5, 0.2 * digit_px)] = 1
        # Other rows of the same display are not marked.
        is_centre[(distance_px > 0.8 * digit_px) & face.has_other_rows] = IGNORED
    return Scene(photographed(face, pose, SCENE_SIZE, photos, rng), is_centre, log_height)


def scenes(photos: list[np.ndarray], rng: Random) -> Iterator[Scene]:
    for face in _faces(rng):
        yield (scene := _scene(face, photos, rng))
        yield Scene(patch(photos, rng, *SCENE_SIZE), np.zeros_like(scene.is_centre), 0)
