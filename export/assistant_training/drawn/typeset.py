"""Set a line of print whose parts differ in size and height, as prices and fractions do."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from assistant_training.drawn.fonts import Font


@dataclass(frozen=True)
class Run:
    text: str
    means: str | None = None  # the characters that it stands for, where they are not `text`
    scale: float = 1.0
    rise: float = 0.0  # of its baseline, in heights of a capital
    lead: float = 0.0  # space before it, in the same unit
    is_underlined: bool = False
    hangs_under: bool = False  # centred below the last run, as a stacked fraction's denominator


@dataclass(frozen=True)
class Placed:
    character: str
    left_px: float
    right_px: float


def typeset(runs: list[Run], font: Font, size_px: int) -> tuple[np.ndarray, list[Placed]]:
    """The ink, from 0 to 255, and each character's place. The baseline is at twice `size_px`."""
    capital_px = -font.sized(size_px).getbbox("H", anchor="ls")[1] if font.can_write("H") else 0
    capital_px = capital_px or 0.7 * size_px
    width_px = sum(font.sized(size_px * run.scale).getlength(run.text) for run in runs)
    ink = Image.new("L", (round(width_px) + (3 + len(runs)) * size_px, 3 * size_px))
    draw, placed = ImageDraw.Draw(ink), []
    x = start = float(size_px)
    for run in runs:
        face = font.sized(size_px * run.scale)
        length, y = face.getlength(run.text), 2 * size_px - run.rise * capital_px
        start = (start + x - length) / 2 if run.hangs_under else x + run.lead * capital_px
        draw.text((start, y), run.text, 255, face, "ls")
        if run.is_underlined:
            rule_y = y + 0.09 * capital_px
            draw.line((start - 1, rule_y, start + length + 1, rule_y), 255, max(1, size_px // 18))
        means = run.text if run.means is None else run.means
        if len(means) == len(run.text):
            ends = np.cumsum([0.0, *map(face.getlength, run.text)])
            ends *= length / max(ends[-1], 1)  # kerning
            placed += [Placed(c, *(start + ends[i : i + 2])) for i, c in enumerate(means)]
        else:
            placed += [Placed(c, start, start + length) for c in means]
        x = max(x, start + length)
    return np.asarray(ink), placed
