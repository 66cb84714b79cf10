"""Read one strip of print with PP-OCR's recogniser."""

import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from assistant.models.sessions import Hardware, open_session
from assistant.vision.text.strips import Strip, cut_out

HEIGHT_PX = 48
SPACE_PROBABILITY = 0.2
# How the Unicode names of each script's letters begin.
SCRIPT_NAMES = {
    "latin": ("LATIN",),
    "greek": ("GREEK",),
    "chinese": ("CJK", "IDEOGRAPHIC"),
    "japanese": ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA"),
}
# Wanted whatever the script: a dose in µg must not become one in g.
_SYMBOLS = frozenset("µμΩ£€¥¢₹°±×÷½¼¾²³§©®™%‰–—‘’“”«»¿¡•·…≤≥ºª")  # noqa: RUF001


@dataclass(frozen=True)
class Word:
    text: str
    confidences: tuple[float, ...]  # one for each character


@dataclass(frozen=True)
class Reading:
    words: tuple[Word, ...] = ()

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
        self._session = open_session(model, replace(hardware, threads=1))
        listed = self._session.get_modelmeta().custom_metadata_map["character"].splitlines()
        names = tuple(name for script in scripts for name in SCRIPT_NAMES[script])
        self._characters = ["", *listed, " "]  # class 0 is the blank between characters
        self._wanted = np.array(
            [
                index
                for index, c in enumerate(self._characters)
                if c.isascii() or c in _SYMBOLS or unicodedata.name(c[0], "").startswith(names)
            ]
        )

    def read(self, picture: np.ndarray, strip: Strip, stretch: float = 1.0) -> Reading:
        crop = cut_out(picture, strip, HEIGHT_PX, stretch)
        x = cv2.dnn.blobFromImage(crop, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)
        everything = self._session.run(None, {"x": x})[0][0]  # [steps, classes]
        # A letter of another script comes out as a wanted one with next to no confidence.
        probabilities = everything[:, self._wanted]
        classes, confidences = probabilities.argmax(1), probabilities.max(1)
        # The model drops spaces that it half sees, which runs words together.
        classes[(classes == 0) & (probabilities[:, -1] > SPACE_PROBABILITY)] = len(self._wanted) - 1
        starts = np.flatnonzero(np.diff(classes, prepend=-1))
        peaks = np.maximum.reduceat(confidences, starts)[classes[starts] != 0]
        text = "".join(self._characters[self._wanted[index]] for index in classes[starts])
        return Reading(
            tuple(
                Word(found[0], tuple(peaks[found.start() : found.end()].tolist()))
                for found in re.finditer(r"\S+", text)
            )
        )
