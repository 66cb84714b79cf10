"""Print that has a line through it."""

from itertools import pairwise

import numpy as np

from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.shapes import STRIKE_SIDE_LINES, chances, patch
from assistant.vision.text.structure.sheet import Sheet, is_level, sampled

ROWS = 24  # in the copy of a strip
MIDDLE = slice(6, 18)
LEAST_LINES = 0.35  # of unbroken ink, which a line through the letters makes
STEP_LINES = 0.45
STRUCK_ABOVE, SHORT_STRUCK_ABOVE = 0.7, 0.975


def struck_parts(sheet: Sheet, strip: Strip) -> list[tuple[Strip, bool]]:
    """The strip in order, with whether each part is struck out."""
    if not is_level(strip) or strip.aspect < LEAST_LINES:
        return [(strip, False)]
    darkness = sampled(sheet.darkness, strip, ROWS)
    strongest = darkness[MIDDLE].max(axis=0)
    is_inked = strongest > max(
        sheet.faintest, 0.25 * float(np.sort(strongest)[-len(strongest) // 4])
    )
    runs = _runs(is_inked)
    spans = [
        span
        for start, end in runs[runs[:, 1] - runs[:, 0] >= LEAST_LINES * ROWS].tolist()
        if _is_whole_words(is_inked, start, end)
        and (end - start < ROWS or _is_thin_in_gaps(darkness[:, start:end]))
        for span in _struck_in(sheet, strip, start / len(is_inked), end / len(is_inked))
    ]
    if not spans:
        return [(strip, False)]
    margin = 0.08 / strip.aspect
    ends = [
        0,
        *(x for start, end in spans for x in (max(0, start - margin), min(1, end + margin))),
        1,
    ]
    parts = [
        (strip.part(start, end), bool(index % 2))
        for index, (start, end) in enumerate(pairwise(ends))
        if (end - start) * strip.aspect > 0.3
    ]
    kept = [(part, is_struck) for part, is_struck in parts if is_struck or sheet.trimmed(part)]
    return kept if len(kept) > 1 else [(strip, True)]


def _struck_in(sheet: Sheet, strip: Strip, start: float, end: float) -> list[tuple[float, float]]:
    lines = (end - start) * strip.aspect
    inset = min(0.45, lines / 2) / strip.aspect
    count = 2 + int((end - start - 2 * inset) * strip.aspect / STEP_LINES)
    shares = np.linspace(start + inset, end - inset, count)
    xs = strip.left + shares * (strip.right - strip.left)
    side = STRIKE_SIDE_LINES * strip.height
    found = chances([patch(sheet.grey, x, strip.y_at(x), side) for x in xs.tolist()])
    struck = np.array([each["struck"] for each in found])
    if struck.mean() > (STRUCK_ABOVE if lines > 1.3 else SHORT_STRUCK_ABOVE):
        return [(start, end)]
    # A long line may run on into a word that stands, or at a slant leave the middle of the print.
    return [
        (
            start if first < 2 else shares[first] - inset / 2,
            end if last > count - 2 else shares[last - 1] + inset / 2,
        )
        for first, last in _runs(struck > 0.5).tolist()
        if last - first >= 4 and struck[first:last].mean() > 0.85
    ]


def _is_whole_words(is_inked: np.ndarray, start: int, end: int) -> bool:
    """A short run among other letters is only some that touch."""
    beside = is_inked[max(0, start - 3) : start].any() or is_inked[end : end + 3].any()
    return end - start > 2 * ROWS or not beside


def _is_thin_in_gaps(darkness: np.ndarray) -> bool:
    """Between letters, only the line is left. Letters that blur together join from top to foot."""
    gaps = darkness[:, np.argsort(darkness.sum(axis=0))[: 1 + darkness.shape[1] // 6]]
    rows, columns = gaps[MIDDLE].argmax(axis=0) + MIDDLE.start, np.arange(gaps.shape[1])
    beside = np.mean([gaps[rows + step, columns] for step in (-4, -3, 3, 4)], axis=0)
    return bool(np.median(beside / (gaps[rows, columns] + 1.0)) < 0.4)


def _runs(flags: np.ndarray) -> np.ndarray:
    """The start and end of each stretch that is true."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
