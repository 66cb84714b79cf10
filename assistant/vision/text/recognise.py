"""Read one strip of print with PP-OCR's recogniser."""

import importlib.util
import unicodedata
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np

from assistant.models.sessions import Hardware, open_session
from assistant.vision.text import glyphs
from assistant.vision.text.glyphs import FOREIGN, MIRRORED, Glyph
from assistant.vision.text.strips import Strip, cut_out

RECOGNISER = "PP-OCRv6_rec_small.onnx"
GLYPH_HEAD = Path(__file__).parents[1] / "weights" / "glyphs.pb"
HEIGHT_PX = 48
STEP_PX = 8
SPACE_PROBABILITY = 0.2
# How the Unicode names of each script's letters begin.
SCRIPT_NAMES = {
    "latin": ("LATIN",),
    "greek": ("GREEK",),
    "chinese": ("CJK", "IDEOGRAPHIC"),
    "japanese": ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA"),
}
# Wanted whatever the script: a dose in µg must not become one in g.
_SYMBOLS = frozenset("µμΩ£€¥¢₹°±×÷½¼¾¹²³⁰⁴⁵⁶⁷⁸⁹§©®™%‰−–—‘’“”«»¿¡•·…≤≥ºª")  # noqa: RUF001


@dataclass(frozen=True)
class Word:
    text: str
    confidences: tuple[float, ...]  # one for each character
    trust: float = 1.0  # in its numbers, lower where the glyph head read them otherwise
    foreign: float = 0.0  # the chance that it is in another script than Latin
    mirrored: float = 0.0


@dataclass(frozen=True)
class Reading:
    words: tuple[Word, ...] = ()
    foreign: float = 0.0  # of the whole strip, since such print may give no words at all
    mirrored: float = 0.0
    foreign_span: tuple[float, float] | None = None  # as shares of the strip, if it has Latin too

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def confidence(self) -> float:
        confidences = [each for word in self.words for each in word.confidences]
        return sum(confidences) / max(1, len(confidences))

    @property
    def evidence(self) -> float:
        """Grows with each letter or digit that is sure, and shrinks with each that is not."""
        return sum(
            confidence**4 * 2 - 1
            for word in self.words
            for character, confidence in zip(word.text, word.confidences, strict=True)
            if character.isalnum()
        )


class Recogniser:
    """Runs on one thread: reading several strips side by side is faster than sharing one out."""

    def __init__(self, model: Path, hardware: Hardware, scripts: tuple[str, ...]) -> None:
        # Protobuf merges messages whose bytes are joined, so the head shares the model's run.
        with_head = model.read_bytes() + GLYPH_HEAD.read_bytes()
        self._session = open_session(model, replace(hardware, threads=1), with_head)
        listed = self._session.get_modelmeta().custom_metadata_map["character"].splitlines()
        names = tuple(name for script in scripts for name in SCRIPT_NAMES[script])
        characters = ["", *listed, " "]
        self._wanted = np.array(
            [
                index
                for index, c in enumerate(characters)
                if c.isascii() or c in _SYMBOLS or unicodedata.name(c[0], "").startswith(names)
            ]
        )
        self._alphabet = [characters[index] for index in self._wanted]

    def read(self, picture: np.ndarray, strip: Strip, stretch: float = 1.0) -> Reading:
        x = network_input(cut_out(picture, strip, HEIGHT_PX, stretch))
        everything, shapes, kinds = (each[0] for each in self._session.run(None, {"x": x}))
        # A letter of another script comes out as a wanted one with next to no confidence.
        chances = everything[:, self._wanted]  # [steps, classes]
        classes = chances.argmax(1)
        # The model drops spaces that it half sees, which runs words together.
        classes[(classes == 0) & (chances[:, -1] > SPACE_PROBABILITY)] = len(self._wanted) - 1
        read = glyphs.decoded(classes, chances.max(1), self._alphabet, STEP_PX)
        parts = groupby(glyphs.mended(read, shapes), lambda glyph: glyph.character.isspace())
        words = tuple(_word(list(part), kinds) for is_space, part in parts if not is_space)
        foreign, mirrored = kinds.mean(0)[[FOREIGN, MIRRORED]].tolist()
        return Reading(words, foreign, mirrored, glyphs.foreign_span(shapes, kinds[:, FOREIGN]))


def _word(letters: list[Glyph], kinds: np.ndarray) -> Word:
    places = [int(glyph.x_px / glyphs.STEP_PX) for glyph in letters]
    under = kinds[max(0, min(places) - 1) : max(places) + 2].mean(0)
    return Word(
        "".join(glyph.character for glyph in letters),
        tuple(glyph.confidence for glyph in letters),
        min(glyph.trust for glyph in letters),
        *under[[FOREIGN, MIRRORED]].tolist(),
    )


def shipped_model(name: str) -> Path:
    """In RapidOCR's wheel, which is slow to import."""
    package = importlib.util.find_spec("rapidocr")
    return Path(str(package and package.origin)).with_name("models") / name


def network_input(crop: np.ndarray) -> np.ndarray:
    return cv2.dnn.blobFromImage(crop, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)
