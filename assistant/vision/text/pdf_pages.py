"""A PDF's text layer, where it agrees with what is drawn, and OCR for the rest."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import partial
from itertools import groupby
from unicodedata import normalize

import cv2
import numpy as np

from assistant.findings import UNCLEAR, Box, Line
from assistant.lexicon import is_word, word_count
from assistant.text_layer import TextLayer
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure import structured_lines
from assistant.vision.text.structure.sheet import window
from assistant.vision.text.typeset import (
    Run,
    drawn_glyphs,
    overprinted,
    runs_of,
    starts_word,
    with_covered_words,
)

AGREED_ABOVE = 0.75
MOST_CHECKS = 3  # of a font
SAMPLE_GLYPHS = 40

Ocr = Callable[[np.ndarray], list[Line]]


@dataclass
class _Font:
    """Its codes may stand for other characters than it draws."""

    is_true: bool = True
    checks: int = 0
    digits_checked: set[str] = field(default_factory=set)


class PdfPages:
    """For one file, since what is learned of a font or a letterhead holds for all its pages."""

    def __init__(self, ocr: Ocr) -> None:
        self._ocr = ocr
        self._fonts: dict[str, _Font] = {}
        self._last_rest: tuple[bytes, list[Line]] = b"", []

    def lines(self, layer: TextLayer, finer: Callable[[], TextLayer]) -> list[Line] | None:
        """None if none of its text layer can be used."""
        runs, is_whole = self._trusted(layer)
        if not runs:
            return None
        by_strip = {run.strip: run for run in runs}
        fields = {_strip(box, runs): mark for box, mark in layer.fields.items()}
        read = partial(_texts, by_strip)
        rest = _without(layer, runs)
        found = structured_lines(
            layer.picture, list(by_strip), 0, read, fields=fields, drawing=rest
        )
        typed = [*_across(layer), *_with_headings(list(found), runs)]
        if is_whole and not _may_hold_print(rest):
            return typed
        key = hashlib.sha256(rest.data).digest()
        if key != self._last_rest[0]:
            fine = finer()
            seen = self._ocr(_without(fine, self._trusted(fine)[0]))
            factor = len(layer.picture) / len(fine.picture)
            self._last_rest = (
                key,
                [
                    _scaled(line, factor)
                    for line in seen
                    if word_count(line.text) or UNCLEAR in line.text
                ],
            )
        return _merged(typed, self._last_rest[1])

    def _trusted(self, layer: TextLayer) -> tuple[list[Run], bool]:
        """And whether those are all the words that the layer draws."""
        glyphs, is_drawn = layer.glyphs, drawn_glyphs(layer)
        fonts = np.array(glyphs.fonts, object)
        for name in set(glyphs.fonts) - {""}:
            self._check(name, layer, np.flatnonzero(is_drawn & (fonts == name)))
        is_true = np.array(
            [bool(name) and self._fonts[name].is_true for name in glyphs.fonts], bool
        )
        # An odd glyph with space around it is a bullet or a box. Within a word it could change a
        # number, so OCR reads that whole run.
        is_first = starts_word(glyphs)
        is_symbol = ~is_true & is_first & np.roll(is_first, -1)
        glyphs, is_drawn = with_covered_words(layer, is_drawn)
        runs = runs_of(glyphs, np.flatnonzero(is_drawn & ~is_symbol & ~glyphs.is_turned))
        doubted = {id(run) for run in overprinted(runs)}
        trusted = [run for run in runs if is_true[run.indices].all() and id(run) not in doubted]
        return trusted, len(trusted) == len(runs)

    def _check(self, name: str, layer: TextLayer, indices: np.ndarray) -> None:
        font = self._fonts.setdefault(name, _Font())
        new_digits = {layer.glyphs.characters[i][-1] for i in indices} & set(
            "0123456789"
        ) - font.digits_checked
        if not font.is_true or font.checks >= MOST_CHECKS or (font.checks and not new_digits):
            return
        samples = [
            Run(run.glyphs, run.indices[start : start + SAMPLE_GLYPHS])
            for run in runs_of(layer.glyphs, indices)
            for start in range(0, len(run.indices), SAMPLE_GLYPHS)
        ]
        sample = max(
            samples,
            key=lambda run: len(set(run.text)) + 3 * len(new_digits & set(run.text)),
            default=None,
        )
        if not sample or len(_bare(sample.text)) < 4:
            return
        font.checks, font.digits_checked = font.checks + 1, font.digits_checked | set(sample.text)
        crop, margin = window(layer.picture, *_corners(sample.strip)), round(sample.strip.height)
        paper = np.median(crop.reshape(-1, 3), axis=0).tolist()
        seen = self._ocr(cv2.copyMakeBorder(crop, *(margin,) * 4, cv2.BORDER_CONSTANT, value=paper))
        font.is_true = _agrees(sample.text, seen)


def _across(layer: TextLayer) -> Iterator[Line]:
    """A word such as CANCELLED, at a slant over the rest, changes what all of it means."""
    glyphs = layer.glyphs
    is_large = glyphs.is_turned & (glyphs.sizes > 2 * np.median(glyphs.sizes))
    text = "".join(glyphs.characters[i] for i in np.flatnonzero(is_large).tolist()).strip()
    if text.isprintable() and text and drawn_glyphs(layer)[is_large].any():
        yield Line(text, -2, Box(0, 0, 0, 0), 1, region="across")


def _agrees(typed: str, seen: list[Line]) -> bool:
    bare, read = _bare(typed), _bare(" ".join(line.text for line in seen))
    if 2 * sum(character > "\u036f" for character in bare) > len(bare):
        # It claims a script that we may not read, which holds unless it is plainly Latin.
        return (
            sum(len(word) > 3 and is_word(word) for line in seen for word in line.text.split()) < 2
        )
    typed_digits, read_digits = (Counter(filter(str.isdigit, each)) for each in (bare, read))
    are_digits_swapped = min(
        (typed_digits - read_digits).total(), (read_digits - typed_digits).total()
    )
    return SequenceMatcher(None, bare, read).ratio() > AGREED_ABOVE and not are_digits_swapped


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text).lower()))


def _texts(runs: dict[Strip, Run], strips: list[Strip]) -> Iterator[str]:
    for strip in strips:
        if strip in runs:
            yield runs[strip].text
            continue
        in_line = (
            run for place, run in runs.items() if abs(place.y - strip.y) < 0.3 * place.height
        )
        yield " ".join(part.text for run in in_line if len((part := run.within(strip)).indices))


def _with_headings(lines: list[Line], runs: list[Run]) -> list[Line]:
    """Type tells a heading more surely than its height in a picture does."""
    glyphs = runs[0].glyphs
    usual_size, is_all_bold = np.median(glyphs.sizes), glyphs.is_bold.mean() > 0.5
    bold = {
        run.text for run in runs if glyphs.is_bold[run.indices].all() and run.size >= usual_size
    }
    return [
        replace(line, role="heading")
        if line.role == "text"
        and line.text in bold
        and not is_all_bold
        and len(line.text) < 70
        and line.text[-1].isalnum()
        else line
        for line in lines
    ]


def _without(layer: TextLayer, runs: list[Run]) -> np.ndarray:
    rest = layer.picture.copy()
    is_all_read = sum(len(run.indices) for run in runs) == (~layer.glyphs.is_turned).sum()
    if is_all_read and any(_across(layer)):  # or OCR would read the scraps of that
        rest = layer.without_text.copy()
    for run in runs:
        corners = _corners(replace(run.strip, height=1.1 * run.strip.height))
        window(rest, *corners)[:] = window(layer.without_text, *corners)
    for box in layer.fields:
        if box.right - box.left < 2 * (box.bottom - box.top):
            window(rest, box.left - 2, box.top - 2, box.right + 2, box.bottom + 2)[:] = 255
    return rest


def _may_hold_print(picture: np.ndarray) -> bool:
    """Whether it has small blots side by side, as a picture of words has and rules have not."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    if np.ptp(grey) < 40:
        return False
    edges = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 30).view(
        np.uint8
    )
    left, top, width, height, area = cv2.connectedComponentsWithStats(edges)[2][1:2000].T
    is_glyph = (height >= 4) & (width < 12 * height) & (area > 0.15 * width * height)
    left, top, width, height = (each[is_glyph] for each in (left, top, width, height))
    gap = left - (left + width)[:, None]
    return bool(
        (
            (gap > -3)
            & (gap < height)
            & (np.abs(top - top[:, None]) < height)
            & (left > left[:, None])
        ).any()
    )


def _merged(typed: list[Line], seen: list[Line]) -> list[Line]:
    """Each block that OCR found goes before the first typed one that is lower on the page."""
    blocks = [list(block) for _, block in groupby(typed, lambda line: line.block)]
    place = 0
    for _, lines in groupby(seen, lambda line: line.block):
        block = list(lines)
        lower = (
            i
            for i in range(place, len(blocks))
            if blocks[i][0].box.top > block[0].box.top + block[0].height_px / 2
        )
        place = next(lower, len(blocks))
        blocks.insert(place, block)
        place += 1
    return [replace(line, block=number) for number, block in enumerate(blocks) for line in block]


def _scaled(line: Line, factor: float) -> Line:
    box = Box(*(factor * side for side in vars(line.box).values()))
    return replace(line, box=box, height_px=factor * line.height_px, pieces=())


def _strip(box: Box, runs: list[Run]) -> Strip:
    height = float(np.median([run.strip.height for run in runs]))
    return Strip(
        (box.left + box.right) / 2, (box.top + box.bottom) / 2, box.right - box.left, height
    )


def _corners(strip: Strip) -> tuple[float, float, float, float]:
    return strip.left, strip.y - strip.height / 2, strip.right, strip.y + strip.height / 2
