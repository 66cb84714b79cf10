"""Read the print in a picture: find it, turn it upright, and give its lines in reading order."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from assistant.config import Settings
from assistant.findings import Line
from assistant.models.sessions import Hardware

Larger = Callable[[], np.ndarray] | None


@dataclass(frozen=True)
class Sighting:
    """Print has been looked for. `lines` reads it, lazily, so that speech can start early."""

    lines: Iterator[Line]
    quarter_turns: int = 0  # anticlockwise, as np.rot90 counts them, to make the text upright


class TextReader(Protocol):
    def look(
        self,
        picture: np.ndarray,
        check_cancel: Callable[[], None],
        *,
        thorough: bool,
        larger: Larger = None,
    ) -> Sighting:
        """`thorough` is for a user who asked for the text, and so expects some.

        `larger` gives the same picture with more pixels, for print that needs them.
        """


def open_reader(settings: Settings) -> TextReader:
    if settings.text.engine == "tesseract":
        from assistant.vision.text.tesseract import TesseractReader

        return TesseractReader(settings.text.tesseract_language)
    from assistant.vision.text.ppocr import PpOcrReader

    return PpOcrReader(settings.text.scripts, Hardware.of(settings.model))
