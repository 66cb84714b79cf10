"""The face of a seven-segment display, or of one in ordinary type, as layers without colour."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from assistant_training.drawn.fonts import LATIN_SAMPLE, any_font
from assistant_training.drawn.wording import word

LIT, UNLIT, WINDOW, LABEL = range(4)
UNITS = ("kg", "g", "kWh", "KW h", "ml", "A", "lb", "oz", "V", "%", "mmHg", "L", "PM", "mg/dL")
# Clockwise from the top, and then the middle bar. Makers differ on the tails of 6, 7 and 9.
_SHAPES = {
    "0": "abcdef", "1": "bc", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd",
    "6": "afgedc", "7": "abc", "8": "abcdefg", "9": "abcdfg", "-": "g", " ": "", "C": "afed",
    "F": "afge", "E": "afged", "H": "fbgec", "L": "fed", "P": "abfge", "A": "abcefg",
    "U": "bcdef", "r": "eg", "o": "cdeg", "n": "ceg", "d": "bcdeg", "t": "fged", "°": "abfg",
}  # fmt: skip
_OTHER_SHAPES = {"6": ("fgedc", 0.12), "7": ("fabc", 0.3), "9": ("abcfg", 0.22)}
_WORDS = ("Err", "End", "Lo", "L0", "H1", "0FF", "0n", "on", "Hot", "door", "0L", "FULL", "----")


@dataclass(frozen=True)
class Face:
    layers: np.ndarray  # [height, width, 4]; the row is centred on the middle of its height
    digit_px: float
    text: str
    places_px: list[float]  # of the middle of each character
    left_px: float
    right_px: float
    has_segments: bool
    has_other_rows: bool = False


@dataclass(frozen=True)
class _Style:
    """Lengths are in digit heights."""

    width: float
    stroke: float
    bar: float  # the thickness of level segments
    gap: float
    space: float
    slant: float
    ends: str
    shapes: dict[str, str]
    dot_radius: float
    dot_shape: str
    dot_drop: float
    point_space: float

    @classmethod
    def any(cls, rng: Random) -> _Style:
        width = rng.uniform(0.38, 0.7)
        stroke = min(rng.choice([rng.uniform(0.04, 0.11), rng.uniform(0.08, 0.19)]), width * 0.32)
        others = {c: shape for c, (shape, share) in _OTHER_SHAPES.items() if rng.random() < share}
        radius = max(0.036, stroke * rng.uniform(0.42, 0.75))
        space = rng.choice([rng.uniform(0.09, 0.25), rng.uniform(0.15, 0.48)])
        return cls(
            width,
            stroke,
            stroke * rng.choice([1, rng.uniform(0.7, 1.15)]),
            rng.choice([rng.uniform(0.005, 0.03), rng.uniform(0.015, 0.06)]),
            space,
            rng.choice([0, rng.uniform(0.03, 0.13), rng.uniform(0.03, 0.22)]),
            rng.choice(["pointed", "pointed", "mitred", "mitred", "square", "rounded"]),
            _SHAPES | others,
            radius,
            rng.choices(["round", "square", "comma"], [5, 4, 1])[0],
            rng.choice([0, 0, rng.uniform(-0.02, 0.07)]),
            max(2 * radius + 0.02 - space, rng.choice([0, 0, 0, rng.uniform(0, 0.3)])),
        )


def any_reading(rng: Random) -> str:
    def digits(count: int) -> str:
        return "".join(rng.choices("0123456789", [3, 3, *[2] * 8], k=count))

    kind = rng.random()
    if kind < 0.04:
        return rng.choice(_WORDS)
    if kind < 0.07:
        return rng.choice("EEFFHPLAUCdt") + digits(rng.randint(1, 2))
    if kind < 0.2:
        return f"{digits(rng.randint(1, 2))}:{digits(2)}" + (f":{digits(2)}" * (kind < 0.09))
    whole = digits(rng.choice([1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7]))
    whole = "00" + whole[2:] if len(whole) > 4 and rng.random() < 0.4 else whole
    number = whole + (f".{digits(rng.choice([1, 1, 1, 2, 2, 3]))}" if rng.random() < 0.62 else "")
    if len(number) > 5:
        return number
    degrees = rng.choice(["°", "°C", "°C", "°F", "C", "F"]) if rng.random() < 0.22 else ""
    return "-" * (rng.random() < 0.27) + number + degrees


def _segment(name: str, style: _Style) -> np.ndarray:
    """Its corners, in a digit that spans 0 to 1 from top to bottom."""
    is_level = name in "adg"
    half, other = (each / 2 for each in [style.bar, style.stroke][:: 1 if is_level else -1])
    if is_level:
        start, end = other, style.width - other
        across = {"a": half, "g": 0.5, "d": 1 - half}[name]
    else:
        start, end = (other, 0.5) if name in "fb" else (0.5, 1 - other)
        across = half if name in "fe" else style.width - half
    start, end = start + style.gap, end - style.gap
    # For each end, how far its near side, its middle and its far side are cut back.
    cuts = np.array([[other, 0, other]] * 2)
    if style.ends == "square":
        cuts[:] = other * (1 if is_level else 0.1)
    elif style.ends == "rounded":
        cuts[:] = other * np.array([0.9, 0.35, 0.9])
    elif style.ends == "mitred" and name != "g":
        corners = [0, 1] if is_level else [0 if name in "fb" else 1]
        cuts[corners] = other * np.array([-0.8, 0, 1])[:: 1 if name in "afe" else -1]
    sides = across + half * np.array([-1, 0, 1])
    points = np.c_[np.r_[start + cuts[0], end - cuts[1, ::-1]], np.r_[sides, sides[::-1]]]
    return points if is_level else points[:, ::-1]


class _Row:
    """Polygons, laid from left to right."""

    def __init__(self, style: _Style) -> None:
        self.style, self.x = style, 0.0
        self.lit: list[np.ndarray] = []
        self.unlit: list[np.ndarray] = []
        self.places: list[float] = []
        self._segments = {name: _segment(name, style) for name in "abcdefg"}

    def digit(self, character: str, size: float = 1, top: float = 0) -> None:
        for name, corners in self._segments.items():
            layer = self.lit if name in self.style.shapes[character] else self.unlit
            layer.append(corners * size + (self.x, top))
        middle = self.style.width - self.style.stroke if character == "1" else self.style.width / 2
        self.places += [self.x + middle * size] * (character != " ")
        self.x += (self.style.width + self.style.space) * size

    def dot(self, x: float, y: float, shape: str = "round") -> np.ndarray:
        count = 4 if shape == "square" else 10
        turns = (np.arange(count) + 0.5) * 2 * np.pi / count
        corners = np.c_[np.cos(turns), np.sin(turns)] * (1.25 if shape == "square" else 1)
        if shape == "comma":
            corners[2] = (-1, 3)
        return corners * self.style.dot_radius + (x, y)

    def point(self, *, is_lit: bool) -> None:
        style = self.style
        x = self.x + (style.point_space * is_lit - style.space) / 2
        dot = self.dot(x, 1 - style.dot_radius + style.dot_drop, style.dot_shape)
        (self.lit if is_lit else self.unlit).append(dot)
        if is_lit:
            self.places.append(x)
            self.x += style.point_space

    def colon(self, rng: Random) -> None:
        more = max(self.style.point_space + 0.07, rng.uniform(0, 0.45))
        x, reach = self.x + (more - self.style.space) / 2, rng.uniform(0.15, 0.26)
        shape = self.style.dot_shape.replace("comma", "round")
        self.lit += [self.dot(x, 0.5 + side * reach, shape) for side in (-1, 1)]
        self.places.append(x)
        self.x += more

    def ring(self, radius: float) -> None:
        turns = np.linspace(0, 2 * np.pi, 13)
        circle = np.c_[np.cos(turns), np.sin(turns)] * radius
        self.lit.append(np.r_[circle, 0.55 * circle[::-1]] + (self.x + radius / 2, radius))
        self.places.append(self.x + radius / 2)
        self.x += 2 * radius + 0.04

    def slanted(self, polygons: list[np.ndarray]) -> list[np.ndarray]:
        shear = np.array([[1, 0], [-self.style.slant, 1]])
        return [(corners - (0, 0.5)) @ shear for corners in polygons]


def _laid(text: str, style: _Style, rng: Random) -> tuple[_Row, float, float]:
    """And where what is lit begins and ends."""
    row, size, top = _Row(style), 1.0, 0.0
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        row.digit(" ")
    start, has_unlit_points = row.x, rng.random() < 0.5
    for index, character in enumerate(text):
        rest = text[index + 1 :]
        if character == ".":
            is_small = len(rest.rstrip("°CF")) <= 2 and rng.random() < (0.4 if index > 3 else 0.2)
            # A lone small digit at the end is the tenths, and its point may be too small to see.
            row.point(is_lit=True)
            if is_small and len(rest) == 1 and index > 3 and rng.random() < 0.5:
                row.lit.pop()
            if is_small:
                size = rng.uniform(0.42, 0.75)
                top = 1 - size if rng.random() < 0.9 else 0
        elif character == ":":
            row.colon(rng)
        elif character == "°" and rng.random() < 0.75:
            row.ring(rng.uniform(0.08, 0.15))
            size, top = rng.choice([size, rng.uniform(0.4, 0.7)]), 0
        elif character == "-" and rest[:1].isdigit() and rng.random() < 0.4:
            length = rng.uniform(0.55, 0.9)
            row.lit.append(_segment("g", style) * (length, 1) + (row.x, 0))
            row.places.append(row.x + length * style.width / 2)
            row.x += length * style.width + rng.uniform(0.03, 0.2)
        else:
            row.digit(character, size, top)
            if character == "-" and rest[:1].isdigit():  # a scale keeps its sign at the far left
                for _ in range(rng.choice([0, 0, 1, 1, 2, 3])):
                    row.digit(" ")
            elif has_unlit_points and rest[:1] not in (".", ":"):
                row.point(is_lit=False)
    start += (style.width - style.stroke) * (text[0] == "1")
    return row, start, row.x - style.space * size


def segment_face(rng: Random, text: str, digit_px: float) -> Face:
    style = _Style.any(rng)
    in_type = text[text.index("°") :] if "°" in text and rng.random() < 0.55 else ""
    row, start, end = _laid(text.removesuffix(in_type), style, rng)
    margin = 3.0
    planes = np.zeros((4, round(4 * digit_px), round((end + 2 * margin) * digit_px)), np.uint8)

    def fill(layer: int, polygons: list[np.ndarray], scale: float = 1, y: float = 0) -> None:
        for corners in polygons:
            points = (corners * scale + (margin, 2 + y)) * digit_px * 16
            cv2.fillPoly(planes[layer], [points.astype(np.int32)], [255], cv2.LINE_8, 4)

    fill(LIT, row.slanted(row.lit))
    fill(UNLIT, row.slanted(row.unlit))
    has_rows = rng.random() < 0.15
    for side in rng.choice([(-1,), (1,), (-1, 1)]) if has_rows else ():
        other, scale = _laid(any_reading(rng), style, rng)[0], rng.uniform(0.5, 1)
        fill(LIT, other.slanted(other.lit), scale, side * (scale / 2 + rng.uniform(0.68, 0.95)))
    left_px, right_px = (margin + start) * digit_px, (margin + end) * digit_px
    first_px = rng.choice([margin * digit_px] * 3 + [left_px])
    places_px = [(margin + place) * digit_px for place in row.places]
    if in_type:
        size, start_px = rng.uniform(0.25, 0.7), right_px + rng.uniform(0.06, 0.45) * digit_px
        foot = rng.choice([size - 0.5, 0.5])
        right_px = _write(planes[LIT], rng, in_type, start_px, foot, size)
        shares = (0.5,) if in_type == "°" else (0.15, 0.8)
        places_px += [start_px + share * (right_px - start_px) for share in shares]
    _furnish(planes, rng, first_px, right_px, has_rows=has_rows)
    layers = cv2.merge(list(planes))
    return Face(layers, digit_px, text, places_px, left_px, right_px, True, has_rows)


def type_face(rng: Random, digit_px: float) -> Face:
    """Ordinary print, which is for another reader even when it glows."""
    words = " ".join(word(rng) for _ in range(rng.randint(1, 2)))
    number = any_reading(rng)
    text = rng.choice([number, number, number, words, words.upper(), "".join(rng.choices(
        "EFHILTUCOSB1Il-=|", k=rng.randint(1, 6)))])  # fmt: skip
    font = any_font(rng).sized(digit_px * 1.38)
    length_px = font.getlength(text)
    planes = np.zeros((4, round(4 * digit_px), round(length_px + 6 * digit_px)), np.uint8)
    image = Image.fromarray(planes[LIT])
    ImageDraw.Draw(image).text((3 * digit_px, 2.5 * digit_px), text, 255, font, "ls")
    planes[LIT] = np.asarray(image)
    if rng.random() < 0.15:  # the dead pins of a receipt printer
        planes[LIT][:, np.arange(planes.shape[2]) % rng.randint(5, 17) == 0] = 0
    left_px, right_px = 3 * digit_px, 3 * digit_px + length_px
    _furnish(planes, rng, left_px, right_px, has_rows=rng.random() < 0.4)
    return Face(cv2.merge(list(planes)), digit_px, text, [], left_px, right_px, False)


def _write(
    plane: np.ndarray, rng: Random, text: str, x_px: float, foot: float, size: float
) -> float:
    """Returns where it ends. `foot` and `size` are in digit heights, from the row's middle."""
    digit_px = len(plane) / 4
    font, image = (
        any_font(rng, LATIN_SAMPLE + "°").sized(size * digit_px * 1.38),
        Image.fromarray(plane),
    )
    ImageDraw.Draw(image).text((x_px, (2 + foot) * digit_px), text, 255, font, "ls")
    plane[:] = np.asarray(image)
    return x_px + font.getlength(text)


