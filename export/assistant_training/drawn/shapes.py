"""Small scenes with a box, a sign or a crossing-out at their centre, or with plain print there."""

from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw

from assistant.lexicon import listed
from assistant.vision.text.structure.shapes import STRIKE_SIDE_LINES, Shape, blot_side, patch
from assistant_training.drawn.fonts import Font, any_font

SIDE_PX = 176
_WORDS = sorted(listed("common"))[::7]
_LOOKALIKES = "oOD0eQ8@©®BCGa6920OoD0%&#*:=/1lI74t"  # when they stand alone
_SIGNS: dict[Shape, str] = {
    "plus": "+",
    "dash": "-\u2013\u2212\u2014-",
    "cross": "Xx\u00d7",
    "dot": "•",
}
Points = list[tuple[float, float]]


def example(shape: Shape, rng: Random) -> np.ndarray:
    """Its patch, as the reader would cut it from a photo."""
    size, font = (
        rng.randint(22, 34),
        any_font(rng, "Hamburg0123456789$£%©®•\u2013\u2212\u2014\u00d7"),
    )
    line_px = size * rng.uniform(1.1, 1.55)
    page, centred = (Image.new("L", (SIDE_PX, SIDE_PX), 0) for _ in range(2))
    scene = _Scene(ImageDraw.Draw(page), ImageDraw.Draw(centred), font, size, rng)
    is_along_line = shape == "struck" or (shape == "other" and rng.random() < 0.55)
    if is_along_line and rng.random() < 0.4:
        scene.short_word(is_struck=shape == "struck")
    elif is_along_line:
        scene.line_of_print(is_struck=shape == "struck")
    elif shape == "other":
        scene.letter()
    elif shape in _SIGNS or shape == "tick":
        scene.sign(shape)
    else:
        scene.box(is_round="ring" in shape, is_marked="marked" in shape)
    middle = SIDE_PX / 2
    left, top, right, bottom = centred.getbbox() or (middle, middle) * 2
    side = STRIKE_SIDE_LINES * line_px
    if not is_along_line:
        side = blot_side(max(right - left, bottom - top) + rng.uniform(0, 2), line_px)
    x, y = ((a + b) / 2 + rng.gauss(0, 0.02 * side) for a, b in ((left, right), (top, bottom)))
    ink = np.maximum(np.asarray(page), np.asarray(centred)) / 255
    scale = rng.uniform(20, 28) / line_px
    return patch(_photographed(ink, (x, y), scale, rng), x * scale, y * scale, side * scale)


def _photographed(
    ink: np.ndarray, centre: tuple[float, float], scale: float, rng: Random
) -> np.ndarray:
    lean = np.eye(2) + np.array([[rng.gauss(0, 0.06), rng.gauss(0, 0.1)], [rng.gauss(0, 0.04), 0]])
    move = np.column_stack([lean, centre - lean @ centre])
    ink = cv2.warpAffine(ink.astype(np.float32), move, (SIDE_PX, SIDE_PX))
    ink = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.3, 1.0 + 0.9 * rng.random()))
    contrast = rng.uniform(0.3, 0.95)
    grey = 1 - contrast * ink if rng.random() < 0.85 else 0.95 - contrast * (1 - ink)
    ys, xs = np.mgrid[:SIDE_PX, :SIDE_PX] - SIDE_PX / 2
    edge = (xs * rng.gauss(0, 1) + ys * rng.gauss(0, 1) + rng.gauss(0, 40)) / rng.uniform(15, 80)
    grey = grey * (rng.uniform(130, 200) + rng.uniform(0, 50) * np.tanh(edge))
    grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    noise = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(0, 4), grey.shape)
    return (grey + noise).clip(0, 255).astype(np.uint8)


