"""Colours picked from a picture, with noise calmed and fine stripes kept apart."""

import numpy as np

from assistant.vision.colour_names import oklab

DIRECTIONS = 16
REACH_PX = 4
EDGE_LEVELS = 90  # a step larger than noise or a weave makes

_ANGLES = np.arange(DIRECTIONS) * np.pi / DIRECTIONS
_STEPS = np.arange(-REACH_PX, REACH_PX + 1)[:, None]
# direction, step, (row, column)
_STROKES = np.rint(np.stack([np.sin(_ANGLES), np.cos(_ANGLES)], 1)[:, None] * _STEPS).astype(int)


def unmixed_samples(picture: np.ndarray, share: float, count: int) -> tuple[np.ndarray, float]:
    """RGB from the middle `share` of the picture, and the noise left in it, in OKLab's chroma.

    Each is the median of a short stroke, drawn in whichever direction is most even. That runs along
    a stripe, however fine, so it calms noise and mixes no colours.
    """
    # Scattered, since a grid could land on every other stripe.
    scatter = np.random.default_rng(0).random((count, 1, 1, 2)) - 0.5
    spots = (picture.shape[:2] * (0.5 + share * scatter)).astype(int)
    star = _pixels(picture, spots + _STROKES)  # sample, direction, step, channel
    along = np.abs(np.diff(star, axis=2)).reshape(count, DIRECTIONS, -1).sum(axis=2).argmin(axis=1)
    across = (along + DIRECTIONS // 2) % DIRECTIONS
    # sample, stroke, step, channel: the evenest stroke, in the middle of those beside it
    parallel = _pixels(picture, spots + _STROKES[across, :, None] + _STROKES[along, None])
    noise = np.median(oklab(parallel[:, REACH_PX])[..., 1:].std(axis=1)) / 2
    return _sharpened(np.sort(parallel, axis=2)[:, :, REACH_PX]), float(noise)


def _sharpened(profiles: np.ndarray) -> np.ndarray:
    """Each profile's middle or, at an edge, the side that it is nearer: a lens blends the two."""
    each, middle = np.arange(len(profiles)), profiles[:, REACH_PX]

    def farthest_from(colours: np.ndarray) -> np.ndarray:
        return profiles[each, np.abs(profiles - colours[:, None]).sum(axis=2).argmax(axis=1)]

    far = farthest_from(middle)
    near = farthest_from(far)
    return np.where(np.abs(far - near).max(axis=1, keepdims=True) > EDGE_LEVELS, near, middle)


def _pixels(picture: np.ndarray, spots: np.ndarray) -> np.ndarray:
    rows, columns = (spots[..., axis].clip(0, picture.shape[axis] - 1) for axis in (0, 1))
    return picture[rows, columns].astype(np.int16)
