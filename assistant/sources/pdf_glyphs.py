"""The characters on a PDF's page, each with its place, size and font."""

import ctypes
import math
import re
import unicodedata
from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import raw

from assistant.text_layer import Glyphs

_SYMBOL_FONT = re.compile(r"dingbat|wingding|webding|zadb", re.IGNORECASE)
_HYPHENS = (0x02, 0xAD, 0xFFFE)  # PDFium's own, for one that ends a line


class _Style(NamedTuple):
    size: float
    font: str  # empty if its characters are not to be trusted
    is_bold: bool
    is_turned: bool


def glyphs_of(text: Any, upright: np.ndarray) -> tuple[Glyphs, list[Any]]:
    """In points from the page's top left. And the objects that draw them."""
    handle, x, y, box = text.raw, ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    styles: dict[int, _Style] = {}
    objects, characters, corners, own = [], [], [], []
    is_after_space = False
    for index in range(raw.FPDFText_CountChars(handle)):
        character = _character(raw.FPDFText_GetUnicode(handle, index))
        if character.isspace() or not (drawer := raw.FPDFText_GetTextObject(handle, index)):
            is_after_space |= character not in "\r\n"
            continue
        if (address := ctypes.addressof(drawer.contents)) not in styles:
            styles[address] = _style(handle, index, drawer, upright)
            objects.append(drawer)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        corners.append(((x.value, y.value, 1), (box.left, box.top, 1), (box.right, box.bottom, 1)))
        characters.append(" " * is_after_space + character)
        own.append(styles[address])
        is_after_space = False
    places = np.array(corners, float).reshape(-1, 3, 3) @ upright.T  # [glyphs, corners, x and y]
    glyphs = Glyphs(
        characters,
        [style.font * _is_sayable(each) for style, each in zip(own, characters, strict=True)],
        np.array([style.is_bold for style in own]),
        np.array([style.is_turned for style in own], bool),
        lefts=places[:, 1:, 0].min(1),
        rights=places[:, 1:, 0].max(1),
        baselines=places[:, 0, 1],
        sizes=np.array([style.size for style in own]),
    )
    return glyphs, objects


def _character(code: int) -> str:
    if code in _HYPHENS:
        return "-"
    is_ligature = 0xFB00 <= code <= 0xFB06
    return unicodedata.normalize("NFKC", chr(code)) if is_ligature else chr(min(code, 0x10FFFF))


def _is_sayable(character: str) -> bool:
    """Not a private code, nor a drawing, nor of a script that runs from right to left."""
    if character.isascii():
        return character.isprintable()
    last = character[-1]
    is_drawing = "\u2600" <= last <= "\u27bf" and last not in "\u2610\u2611\u2612✓✔✗"
    is_backwards = unicodedata.bidirectional(last) in ("R", "AL")
    return last.isprintable() and last != "\ufffd" and not (is_drawing or is_backwards)


def _style(handle: Any, index: int, drawer: Any, upright: np.ndarray) -> _Style:
    matrix, font, name = (
        raw.FS_MATRIX(),
        raw.FPDFTextObj_GetFont(drawer),
        ctypes.create_string_buffer(128),
    )
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    along, up = np.array([(matrix.a, matrix.b), (matrix.c, matrix.d)]) @ upright[:, :2].T
    called = name.value.decode("latin-1")
    is_level = abs(math.atan2(along[1], along[0])) < 0.02 and up[1] < 0
    is_trusted = is_level and not _SYMBOL_FONT.search(called)
    size = abs(raw.FPDFText_GetFontSize(handle, index) * math.hypot(*up))
    return _Style(
        size, (called or "unnamed") * bool(is_trusted), "bold" in called.lower(), not is_level
    )
