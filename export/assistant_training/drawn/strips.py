"""One line of print as the recogniser would be given it: worn, photographed and cut out."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from assistant.marks import LATIN_LOOKALIKES
from assistant.vision.text.glyphs import FOREIGN, LATIN, MIRRORED, TURNED, glyph_of
from assistant.vision.text.recognise import HEIGHT_PX
from assistant_training.drawn import wording
from assistant_training.drawn.fonts import any_font
from assistant_training.drawn.typeset import Placed, Run, typeset

SIZE_PX = 44
_SCRIPTS = ["cyrillic"] * 9 + ["greek"] * 5 + ["hebrew", "arabic"] * 2 + list(wording.ALPHABETS)


@dataclass(frozen=True)
class Example:
    crop: np.ndarray
    glyphs: list[Placed] | None  # None where they are not to be learned
    kinds: list[tuple[int, float, float]]  # of writing, each with its left and right in pixels


def example(rng: Random, photos: list[np.ndarray], scraps: list[np.ndarray]) -> Example:
    """`scraps` is what the detector found in real photos: logos, labels and mere texture."""
    kind = rng.choices([LATIN, FOREIGN, MIRRORED, TURNED, None], [76, 10, 5, 5, 4])[0]
    if kind is None:
        scrap = rng.choice(scraps)[..., rng.sample(range(3), 3)].astype(np.float32)
        crop = cv2.resize(scrap, (max(16, scrap.shape[1] // 8 * 8), HEIGHT_PX))
        return Example(_seen(crop, rng, False), None, [(LATIN, 0, crop.shape[1])])
    if kind == FOREIGN:
        return _foreign(rng, photos)
    font = any_font(rng)
    runs = wording.latin_line(rng, font, numbers=rng.random() < (0.77 if kind == LATIN else 0.25))
    if not all(font.can_write(run.text) for run in runs):
        return example(rng, photos, scraps)
    is_ruined = kind == LATIN and rng.random() < 0.03
    crop, placed = _photographed(*typeset(runs, font, SIZE_PX), rng, photos, is_ruined=is_ruined)
    if kind != LATIN:
        crop = crop[::-1, ::-1] if kind == TURNED else np.flip(crop, rng.choice([0, 1, 1]))
    glyphs = [Placed(glyph_of(each.character), each.left_px, each.right_px) for each in placed]
    is_learned = kind == LATIN and not is_ruined
    return Example(crop.copy(), glyphs if is_learned else None, [(kind, 0, crop.shape[1])])


def _foreign(rng: Random, photos: list[np.ndarray]) -> Example:
    script = rng.choice(_SCRIPTS)
    case = rng.choice([str.lower, str.upper, str.title] if script != "georgian" else [str.lower])
    font = any_font(rng, wording.ALPHABETS[script][:30] + " ")
    parts = [(FOREIGN, case(wording.foreign_word(rng, script))) for _ in range(rng.randint(1, 2))]
    if rng.random() < 0.45:
        other = rng.choice([wording.amount(rng), case(wording.words(rng, rng.randint(1, 3)))])
        parts.insert(rng.randint(0, len(parts)), (LATIN, other))
    if not all(font.can_write(text) for _, text in parts):
        return _foreign(rng, photos)
    runs = [run for _, text in parts for run in (Run(text, "x"), Run(" ", ""))]
    crop, placed = _photographed(*typeset(runs, font, SIZE_PX), rng, photos)
    kinds = [
        (kind, place.left_px, place.right_px)
        for (kind, text), place in zip(parts, placed, strict=True)
        if not (kind == FOREIGN and set(text) <= LATIN_LOOKALIKES.keys())
    ]
    if rng.random() < 0.2:
        crop, width = crop[::-1, ::-1].copy(), crop.shape[1]
        kinds = [(k, width - r, width - x) for k, x, r in kinds if k == FOREIGN]
    return Example(crop, None, kinds)


def _photographed(
    ink: np.ndarray,
    placed: list[Placed],
    rng: Random,
    photos: list[np.ndarray],
    *,
    is_ruined: bool = False,
) -> tuple[np.ndarray, list[Placed]]:
    left, top, width, height = cv2.boundingRect(ink)
    height = max(height, SIZE_PX // 2)
    ink = _worn(ink, top, height, rng)
    above, below = (height * rng.triangular(-0.04, 0.5, 0.12) for _ in "ab")
    before, after = (height * rng.uniform(0.03, 0.5) for _ in "ab")
    scale = HEIGHT_PX / (height + above + below)
    across = scale * rng.choice([1, 1, 1, rng.uniform(0.7, 1.4), rng.uniform(0.55, 0.9)])
    width_px = max(16, round((width + before + after) * across / 8) * 8)
    shear = rng.gauss(0, 0.05)
    slope = float(np.clip(rng.gauss(0, 0.02), -5 / width_px, 5 / width_px))
    middle = np.array([left + (width + after - before) / 2, top + (height + below - above) / 2])
    linear = np.array([[across, shear * scale], [slope * across, scale]])
    shift = np.array([width_px, HEIGHT_PX]) / 2 - linear @ middle
    ink = cv2.warpAffine(ink, np.column_stack([linear, shift]), (width_px, HEIGHT_PX))

    def moved(x: float) -> float:
        return (x - middle[0]) * across + width_px / 2

    placed = [Placed(p.character, moved(p.left_px), moved(p.right_px)) for p in placed]
    return _seen(_coloured(ink, rng, photos), rng, is_ruined), placed


def _worn(ink: np.ndarray, top: int, height: int, rng: Random) -> np.ndarray:
    """Bold, thin, faded or dotted, and with parts of the next lines or of a table's rules."""
    noise = np.random.default_rng(rng.getrandbits(32))
    wear = rng.random()
    if wear < 0.1:
        ink = cv2.dilate(ink, np.ones((2, 2), np.uint8))
    elif wear < 0.17:
        ink = cv2.addWeighted(ink, 0.4, cv2.erode(ink, np.ones((2, 2), np.uint8)), 0.6, 0)
    elif wear < 0.35:  # a till's printer, some of whose pins are weak
        pitch = rng.uniform(1.5, 2.8)
        dots = cv2.resize(ink, None, fx=1 / pitch, fy=1 / pitch, interpolation=cv2.INTER_AREA)
        pins = 1 - 0.7 * (noise.random(dots.shape[1]) < rng.choice([0, 0.12]))
        dots = (dots > rng.uniform(60, 120)) * noise.uniform(rng.uniform(40, 255), 255, dots.shape)
        ink = cv2.resize(
            (dots * pins).astype("B"), ink.shape[::-1], interpolation=cv2.INTER_NEAREST
        )
    elif wear < 0.45:  # a scan in black and white
        rough = cv2.GaussianBlur(ink + noise.normal(0, 55, ink.shape), (0, 0), 0.9)
        ink = (rough > rng.uniform(75, 140)).view(np.uint8) * np.uint8(255)
    ink, line = ink.copy(), ink[top : top + height]
    for direction in (-1, 1):
        start = top + direction * round(height * rng.uniform(1.05, 1.6))
        if rng.random() < 0.25:
            rows = np.arange(start, start + len(line))
            inside = (rows >= 0) & (rows < len(ink))
            ink[rows[inside]] |= np.roll(line, rng.randrange(line.shape[1]), 1)[inside]
    if rng.random() < 0.1:
        y = top + round(height * rng.choice([rng.uniform(1, 1.3), rng.uniform(-0.3, -0.1)]))
        cv2.line(ink, (0, y), (ink.shape[1], y), (255,), rng.randint(1, 3))
    if rng.random() < 0.06:  # a pen's stroke, or a crease
        x, reach = rng.randrange(ink.shape[1]), rng.randint(-150, 150)
        cv2.line(ink, (x - reach, 0), (x + reach, len(ink)), (rng.randint(60, 200),), 2)
    return ink


