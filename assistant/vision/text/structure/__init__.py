"""What print means by how it is laid out: boxes, blanks, crossings-out, tables and panels."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

import numpy as np

from assistant.findings import UNCLEAR, Line
from assistant.marks import BLANK, STRUCK
from assistant.vision.text.layout import Read, lines_in_order
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.blanks import find_blanks
from assistant.vision.text.structure.boxes import find_boxes
from assistant.vision.text.structure.panels import regions
from assistant.vision.text.structure.sheet import Sheet, is_level, window
from assistant.vision.text.structure.strikes import struck_parts
from assistant.vision.text.structure.tables import find_tables

HEADING_RATIO = 1.25
_UNLABELLED_BLANK = re.compile(rf"^{BLANK}$|(?<=\d\d) {BLANK}$")  # a divider, or a panel's edge


def structured_lines(
    picture: np.ndarray,
    strips: list[Strip],
    angle: float,
    read: Read,
    whole: frozenset[Strip] = frozenset(),
    fields: Mapping[Strip, str] | None = None,
    drawing: np.ndarray | None = None,
) -> Iterator[Line]:
    """`read` must take any part of a strip, except of those in `whole`, which are never cut.

    `fields` are boxes and blanks that a file declares. What is drawn over one comes first.
    `drawing` is the picture without its print, where that is known, and spares much searching.
    """
    if not strips:
        return
    sheet = Sheet(picture, strips, angle)
    placed = [sheet.placed(strip) for strip in strips if strip not in whole]
    has_drawing = drawing is None or _has_ink(drawing)
    marks = find_boxes(sheet, placed) | find_blanks(sheet, placed) if has_drawing else {}
    for field, mark in (fields or {}).items():
        place = sheet.placed(field)
        if not any(
            abs(m.y - place.y) < sheet.unit / 2 and m.left < place.right and place.left < m.right
            for m in marks
        ):
            marks[place] = mark
    uncut = set(placed)
    placed = [part for strip in placed for part in _around(sheet, strip, list(marks))]
    # A box must not pass to the next label because its own was too short to be sure of.
    labels = {part for part in placed if part not in uncut and part.aspect > 0.9}

    @cache
    def parts_of(strip: Strip) -> list[tuple[Strip, bool]]:
        own = sheet.original(strip)
        middle = own.left, own.y - own.height / 4, own.right, own.y + own.height / 4
        is_clear = drawing is not None and not _has_ink(window(drawing, *middle))
        return [(strip, False)] if is_clear or own in whole else struck_parts(sheet, strip)

    def read_placed(wanted: list[Strip]) -> Iterator[str]:
        parts = {strip: parts_of(strip) for strip in wanted if strip not in marks}
        texts = read([sheet.original(part) for s in wanted for part, _ in parts.get(s, ())])
        for strip in wanted:
            pieces = [_marked(next(texts), is_struck) for _, is_struck in parts.get(strip, ())]
            yield marks.get(strip) or " ".join(filter(None, pieces)) or UNCLEAR * (strip in labels)

    def read_originals(wanted: list[Strip]) -> Iterator[str]:
        return read_placed([sheet.placed(strip) for strip in wanted])

    usual = np.percentile(
        [sheet.letter_height(s) for s in placed[:: 1 + len(placed) // 16]] or [0], 35
    )

    def is_large(strip: Strip) -> bool:
        return bool(0 < HEADING_RATIO * usual < sheet.letter_height(sheet.placed(strip)))

    size_px, blocks = (picture.shape[1], picture.shape[0]), 0
    everything = [*placed, *marks, *map(sheet.placed, whole)]
    grouped = regions(sheet, everything, read_placed) if drawing is None else [(None, everything)]
    for region, members in grouped:
        blanks = [strip for strip in members if marks.get(strip) == BLANK]
        tables, rest = find_tables(sheet, [s for s in members if s not in blanks], read_placed)
        in_tables = [sheet.placed(s) for table in tables for row in table for s in row.strips]
        # In a table, it is a piece of a rule.
        rest += [b for b in blanks if all(abs(b.y - s.y) > 0.6 * sheet.unit for s in in_tables)]
        loose, first_block = [sheet.original(strip) for strip in rest], blocks
        for line in lines_in_order(loose, angle, size_px, read_originals, tables, is_large):
            blocks = first_block + line.block + 1
            if text := _UNLABELLED_BLANK.sub("", line.text).strip():
                yield replace(line, text=text, block=blocks - 1, region=region)


def _has_ink(picture: np.ndarray) -> bool:
    return bool(picture.size and int(picture.max()) - int(picture.min()) > 20)


def _marked(text: str, is_struck: bool) -> str:
    return f"{STRUCK}{text.strip('-') or UNCLEAR}{STRUCK}" if is_struck else text


def _around(sheet: Sheet, strip: Strip, marks: list[Strip]) -> list[Strip]:
    """What is left of a strip without the marks in it. A box would be read as a D or a 0."""
    if not is_level(strip):
        reach = strip.length / 2
        is_of_boxes = any(
            abs(m.x - strip.x) < m.length and abs(m.y - strip.y) < reach for m in marks
        )
        return [] if is_of_boxes else [strip]
    inside = [
        mark
        for mark in marks
        if mark.right > strip.left
        and mark.left < strip.right
        and abs(mark.y - strip.y_at(mark.x)) < 0.5 * max(strip.height, mark.height)
    ]
    if not inside:
        return [strip]
    ends = [strip.left, *(x for m in sorted(inside, key=lambda m: m.x) for x in (m.left, m.right))]
    spans = zip(ends[::2], [*ends[1::2], strip.right], strict=True)
    parts = (
        strip.between(left, right) for left, right in spans if right - left > 0.3 * strip.height
    )
    return [part for part in map(sheet.trimmed, parts) if part]
