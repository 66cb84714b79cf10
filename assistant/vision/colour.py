"""The main colours at the centre, and the light, measured from the pixels."""

from collections import Counter

import cv2
import numpy as np

from assistant.results import Edge, Light
from assistant.vision.resize import resized

CENTRE_SHARE = 0.4
SECOND_COLOUR_SHARE = 0.22
DARK_LEVEL = 45
SIDE_RATIO = 1.3
NEUTRAL_CHROMA = 9

# Shades of each name as a camera gives them, in sun and in shade.
_SHADES = {
    "red": "ff0000 d01c1f b22222 e03c31 c0392b",
    "dark red": "800000 6e1423 8b1a1a 5a1018",
    "pink": "ffc0cb ff69b4 f4a6b8 e75480 ff1493 d98ca0 ff00ff",
    "orange": "ff8000 ffa500 e8701a f28c38 d2691e",
    "yellow": "ffff00 ffd700 f0e060 e0c020 fff59d",
    "brown": "8b4513 a0522d 6f4e37 5c4033 40281a 96693c 7b6650",
    "beige": "d2b48c e8d8b8 c3b091 f5f5dc e0b89a b49b78",
    "green": "00a000 228b22 4caf50 00ff00 5a8f3c 2e8b57",
    "light green": "90ee90 b5dd8a a8d5ba 9acd32",
    "dark green": "005000 1b4d3e 2a4225",
    "olive green": "808000 6b7030 556b2f 8a8a50",
    "turquoise": "40e0d0 00ffff 20b2aa 008080",
    "light blue": "add8e6 87ceeb a0c0f0 8aa8c8",
    "blue": "0000ff 1e60d0 4169e1 4682b4 1e90ff 0047ab 50709a",
    "navy blue": "000080 14214d 1f2f5a 202a44 1b3a5c",
    "purple": "800080 6a0dad 9370db 4b2060 b57edc c8a2c8 8a2be2",
}


def _lab(rgb: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(rgb.reshape(1, -1, 3).astype(np.float32) / 255, cv2.COLOR_RGB2Lab)[0]


_NAMES = np.array([name for name, shades in _SHADES.items() for _ in shades.split()])
_REFERENCES = _lab(np.frombuffer(bytes.fromhex(" ".join(_SHADES.values())), np.uint8))


def is_too_dark(picture: np.ndarray) -> bool:
    """Of the whole view: a black coat in a lit room has a colour, and a dark room has none."""
    return bool(np.percentile(resized(picture, 64, 64).max(axis=2), 98) < DARK_LEVEL)


def main_colours(picture: np.ndarray) -> list[str]:
    height, width = picture.shape[:2]
    top, left = (int(side * (1 - CENTRE_SHARE) / 2) for side in (height, width))
    # Single pixels: an average would make red and white stripes pink.
    centre = cv2.resize(
        picture[top : height - top, left : width - left],
        (144, 144),
        interpolation=cv2.INTER_NEAREST,
    )
    lab = _lab(cv2.medianBlur(centre, 3)[1::3, 1::3])
    lightness, chroma = lab[:, 0], np.hypot(lab[:, 1], lab[:, 2])
    # Lightness counts for less than hue, since shade changes it.
    distances = (((lab[:, None] - _REFERENCES) * (0.8, 1, 1)) ** 2).sum(axis=2)
    neutral = np.select([lightness < 22, lightness < 76], ["black", "grey"], "white")
    names = np.where(chroma < NEUTRAL_CHROMA, neutral, _NAMES[distances.argmin(axis=1)])
    # Two shades of one colour are that colour, under the commoner name.
    counts = Counter(names.tolist())
    families = Counter(name.split()[-1] for name in names.tolist())
    return [
        next(name for name, _ in counts.most_common() if name.endswith(family))
        for rank, (family, count) in enumerate(families.most_common(2))
        if rank == 0 or count > SECOND_COLOUR_SHARE * len(names)
    ]


def measure_light(picture: np.ndarray) -> Light:
    grey = cv2.cvtColor(resized(picture, 48, 48), cv2.COLOR_RGB2GRAY) + 20.0  # so noise has no side
    ratios: dict[Edge, float] = {
        "left": grey[:, :16].mean() / grey[:, -16:].mean(),
        "right": grey[:, -16:].mean() / grey[:, :16].mean(),
        "top": grey[:16].mean() / grey[-16:].mean(),
        "bottom": grey[-16:].mean() / grey[:16].mean(),
    }
    side = max(ratios, key=lambda edge: ratios[edge])
    return Light(float(grey.mean() - 20), side if ratios[side] > SIDE_RATIO else None)
