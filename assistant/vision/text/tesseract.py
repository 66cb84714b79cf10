"""Tesseract, for those who choose it. It finds its own reading order, on upright pages only."""

import csv
import os
from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np
from PIL import Image
from pytesseract import pytesseract

from assistant.errors import ModelError
from assistant.findings import UNCLEAR, Box, Line
from assistant.store.scratch import private_folder
from assistant.vision.text import Larger, Sighting
from assistant.vision.text.strips import Strip, cutting_edges

TIMEOUT_S = 60
SURE_PERCENT = 60

Word = dict[str, str]  # a row of Tesseract's table


class TesseractReader:
    def __init__(self, language: str) -> None:
        # Faster than its threaded default. For Tesseract alone: PyTorch gives NaN under this limit.
        pytesseract.environ = {"OMP_THREAD_LIMIT": "1", **os.environ}
        try:
            installed = pytesseract.get_languages()
        except OSError as error:
            raise ModelError(
                "Tesseract is not installed. Install it, or set the text engine to rapidocr."
            ) from error
        if missing := set(language.split("+")) - set(installed):
            raise ModelError(
                f"Tesseract has no language called {min(missing)}. "
                f"Install it, or choose from: {', '.join(installed)}."
            )
        self._language = language

    def look(
        self,
        picture: np.ndarray,
        check_cancel: Callable[[], None],
        *,
        thorough: bool,
        larger: Larger = None,
    ) -> Sighting:
        return Sighting(self._lines(larger or (lambda: picture), check_cancel))

    def _lines(
        self, whole: Callable[[], np.ndarray], check_cancel: Callable[[], None]
    ) -> Iterator[Line]:
        check_cancel()
        picture = whole()
        words = [word for word in self._words(picture) if (word["text"] or "").strip()]
        check_cancel()
        blocks = groupby(words, lambda word: (word["block_num"], word["par_num"]))
        for number, (_, block) in enumerate(blocks):
            for _, row in groupby(block, lambda word: word["line_num"]):
                if line := _line(list(row), number, picture):
                    yield line

    def _words(self, picture: np.ndarray) -> list[Word]:
        # pytesseract's usual calls would put the picture in the shared temporary folder.
        with private_folder() as folder:
            Image.fromarray(picture).save(folder / "page.bmp")
            try:
                pytesseract.run_tesseract(
                    str(folder / "page.bmp"),
                    str(folder / "page"),
                    "tsv",
                    self._language,
                    "-c tessedit_create_tsv=1",
                    timeout=TIMEOUT_S,
                )
            except RuntimeError as error:
                raise ModelError(
                    "Tesseract could not read this picture. Set the text engine to rapidocr."
                ) from error
            with (folder / "page.tsv").open(encoding="utf-8") as table:
                return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def _line(words: list[Word], block: int, picture: np.ndarray) -> Line | None:
    sure = [word["text"] if float(word["conf"]) >= SURE_PERCENT else UNCLEAR for word in words]
    if sure.count(UNCLEAR) > len(sure) / 2:  # gibberish, as from a page that is upside down
        sure = [UNCLEAR] if len(words) > 2 else []
    text = " ".join(word for word, run in groupby(sure) for word in _once_if_unclear(word, run))
    if text != UNCLEAR and sum(map(str.isalnum, text)) < 2:
        return None
    left, top, width, height = np.array(
        [[int(word[key]) for key in ("left", "top", "width", "height")] for word in words]
    ).T
    box = Box(*map(float, (left.min(), top.min(), (left + width).max(), (top + height).max())))
    tall = 1.4 * float(np.median(height))  # with a margin, as a strip has
    centre = (box.left + box.right) / 2, (box.top + box.bottom) / 2
    strip = Strip(*centre, box.right - box.left + tall / 3, tall)
    return Line(text, block, box, tall, cutting_edges(strip, picture.shape[1], picture.shape[0]))


def _once_if_unclear(word: str, run: Iterator[str]) -> list[str]:
    return [word] if word == UNCLEAR else list(run)