class _Scene:
    """Ink is white. What the patch is centred on is drawn apart from what is around it."""

    def __init__(
        self,
        around: ImageDraw.ImageDraw,
        draw: ImageDraw.ImageDraw,
        font: Font,
        size: int,
        rng: Random,
    ) -> None:
        self._around, self._draw, self._size, self._rng = around, draw, size, rng
        self._font, self._middle = font.sized(size), SIDE_PX / 2

    def line_of_print(self, *, is_struck: bool) -> None:
        rng, middle, size = self._rng, self._middle, self._size
        text = rng.choice((" ", " ", "", "-", "\u2014", " - ")).join(self._word() for _ in range(4))
        if not is_struck and rng.random() < 0.12:
            text = rng.choice(("-", "\u2014", "=", "*", "_", "HE", "ee", "+", "4", "tf", "#")) * 30
        y = middle + rng.gauss(0, 0.06 * size)
        weight = rng.choice((0, 0, 0.4, 0.9))  # ink that has spread, so that letters touch
        self._around.text((middle, y), text, 255, self._font, "mm", stroke_width=weight)
        for step in (-1, 1) if rng.random() < 0.5 else ():
            place = middle, y + step * size * rng.uniform(1.05, 1.6)
            self._around.text(place, self._word() * 3, 255, self._font, "mm")
        if is_struck or rng.random() < 0.25:
            y += size * (
                rng.uniform(-0.08, 0.16)
                if is_struck
                else rng.choice((-1, 1, 1)) * rng.uniform(0.42, 0.6)
            )
            rise = rng.choice((0, rng.gauss(0, 0.1 if is_struck else 0.02))) * middle
            width = rng.randint(1 + (weight > 0.5 or rng.random() < 0.6), 3)
            self._around.line((0, y + rise, SIDE_PX, y - rise), rng.randint(170, 255), width)

    def short_word(self, *, is_struck: bool) -> None:
        rng, middle, size = self._rng, self._middle, self._size
        short = (
            str(rng.randint(0, 9)),
            str(rng.randint(10, 99)),
            rng.choice("£$€") + str(rng.randint(1, 9)),
        )
        word = rng.choice((*short, self._word()[: rng.randint(1, 3)], rng.choice("AHBEe48+=#")))
        half, y = self._font.getlength(word) / 2, middle + rng.gauss(0, 0.06 * size)
        self._around.text((middle, y), word, 255, self._font, "mm")
        for text, x, anchor in (
            (f"{self._word()} ", middle - half, "rm"),
            (f" {self._word()}", middle + half, "lm"),
        ):
            self._around.text((x, y), text * (rng.random() < 0.8), 255, self._font, anchor)
        if is_struck:
            half, y = half + rng.choice((0, rng.uniform(0, 3))), y + size * rng.uniform(-0.05, 0.14)
            self._around.line((middle - half, y, middle + half, y), 255, rng.randint(2, 3))

    def letter(self) -> None:
        """In a word, or alone."""
        rng, word = self._rng, self._word()
        at = rng.choice([i for i, c in enumerate(word) if c in "oODe08"] or range(len(word)))
        if rng.random() < 0.35:
            word, at = rng.choice(_LOOKALIKES), 0
        x = self._middle - self._font.getlength(word[:at]) - self._font.getlength(word[at]) / 2
        before, after = (f"{self._word()} " * (rng.random() < 0.5) for _ in range(2))
        if rng.random() < 0.08:  # a bullet
            half, word = self._size * rng.uniform(0.15, 0.4), " "
            self._draw.rectangle((self._middle - half,) * 2 + (self._middle + half,) * 2, 255)
            self._neighbours(2 * half)
            return
        self._around.text((x, self._middle), before, 255, self._font, "rm")
        self._around.text((x, self._middle), f"{word} {after}", 255, self._font, "lm")
        # Letters that blur together make one blot.
        count = rng.choices((1, 2), (6, 1))[0]
        place = x + self._font.getlength(word[:at]), self._middle
        self._draw.text(place, word[at : at + count], 255, self._font, "lm")

    def sign(self, shape: Shape) -> None:
        rng, middle = self._rng, self._middle
        side = self._size * rng.uniform(0.5, 1.1)
        if shape == "tick" or (shape == "cross" and rng.random() < 0.3):
            self._pen_mark(middle - side / 2, side, "v" if shape == "tick" else "x", 255)
        else:
            sign = rng.choice(_SIGNS[shape])
            self._draw.text((middle, middle), sign, 255, self._font, "mm")
            if shape == "plus" and rng.random() < 0.3:
                self._around.text(
                    (middle, middle), rng.choice(("+++", "+++++")), 255, self._font, "mm"
                )
        self._rules(self._size)

    def box(self, *, is_round: bool, is_marked: bool) -> None:
        rng, side = self._rng, self._size * self._rng.uniform(0.6, 1.5)
        start = self._middle - side / 2
        corners, shade = (start, start, start + side, start + side), rng.randint(100, 255)
        radius = side / 2 if is_round else rng.choice((0, 0, rng.uniform(0, 0.22))) * side
        style = rng.choice("ooooOvx" if is_round else "vvvvxxx/ffs") if is_marked else ""
        fill = (
            rng.randint(130, 255) if style in ("f", "O") else rng.choice((0, 0, rng.randint(0, 35)))
        )
        width = max(1, round(side * rng.uniform(0.03, 0.1)))
        self._draw.rounded_rectangle(corners, radius, fill, max(shade, fill), width)
        if style in ("o", "O", "s"):
            inset = side * rng.uniform(0.18, 0.33)
            inner = (start + inset,) * 2 + (start + side - inset,) * 2
            self._draw.rounded_rectangle(
                inner, radius, 0 if style == "O" else rng.randint(150, 255)
            )
        elif style:
            self._pen_mark(start, side, style, 0 if style == "f" else rng.randint(120, 255))
        self._neighbours(side)
        self._rules(side)

    def _pen_mark(self, start: float, side: float, style: str, shade: int) -> None:
        rng = self._rng
        spill, near = rng.choice((0, rng.uniform(0, 0.6))), rng.uniform(-0.15, 0.25)
        strokes: dict[str, list[Points]] = {
            "v": [[(0.15, 0.5), (0.4, 0.82), (0.85 + spill, 0.15 - spill)]],
            "f": [[(0.22, 0.5), (0.42, 0.72), (0.78, 0.28)]],
            "/": [[(near, 1 - near), (1 - near, near)]],
            "x": [[(near, near), (1 - near, 1 - near)], [(near, 1 - near), (1 - near, near)]],
        }
        width = max(1, round(side * rng.uniform(0.06, 0.16)))
        for stroke in strokes[style]:
            points = [
                (start + side * rng.gauss(a, 0.045), start + side * rng.gauss(b, 0.045))
                for a, b in stroke
            ]
            self._draw.line(points, shade, width, "curve")

    def _neighbours(self, side: float) -> None:
        rng, middle = self._rng, self._middle
        for step, anchor in ((-1, "rm"), (1, "lm")):
            if rng.random() < 0.6:
                x = middle + step * (side / 2 + self._size * rng.uniform(0.2, 1.0))
                self._around.text((x, middle), self._word(), 255, self._font, anchor)
            if rng.random() < 0.4:
                top = middle - side / 2 + step * side * rng.uniform(1.2, 2)
                self._around.rectangle(
                    (middle - side / 2, top, middle + side / 2, top + side), None, 200
                )

    def _rules(self, side: float) -> None:
        for _ in range(self._rng.choice((0, 0, 1, 2))):
            at = self._middle + self._rng.choice((-1, 1)) * side * self._rng.uniform(0.65, 1.1)
            self._around.line(self._rng.choice(((0, at, SIDE_PX, at), (at, 0, at, SIDE_PX))), 200)

    def _word(self) -> str:
        rng, word = self._rng, self._rng.choice(_WORDS)
        sign, point = rng.choice(("", "$", "£")), rng.choice(".:,")
        number = f"{sign}{rng.randint(0, 2000)}{point}{rng.randint(0, 99):02}"
        return rng.choice((word, word.capitalize(), word.upper(), number))
