"""The everyday name of one colour, by its hue, lightness and chroma in OKLab.

OKLab keeps a hue steady as it pales, where CIELAB turns a strong blue purple. And shade scales all
three of its axes alike, so it changes neither the hue nor the chroma's ratio to the lightness.
"""

import math

import numpy as np

NEUTRAL_CHROMA = 0.028  # a camera's white balance is often out by this much
FAINT_CHROMA = 0.045
_LEVELS = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
# Björn Ottosson's matrices, which he put in the public domain.
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ],
    np.float32,
)
_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ],
    np.float32,
)

# Each name holds up to that lightness. An exposure cannot tell white in shade from light grey.
_Ladder = tuple[tuple[float, str], ...]
_NEUTRALS: _Ladder = (
    (0.32, "black"),
    (0.48, "dark grey"),
    (0.72, "grey"),
    (0.79, "light grey"),
    (0.88, "light grey or white"),
    (1, "white"),
)
_PURPLES: _Ladder = ((0.38, "dark purple"), (0.70, "purple"), (1, "light purple"))
_BLUES: _Ladder = ((0.39, "navy blue"), (0.74, "blue"), (1, "light blue"))
_GREENS: _Ladder = ((0.45, "dark green"), (0.80, "green"), (1, "light green"))
_TEALS: _Ladder = ((0.40, "dark teal"), (0.66, "teal"), (1, "turquoise"))
_EARTHS: _Ladder = ((0.36, "dark brown"), (0.60, "brown"), (0.70, "light brown"))
_SANDS: _Ladder = (*_EARTHS, (0.91, "beige"), (1, "cream"))
_STRAWS: _Ladder = ((0.68, "olive green"), (0.91, "beige"), (1, "cream"))
# Up to this hue in degrees: the saturation that counts as vivid, then dull names and vivid names.
_HUES: tuple[tuple[int, float, _Ladder, _Ladder], ...] = (
    (8, 0.30, ((0.45, "burgundy"), (1, "pink")), ((0.48, "burgundy"), (1, "pink"))),
    (
        24,
        0.22,
        ((0.33, "dark brown"), (0.52, "reddish brown"), (1, "pink")),
        ((0.45, "dark red"), (0.67, "red"), (1, "pink")),
    ),
    (
        37,
        0.26,
        ((0.36, "dark brown"), (0.60, "reddish brown"), (0.83, "salmon pink"), (1, "pink")),
        ((0.45, "dark red"), (0.68, "red"), (1, "orange red")),
    ),
    (
        47,
        0.20,
        ((0.36, "dark brown"), (0.62, "brown"), (0.80, "salmon pink"), (1, "peach")),
        ((0.36, "dark brown"), (0.58, "reddish brown"), (1, "orange")),
    ),
    (62, 0.18, (*_EARTHS, (1, "peach")), (*_EARTHS[:2], (1, "orange"))),
    (78, 0.17, _SANDS, (*_EARTHS[:2], (1, "orange"))),
    (98, 0.11, _SANDS, (*_EARTHS[:2], (0.78, "mustard yellow"), (1, "yellow"))),
    (105, 0.10, _STRAWS, ((0.66, "olive green"), (0.76, "greenish yellow"), (1, "yellow"))),
    (
        114,
        0.09,
        _STRAWS,
        ((0.68, "olive green"), (0.82, "yellowish green"), (1, "yellow")),
    ),
    (
        128,
        0.12,
        ((0.70, "olive green"), (1, "light green")),
        ((0.66, "olive green"), (1, "lime green")),
    ),
    (170, 0.22, _GREENS, ((0.45, "dark green"), (1, "green"))),
    (185, 0.07, _GREENS, _TEALS),
    (218, 0.10, ((0.66, "teal"), (1, "light blue")), _TEALS),
    (281, 0.50, _BLUES, ((0.33, "navy blue"), (1, "blue"))),
    (289, 0, _PURPLES, ((0.33, "navy blue"), (0.74, "violet blue"), (1, "light purple"))),
    (322, 0, _PURPLES, _PURPLES),
    (338, 0, _PURPLES, (*_PURPLES[:1], (0.66, "purple"), (1, "pink"))),
    (352, 0, _PURPLES, (*_PURPLES[:1], (0.55, "purple"), (1, "pink"))),
)


def oklab(rgb: np.ndarray) -> np.ndarray:
    """From 8-bit sRGB, along the last axis."""
    return np.cbrt(_LINEAR[rgb] @ _TO_CONES.T) @ _TO_OKLAB.T


def name_of(lightness: float, a: float, b: float) -> str:
    chroma, hue = math.hypot(a, b), math.degrees(math.atan2(b, a)) % 360
    # Near black, a level or two of noise is a large chroma.
    if chroma < NEUTRAL_CHROMA + max(0, 0.22 - lightness) / 2:
        ladder = _NEUTRALS
    else:
        _, vivid_from, dull, vivid = next((row for row in _HUES if hue < row[0]), _HUES[0])
        ladder = vivid if chroma / lightness >= vivid_from else dull
    name = next((name for up_to, name in ladder if lightness < up_to), ladder[-1][1])
    is_faint = chroma < FAINT_CHROMA and name in ("blue", "green", "teal", "purple", "pink")
    return f"greyish {name}" if is_faint and lightness < 0.8 else name
