"""What a PDF says of its own page, on its way from the file to the reader."""

from dataclasses import dataclass, replace

import numpy as np

from assistant.findings import Box


@dataclass(frozen=True)
class Glyphs:
    """Those of a PDF's page, in the order in which it draws them. Each array has one for each."""

    characters: list[str]  # after a space, if one stands before it
    fonts: list[str]  # empty for one that may not be what it claims
    is_bold: np.ndarray
    is_turned: np.ndarray
    lefts: np.ndarray
    rights: np.ndarray
    baselines: np.ndarray
    sizes: np.ndarray

    def scaled(self, factor: float) -> Glyphs:
        lengths = ("lefts", "rights", "baselines", "sizes")
        return replace(self, **{name: getattr(self, name) * factor for name in lengths})


@dataclass(frozen=True)
class TextLayer:
    """A PDF's page, with lengths in the pixels of its picture."""

    picture: np.ndarray
    without_text: np.ndarray
    glyphs: Glyphs
    fields: dict[Box, str]  # its form's boxes and blanks
    notes: list[str]