def _furnish(
    planes: np.ndarray, rng: Random, left_px: float, right_px: float, *, has_rows: bool
) -> None:
    """With a window, units and labels."""
    digit_px = planes.shape[1] / 4

    def margin(most: float) -> float:
        return rng.choice([rng.uniform(0.07, 0.3), rng.uniform(0.1, most)])

    if rng.random() < 0.42:
        size = rng.uniform(0.2, 0.55)
        foot = rng.choice([0.5, 0.5, size - 0.5, rng.uniform(0, 0.7)])
        x_px = right_px + rng.uniform(0.08, 0.45) * digit_px
        right_px = _write(planes[LIT], rng, rng.choice(UNITS), x_px, foot, size)
    above, below = (1.9, 1.9) if has_rows else (0.5 + margin(0.9), 0.5 + margin(0.9))
    if rng.random() < 0.25:
        size = rng.uniform(0.15, 0.35)
        foot = rng.choice([-0.55, 0.55 + size]) * rng.uniform(1, 1.2)
        _write(
            planes[LIT],
            rng,
            rng.choice([*UNITS, word(rng)]),
            rng.uniform(left_px, right_px),
            foot,
            size,
        )
    left = int(left_px - (margin(2.5) + 0.08) * digit_px)
    right = int(right_px + (margin(1.5) + 0.08) * digit_px)
    top, bottom = int((2 - above) * digit_px), int((2 + below) * digit_px)
    planes[WINDOW, top:bottom, max(0, left) : right] = 255
    if rng.random() < 0.5:  # the shadow of the frame, which can pass for a 1
        thickness = max(1, int(rng.uniform(0.02, 0.13) * digit_px))
        inset = [int(rng.choice([0, 0, rng.uniform(0, 0.1)]) * digit_px) for _ in range(2)]
        corners = (left + inset[0], top), (right - inset[1], bottom)
        cv2.rectangle(planes[LIT], *corners, [rng.randint(60, 255)], thickness)
    planes[LIT] &= planes[WINDOW]
    if rng.random() < 0.4 and not has_rows:
        size = rng.uniform(0.25, 0.6)
        foot = rng.choice([-above - 0.15, below + 0.15 + size])
        _write(
            planes[LABEL], rng, word(rng).upper(), rng.uniform(left, (left + right) / 2), foot, size
        )
