"""A table's rows, judged by their text and their rules: where it ends, and what wraps."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from assistant.findings import UNCLEAR
from assistant.marks import BOXES
from assistant.vision.text.layout import is_value
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.grid import Row
from assistant.vision.text.structure.lone_marks import SIGNS
from assistant.vision.text.structure.sheet import Sheet, window

WRAPPED_PITCH = 1.3  # in lines; a cell's next line is no further down
_YEAR = re.compile(r"(?:19|20)\d\d(?:[/-]\d\d)?")


@dataclass
class Entry:
    """One row, with a place for each column."""

    row: Row
    strips: list[list[Strip]]
    texts: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]


def rules_between(sheet: Sheet, entries: list[Entry]) -> list[bool]:
    """For each line but the last, whether a rule parts it from the next."""

    def is_ruled(upper: Entry, lower: Entry) -> bool:
        pitch = lower.row.y - upper.row.y
        if pitch < 0.75 * sheet.unit:
            return False
        parts = [
            window(
                sheet.darkness,
                c.left,
                c.y + 0.35 * sheet.unit,
                c.right,
                c.y + pitch - 0.35 * sheet.unit + 1,
            )
            for c in upper.row.cells
        ]
        return all(p.size and (p.max(axis=0) > 0.7 * sheet.faintest).mean() > 0.9 for p in parts)

    return [is_ruled(upper, lower) for upper, lower in pairwise(entries)]


def unwrapped(entries: list[Entry], rules: list[bool], unit: float) -> list[Entry]:
    """With the lines of a cell joined, or its "Do not" would be parted from its "take"."""
    pitches = [lower.row.y - upper.row.y for upper, lower in pairwise(entries)]
    widest = float(np.percentile(pitches or [0], 85))
    joined = entries[:1]
    later = [*pitches[1:], np.inf][: len(pitches)]
    for entry, pitch, next_pitch, is_ruled in zip(entries[1:], pitches, later, rules, strict=True):
        above = joined[-1]
        pairs = [(a, b) for a, b in zip(above.texts, entry.texts, strict=True) if a and b]
        is_new = any(is_figure(a) and is_figure(b) for a, b in pairs)
        is_record = entry.texts[0][:1].isupper() and any(map(is_figure, entry.texts[1:]))
        is_new |= bool(is_record and above.texts[0] and any(map(is_figure, above.texts[1:])))
        is_new |= above is joined[0] and any(
            is_figure(text) and not _YEAR.fullmatch(text) and text[0] != "("
            for text in entry.filled
        )
        is_tight = pitch < min(WRAPPED_PITCH * unit, 0.8 * widest) or pitch < 0.75 * unit
        is_rest = not entry.texts[0] and not any(map(is_figure, entry.filled))
        is_rest &= pitch < 1.1 * next_pitch  # or it begins the next row, which is centred on it
        is_within_rules = (
            sum(rules) > 1 and pitch < WRAPPED_PITCH * unit and sum(rules) * 4 > len(rules)
        )
        if is_ruled or is_new or not (is_tight or is_rest or is_within_rules):
            joined.append(entry)
            continue
        joined[-1] = Entry(
            Row(entry.row.y, above.row.cells + entry.row.cells),
            [a + b for a, b in zip(above.strips, entry.strips, strict=True)],
            [f"{a} {b}".strip() for a, b in zip(above.texts, entry.texts, strict=True)],
        )
    return joined


def names_its_columns(sheet: Sheet, head: Entry, body: list[Entry], rules: list[bool]) -> bool:
    """A first row of data would lend its words to all the rest, so there must be a sign of it."""
    names, columns = head.texts, list(zip(*(entry.texts for entry in body), strict=True))
    if len(names) < 3 or not (all(names[1:]) and could_name(names)):
        return False
    if sum(not any(column) for column in columns) > 1:
        return False
    if sum(rules[: len(rules) // 2 + 1]) == 1 or _looks_apart(sheet, head, body):
        return True
    filled = [[text for text in column if text and text != UNCLEAR] for column in columns[1:]]
    bare = sum(
        bool(c) and all(is_figure(t) and not re.search("[a-wA-W]{2}", t) for t in c) for c in filled
    )
    is_distinct = len(set(names)) == len(names) and not set(names) & {t for c in filled for t in c}
    return is_distinct and bare >= 2


def _looks_apart(sheet: Sheet, head: Entry, body: list[Entry]) -> bool:
    """By its shade, or its bold type."""

    def look(cells: list[Strip]) -> np.ndarray:
        found = []
        for cell in cells:
            grey = window(
                sheet.grey,
                cell.left,
                cell.y - cell.height / 3,
                cell.right,
                cell.y + cell.height / 3,
            )
            if min(grey.shape) > 2:
                ink = np.abs(grey - (paper := np.median(grey)))
                edges = np.abs(np.diff(ink, axis=0)).sum() + np.abs(np.diff(ink, axis=1)).sum()
                found.append((paper, ink.sum() / (edges + 1)))  # which grows with a stroke's width
        return np.array(found or [(0, 0)])

    names = look(list(head.row.cells))
    below = look([c for entry in body[:6] for c in entry.row.cells if c.aspect > 1.2])
    (shade, stroke), (usual_shade, usual_stroke) = np.median(names, 0), np.median(below, 0)
    is_shaded = abs(shade - usual_shade) > 12 + 2 * below[:, 0].std()
    return bool(is_shaded or stroke > 1.1 * usual_stroke)


def before_its_end(entries: list[Entry], unit: float) -> list[Entry]:
    """Words in a column of figures begin its totals, or the next table."""
    kept = entries[:2]
    for entry in entries[2:]:
        above = [list(filter(None, c)) for c in zip(*(e.texts for e in kept[1:]), strict=True)]
        has_stray = any(
            text and not is_figure(text) and column and all(map(is_figure, column))
            for text, column in zip(entry.texts[1:], above[1:], strict=True)
        )
        is_crowded = any(
            len(strips) > 1
            and strips[0].right < strips[-1].x
            and is_figure(text)
            and not set(text) & set(BOXES)
            for strips, text in zip(entry.strips[1:], entry.texts[1:], strict=True)
        )
        is_heading = len(entry.filled) > 2 and could_name(entry.texts)
        is_total = entry.texts[0].endswith(":")
        is_apart = entry.row.y - kept[-1].row.y > WRAPPED_PITCH * unit or any(
            map(is_figure, entry.filled)
        )
        if (
            is_crowded
            or is_total
            or (has_stray and is_apart and (is_heading or not entry.texts[0]))
        ):
            break
        kept.append(entry)
    while len(kept[-1].filled) < 2 and kept[1:]:
        if kept[-1].row.y - kept[-2].row.y < WRAPPED_PITCH * unit and kept[-1].filled:
            break  # the end of a cell that has wrapped
        kept.pop()
    return kept


def is_prose(body: list[Entry]) -> bool:
    """Columns of text, whose lines happen to be level with each other."""
    lengths = [len(text.split()) for entry in body for text in entry.filled]
    return 3 * sum(length > 4 for length in lengths) > len(lengths)


def is_figure(text: str) -> bool:
    return bool(text) and (is_value(text) or set(text) <= SIGNS | set(BOXES) | {"x"})


def has_values(column: tuple[str, ...]) -> bool:
    return 2 * sum(is_figure(text) and text != UNCLEAR for text in column) > sum(map(bool, column))


def could_name(texts: list[str]) -> bool:
    """Whether they could name columns. "Cashier: Ann" does not."""
    return all(
        not text
        or _YEAR.fullmatch(text)
        or not (
            is_figure(text)
            or re.search(r":|\d{4}|\d[.,]\d\d|\[\?]", text)
            or set(text) & set(BOXES)
        )
        for text in texts
    )


def spans_columns(entry: Entry) -> bool:
    filled = list(filter(None, entry.texts[1:]))
    return len(filled) == 1 and bool(re.search(r"[^\W\d] [^\W\d]", filled[0]))


def is_full(entries: list[Entry]) -> bool:
    """Rows that each have every one of three columns, in one of which there are figures."""
    columns = list(zip(*(entry.texts for entry in entries), strict=True))
    has_figures = any(
        sum(any(map(str.isdigit, text)) for text in c) > len(c) / 2 for c in columns[1:]
    )
    return len(columns) > 2 and all(map(all, columns)) and has_figures


def has_holes(entries: list[Entry]) -> bool:
    """A grid of figures with no names, such as a timetable, in which a gap would shift the rest."""
    figures = [text for entry in entries for text in entry.texts[1:]]
    filled = [text for text in figures if text]
    is_dense = 0.6 * len(figures) <= len(filled) < len(figures)
    is_uniform = len({re.sub(r"\d+", "0", text) for text in filled if text != UNCLEAR}) <= 2
    return len(entries[0].texts) > 3 and is_dense and is_uniform and has_values(tuple(filled))