def _coloured(ink: np.ndarray, rng: Random, photos: list[np.ndarray]) -> np.ndarray:
    tint = rng.choice([4, 15, 60])
    paper, dark = (
        np.array([level + rng.uniform(-tint, tint) for _ in "rgb"], np.float32)
        for level in (rng.triangular(150, 270, 245), rng.triangular(-10, 100, 10))
    )
    if rng.random() < 0.2:
        paper, dark = dark, paper
    crop = paper + (dark - paper) * (ink[..., None] / np.float32(255))
    if rng.random() < 0.3:
        photo = rng.choice(photos)
        top = rng.randrange(len(photo) - 40)
        share = rng.uniform(0.05, 0.25)
        crop += share * (cv2.resize(photo[top : top + 40], ink.shape[::-1]) - crop)
    return crop


def _seen(crop: np.ndarray, rng: Random, is_ruined: bool) -> np.ndarray:
    size = crop.shape[1::-1]
    if (blur_px := rng.uniform(2.5, 5) if is_ruined else rng.triangular(-0.6, 2.1, 0.5)) > 0.3:
        crop = cv2.GaussianBlur(crop, (0, 0), blur_px, sigmaY=blur_px * rng.uniform(0.6, 1.1))
    shrink = min(1, rng.uniform(0.3, 1.3))
    crop = cv2.resize(crop, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    grain = np.random.default_rng(rng.getrandbits(32)).standard_normal((*crop.shape[:2], 1))
    crop = (crop + rng.uniform(0, 7) * grain).clip(0, 255).astype(np.uint8)
    file = cv2.imencode(".jpg", crop, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 98)])[1]
    return cv2.resize(np.asarray(cv2.imdecode(file, 1)), size, interpolation=cv2.INTER_CUBIC)
