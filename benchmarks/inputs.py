"""The same scenes at the sizes that users bring, and dense pages."""

import random
import textwrap
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from assistant.sources.pictures import Document

SIZES_PX = {
    "thumbnail": (160, 120),
    "640 px": (640, 480),
    "webcam": (1280, 720),
    "12 MP": (4032, 3024),
    "48 MP": (8064, 6048),
}
PAGE = "page"
GRAIN_LEVELS = 2  # enlarged photos need a sensor's grain to cost what real ones do to decode


def write_inputs(scenes: list[Path], kinds: list[str], folder: Path) -> dict[str, list[Path]]:
    inputs = {kind: [folder / f"{kind} {n}.jpg" for n in range(len(scenes))] for kind in kinds}
    for kind, paths in inputs.items():
        for seed, (scene, path) in enumerate(zip(scenes, paths, strict=True)):
            image = _page(seed) if kind == PAGE else _photo(scene, SIZES_PX[kind], seed)
            image.save(path, quality=90)
    return inputs


def _photo(scene: Path, size_px: tuple[int, int], seed: int) -> Image.Image:
    pixels = np.asarray(ImageOps.fit(Image.fromarray(Document(scene).page()), size_px), np.int16)
    grain = np.random.default_rng(seed).integers(
        -GRAIN_LEVELS, GRAIN_LEVELS + 1, pixels.shape, np.int16
    )
    return Image.fromarray((pixels + grain).clip(0, 255).astype(np.uint8))


def _page(seed: int) -> Image.Image:
    """About 500 words on A4, at 200 dots an inch."""
    rng = random.Random(seed)
    listed = (files("assistant.language.english") / "words" / "common.txt").read_text().split()
    words = [word for word in listed if len(word) < 7]
    prose = " ".join(f"{' '.join(rng.sample(words, 12)).capitalize()}." for _ in range(42))
    page, font = Image.new("RGB", (1654, 2339), "white"), ImageFont.load_default(32)
    ImageDraw.Draw(page).multiline_text((140, 160), textwrap.fill(prose, 88), 0, font, spacing=22)
    return page
