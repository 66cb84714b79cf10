"""A text layer's glyphs as runs of print, which can be read in whole or in part."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from assistant.findings import UNCLEAR
from assistant.marks import TICKED, TO_LOWERED, TO_RAISED, UNTICKED
from assistant.text_layer import Glyphs, TextLayer
from assistant.vision.text.strips import Strip

# In the size of the type.
RUN_GAP, WORD_GAP, LINE_HEIGHT, CENTRE_RISE = 0.9, 0.2, 1.3, 0.3
_HOLLOW, _FILLED = re.compile("[○◯□]"), re.compile("[●◉■]")
_COVERED = "\ufffc"
_COVERED_WORDS = re.compile(rf"\w?{_COVERED}(?: ?\w?{_COVERED})*")
DRAWN_LEVELS = 24  # how much a glyph must change the page, in grey levels, to be seen


@dataclass(frozen=True)
class Run:
    """Glyphs that follow each other on one line."""

    glyphs: Glyphs
    indices: np.ndarray

    @cached_property
    def size(self) -> float:
        return float(self.glyphs.sizes[self.indices].max())

    @cached_property
    def baseline(self) -> float:
        return float(self.glyphs.baselines[self.indices[self.glyphs.sizes[self.indices].argmax()]])

    @cached_property
    def strip(self) -> Strip:
        left, right = self.glyphs.lefts[self.indices[0]], self.glyphs.rights[self.indices[-1]]
        length, y = float(right - left) + 0.4 * self.size, self.baseline - CENTRE_RISE * self.size
        return Strip(float(left + right) / 2, y, length, LINE_HEIGHT * self.size)

    @cached_property
    def text(self) -> str:
        glyphs, at = self.glyphs, self.indices
        pieces = [glyphs.characters[index] for index in at.tolist()]
        gaps = glyphs.lefts[at[1:]] - glyphs.rights[at[:-1]]
        for index in (np.flatnonzero(gaps > WORD_GAP * self.size) + 1).tolist():
            pieces[index] = f" {pieces[index].lstrip()}"
        for index in np.flatnonzero(glyphs.sizes[at] < 0.85 * self.size).tolist():
            rise = (self.baseline - glyphs.baselines[at[index]]) / self.size
            is_cents = index and pieces[index].isdecimal() and pieces[index - 1][-1].isdigit()
            if rise < -0.08:
                pieces[index] = pieces[index].translate(TO_LOWERED)
            elif rise > 0.15 or (is_cents and not _is_small_too(self, index, pieces)):
                pieces[index] = pieces[index].translate(TO_RAISED)
        text = "".join(pieces).strip().replace("\u2612", TICKED)
        if _HOLLOW.search(text) and _FILLED.search(text):  # in one line, they are no bullets
            text = _FILLED.sub(TICKED, _HOLLOW.sub(UNTICKED, text))
        return _COVERED_WORDS.sub(UNCLEAR, text)

    def within(self, strip: Strip) -> Run:
        middles = (self.glyphs.lefts[self.indices] + self.glyphs.rights[self.indices]) / 2
        return Run(self.glyphs, self.indices[(middles > strip.left) & (middles < strip.right)])


def _is_small_too(run: Run, index: int, pieces: list[str]) -> bool:
    """Whether the digit before it is of the same small number."""
    sizes = run.glyphs.sizes[run.indices]
    return pieces[index - 1][-1].isdecimal() and sizes[index - 1] < 1.15 * sizes[index]


def drawn_glyphs(layer: TextLayer) -> np.ndarray:
    """Which of them can be seen. Others are covered, white on white, or a scanner's guesses."""
    difference = cv2.cvtColor(cv2.absdiff(layer.picture, layer.without_text), cv2.COLOR_RGB2GRAY)
    sums, glyphs = cv2.integral((difference > DRAWN_LEVELS).view(np.uint8)), layer.glyphs
    inset = 0.1 * (glyphs.rights - glyphs.lefts)
    left, right = (
        np.rint(x).astype(int).clip(0, sums.shape[1] - 1)
        for x in (glyphs.lefts + inset, glyphs.rights - inset + 0.5)
    )
    top, bottom = (
        np.rint(glyphs.baselines + rise * glyphs.sizes).astype(int).clip(0, sums.shape[0] - 1)
        for rise in (-0.8, 0.2)
    )
    has_width = glyphs.rights - glyphs.lefts > 0.5  # an accent has none
    is_seen = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] > 0
    return is_seen | (~has_width & np.roll(is_seen, 1))


def with_covered_words(layer: TextLayer, is_drawn: np.ndarray) -> tuple[Glyphs, np.ndarray]:
    """A word that is blacked out, or hidden in part, keeps its place as one that cannot be read."""
    glyphs, (height, width) = layer.glyphs, layer.picture.shape[:2]
    xs = ((glyphs.lefts + glyphs.rights) / 2).astype(int).clip(0, width - 1)
    ys = (glyphs.baselines - CENTRE_RISE * glyphs.sizes).astype(int).clip(0, height - 1)
    is_blacked = ~is_drawn & (layer.without_text[ys, xs].max(axis=1) < 60) & ~glyphs.is_turned
    if not (is_blacked.any() and is_drawn.any()):
        return glyphs, is_drawn
    words = np.cumsum(starts_word(glyphs))
    is_covered = np.bincount(words, is_blacked)[words] > 0.4 * np.bincount(words)[words]
    is_covered |= np.isin(words, words[is_blacked]) & np.isin(words, words[is_drawn])
    characters = [
        each[:-1] + _COVERED if covered else each
        for each, covered in zip(glyphs.characters, is_covered.tolist(), strict=True)
    ]
    return replace(glyphs, characters=characters), is_drawn | is_covered


def starts_word(glyphs: Glyphs) -> np.ndarray:
    is_after_space = np.array([each[0] == " " for each in glyphs.characters], bool)
    return is_after_space | (
        np.abs(glyphs.lefts - np.roll(glyphs.rights, 1)) > WORD_GAP * glyphs.sizes
    )


def runs_of(glyphs: Glyphs, indices: np.ndarray) -> list[Run]:
    before, after = indices[:-1], indices[1:]
    size = np.maximum(glyphs.sizes[before], glyphs.sizes[after])
    gap = glyphs.lefts[after] - glyphs.rights[before]
    is_same_line = np.abs(glyphs.baselines[after] - glyphs.baselines[before]) < 0.6 * size
    breaks = np.flatnonzero(~is_same_line | (gap > RUN_GAP * size) | (gap < -1.2 * size)) + 1
    return [Run(glyphs, part) for part in np.split(indices, breaks) if len(part)]


def overprinted(runs: list[Run]) -> Iterator[Run]:
    """Where one lies on another, as after a correction, only a look can tell which shows."""
    left, right, y, size = (
        np.array([(r.strip.left, r.strip.right, r.strip.y, r.size) for r in runs]).reshape(-1, 4).T
    )
    for index, run in enumerate(runs):
        shared = np.minimum(right, right[index]) - np.maximum(left, left[index])
        smaller = np.minimum(size, size[index])
        if ((shared > 0.8 * smaller) & (np.abs(y - y[index]) < 0.4 * smaller)).sum() > 1:
            yield run
