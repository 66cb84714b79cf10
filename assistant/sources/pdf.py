"""A PDF's pages: as pictures, and as the text, fields and notes that they were made from."""

import ctypes
import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import cv2
import numpy as np
import pypdfium2
from pypdfium2 import raw

from assistant.errors import PictureError
from assistant.findings import Box
from assistant.marks import BLANK, TICKED, UNTICKED
from assistant.sources.pdf_glyphs import glyphs_of
from assistant.text_layer import TextLayer

SIDE_PX = 2600  # about 220 dots an inch on A4 or Letter
A4_POINTS = 595, 842
MOST_PIXELS, MOST_SIDE_PX = 24_000_000, 30_000
USUAL_TYPE_PX = 17  # enough to see boxes and rules, and to check a font
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe across threads
_NOT_NOTES = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW

Annotations = tuple[list[str], list[tuple[np.ndarray, str]]]  # notes; each field's corners and mark


class Pdf:
    def __init__(self, data: bytes) -> None:
        self._annotations: dict[int, Annotations] = {}
        try:
            with _ONE_AT_A_TIME:
                self._pdf = pypdfium2.PdfDocument(data)
                self._pdf.init_forms()  # or what was typed into a form is left out
                self.page_count = len(self._pdf)
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise PictureError("This PDF needs a password. Save a copy without one.") from error
            raise _damaged() from error

    def picture(self, index: int, needed_side_px: int) -> np.ndarray:
        with self._page(index) as page:
            return _drawn(page, _scale_for(page, needed_side_px))

    def word_count(self, index: int) -> int:
        with self._page(index) as page, closing(page.get_textpage()) as text:
            return len(text.get_text_range().split())

    def text_layer(self, index: int, *, is_fine: bool = False) -> TextLayer:
        """`is_fine` is for reading what is not in the layer."""
        self._flatten(index)
        notes, fields = self._annotations[index]
        with self._page(index) as page, closing(page.get_textpage()) as text:
            upright = _upright(page)
            glyphs, objects = glyphs_of(text, upright)
            scale = _scale_for(page, SIDE_PX)
            if glyphs.characters and not is_fine:
                scale = _within_limits(page, USUAL_TYPE_PX / max(1, float(np.median(glyphs.sizes))))
            picture = without_text = _drawn(page, scale)
            for each in objects:  # for as long as this page is open
                raw.FPDFTextObj_SetTextRenderMode(each, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
            if objects:
                without_text = _drawn(page, scale)
        marks = {_box(corners @ upright.T * scale): mark for corners, mark in fields}
        return TextLayer(picture, without_text, glyphs.scaled(scale), marks, notes)

    def _flatten(self, index: int) -> None:
        """What is typed into a field then stands in the text layer."""
        if index in self._annotations:
            return
        with self._page(index) as page:
            self._annotations[index] = _annotations(page, self._pdf.formenv)
            if raw.FPDFPage_GetAnnotCount(page):
                _drawn(page, 8 / max(page.get_size()))  # which gives each of them a look to keep
                raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)

    @contextmanager
    def _page(self, index: int) -> Iterator[Any]:
        try:
            with _ONE_AT_A_TIME, closing(self._pdf[index]) as page:
                yield page
        except pypdfium2.PdfiumError as error:
            raise _damaged() from error


def _scale_for(page: Any, needed_side_px: int) -> float:
    """A larger page gets more pixels if they are asked for, since its print need be no larger."""
    side_px, area = min(needed_side_px, SIDE_PX), math.prod(page.get_size())
    as_a4 = side_px / A4_POINTS[1]
    by_area = as_a4 * math.sqrt(math.prod(A4_POINTS) / max(1, area))
    return _within_limits(page, max(by_area, as_a4) if side_px == SIDE_PX else by_area)


def _within_limits(page: Any, scale: float) -> float:
    width, height = (max(1, side) for side in page.get_size())
    return min(scale, math.sqrt(MOST_PIXELS / (width * height)), MOST_SIDE_PX / max(width, height))


def _drawn(page: Any, scale: float) -> np.ndarray:
    with closing(page.render(scale=scale, prefer_bgrx=True)) as bitmap:
        return cv2.cvtColor(bitmap.to_numpy(), cv2.COLOR_BGRA2RGB)


def _upright(page: Any) -> np.ndarray:
    """From the page's own coordinates to points from its top left, whatever its turn and crop."""
    (width, height), steps = page.get_size(), 1000
    corners = []
    for across, down in ((0, 0), (steps, 0), (0, steps)):
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, steps, steps, 0, across, down, x, y)
        corners.append((x.value, y.value, 1))
    return np.linalg.lstsq(np.array(corners), np.array([(0, 0), (width, 0), (0, height)]))[0].T


def _annotations(page: Any, form: Any) -> Annotations:
    notes, fields = [], []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note, place = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        kind = raw.FPDFAnnot_GetSubtype(note)
        is_drawn_as_text = kind == raw.FPDF_ANNOT_FREETEXT and raw.FPDFAnnot_HasKey(note, b"AP")
        if raw.FPDFAnnot_GetFlags(note) & _UNSEEN:
            pass
        elif kind not in _NOT_NOTES and not is_drawn_as_text:
            notes.append(_string(raw.FPDFAnnot_GetStringValue, note, b"Contents"))
        elif kind == raw.FPDF_ANNOT_WIDGET and form and (mark := _field_mark(form, note)):
            raw.FPDFAnnot_GetRect(note, place)
            fields.append(
                (np.array([(place.left, place.top, 1), (place.right, place.bottom, 1)]), mark)
            )
        raw.FPDFPage_CloseAnnot(note)
    return list(filter(None, notes)), fields


def _field_mark(form: Any, widget: Any) -> str | None:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if kind in _BOXES:
        return TICKED if raw.FPDFAnnot_IsChecked(form, widget) else UNTICKED
    is_typed = kind in (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX)
    return (
        BLANK if is_typed and not _string(raw.FPDFAnnot_GetFormFieldValue, form, widget) else None
    )


def _string(get: Any, *arguments: Any) -> str:
    size_bytes = get(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size_bytes // 2 + 1))()
    get(*arguments, buffer, size_bytes)
    return " ".join(bytes(buffer).decode("utf-16-le", "replace").strip("\0").split())


def _box(corners: np.ndarray) -> Box:
    return Box(*corners.min(0).tolist(), *corners.max(0).tolist())


def _damaged() -> PictureError:
    return PictureError("This PDF is damaged or cut off. Get a new copy.")
