"""Tables: which cell is in which row, and under which column's name."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from assistant.findings import UNCLEAR, Cell
from assistant.marks import BLANK, BOXES
from assistant.vision.text.layout import Read, TableRow, is_value
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.grid import Grid, Row, cells_of
from assistant.vision.text.structure.lone_marks import SIGNS, mark_in
from assistant.vision.text.structure.sheet import Sheet, is_level, window

Span = tuple[float, float]
NAME_ASPECT = 12  # a column's name is no longer
MOST_PITCH = 4.0  # in lines, from one row to the next
_SPACED_FIGURE = re.compile(r"\W?\d{1,3}(?:, ?\d{3})*\. ?\d\d")
_YEAR = re.compile(r"(?:19|20)\d\d(?:[/-]\d\d)?")


@dataclass
class _Entry:
    """One row, with a place for each column."""

    row: Row
    strips: list[list[Strip]]
    texts: list[str]

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]


def find_tables(
    sheet: Sheet, strips: list[Strip], read: Read
) -> tuple[list[list[TableRow]], list[Strip]]:
    """And the strips that are in none."""
    if sum(is_level(s) and s.aspect < NAME_ASPECT for s in strips) < 3:
        return [], strips
    parts = {strip: list(cells_of(sheet, strip)) for strip in strips if is_level(strip)}
    cells = [cell for each in parts.values() for cell in each]
    if len(cells) < 4:
        return [], strips
    finder = _Finder(sheet, Grid(cells, sheet.unit), cells, read)
    rows, tables, claimed, start = finder.grid.rows(cells), [], set[Strip](), 0
    while start < len(rows):
        entries, table = finder.table_from(rows[start:])
        if table:
            tables.append(table)
            claimed.update(cell for entry in entries for cell in entry.row.cells)
        start += len(entries) if table else 1
    rest = []
    for strip in strips:
        unclaimed = [cell for cell in parts.get(strip, [strip]) if cell not in claimed]
        rest += [strip] if unclaimed == parts.get(strip) else unclaimed
    return tables, rest


@dataclass
class _Finder:
    sheet: Sheet
    grid: Grid
    cells: list[Strip]
    read: Read

    def table_from(self, rows: list[Row]) -> tuple[list[_Entry], list[TableRow] | None]:
        """With the first row at its head. Its shape is tried before any of it is read."""
        if len(rows[0].cells) < 2 or any(cell.aspect > NAME_ASPECT for cell in rows[0].cells):
            return [], None
        rows = self._aligned(rows)
        if len(rows) < (2 if len(rows[0].cells) > 3 else 3):
            return [], None
        entries = self._entries(rows)
        if len(kept := _before_its_end(entries)) < len(entries):
            entries = self._entries(rows[: len(kept)])
        head, *body = entries
        is_unread = any(
            cells and not text for cells, text in zip(head.strips, head.texts, strict=True)
        )
        if is_unread or _is_prose(body):
            return [], None
        is_one_record = len(body) == 1 and len(body[0].filled) == len(head.filled) > 3
        if sum(len(entry.filled) > 1 for entry in body) < 2 and not is_one_record:
            return [], None
        is_wrapped = body[0].row.y - head.row.y < 1.15 * self.sheet.unit and _names(body[0].texts)
        names = head.texts
        if is_wrapped and any(map(_has_values, zip(*(e.texts for e in body[1:]), strict=True))):
            names = [
                " ".join(filter(None, pair)) for pair in zip(names, body.pop(0).texts, strict=True)
            ]
        columns = list(zip(*(entry.texts for entry in body), strict=True))
        has_signs = any(text and set(text) <= SIGNS for column in columns[1:] for text in column)
        is_named = (
            all(names[1:])
            and sum(not any(column) for column in columns) <= 1
            and len(names) > 2
            and _names(names)
            and (any(map(_has_values, columns[1:])) or self._is_set_off(head, body))
        )
        if not (is_named or (has_signs and len(names) == 2) or _has_holes(entries)):
            return [], None
        header = entries[: len(entries) - len(body)] if is_named else []
        table = (
            [self._table_row(header, [Cell("", name) for name in names], True)] if header else []
        )
        for entry in entries[len(header) :]:
            named = zip(names if is_named else [""] * len(names), entry.texts, strict=True)
            table.append(self._table_row([entry], [Cell(*pair) for pair in named], False))
        return entries, table

    def _aligned(self, rows: list[Row]) -> list[Row]:
        """For as long as each row keeps to the columns of those above it."""
        kept, unit = rows[:1], self.sheet.unit
        heads = columns = self._columns(kept)
        for above, row in pairwise(rows):
            pitches = [lower.y - upper.y for upper, lower in pairwise(kept)]
            most = min(MOST_PITCH * unit, 1.9 * max(pitches)) if pitches[1:] else MOST_PITCH * unit
            grown = _merged([*columns, *map(self.grid.span, row.cells)])
            has_bridged = any(sum(_overlap(head, span) for head in heads) > 1 for span in grown)
            if has_bridged or row.y - above.y > most:
                break
            kept, columns = [*kept, row], grown
        return kept

    def _columns(self, rows: list[Row]) -> list[Span]:
        """A name at a column's left and its figures at its right need not overlap."""
        heads = [self.grid.span(cell) for cell in rows[0].cells]
        below = [self.grid.span(cell) for row in rows[1:] for cell in row.cells]
        columns: list[Span] = []
        is_awaiting_cells = False
        for span in _merged(heads + below):
            has_name = any(_overlap(span, head) for head in heads)
            if is_awaiting_cells and not has_name:
                columns[-1] = columns[-1][0], span[1]
            else:
                columns.append(span)
            is_awaiting_cells = has_name and not any(_overlap(span, cell) for cell in below)
        return columns

    def _entries(self, rows: list[Row]) -> list[_Entry]:
        columns = self._columns(rows)
        cells = [cell for row in rows for cell in row.cells]
        texts = dict(zip(cells, self.read(cells), strict=True))
        # A lone sign is judged by its shape, since the recogniser is unsure of it.
        worded = [c for c in self.cells if c.aspect > 2.5 or _is_worded(texts.get(c, "a"))]
        entries = []
        for row in rows:
            entry = _Entry(row, [], [])
            for index, column in enumerate(columns):
                inside = [
                    c for c in row.cells if c in worded and _overlap(self.grid.span(c), column)
                ]
                text = " ".join(texts[cell] for cell in inside if texts[cell] not in ("", BLANK))
                if _SPACED_FIGURE.fullmatch(text):  # as a typewriter's font leaves it
                    text = text.replace(" ", "")
                if not text and row is not rows[0]:
                    inside, text = self._missed(
                        columns, index, row, [c for c in worded if c not in inside]
                    )
                entry.strips.append(inside)
                entry.texts.append(text)
            entries.append(entry)
        return entries

    def _missed(
        self, columns: list[Span], index: int, row: Row, others: list[Strip]
    ) -> tuple[list[Strip], str]:
        """A cell that is called empty must have no ink."""
        (left, right), reach = columns[index], 1.5 * self.sheet.unit
        before = left - columns[index - 1][1] if index else reach
        after = columns[index + 1][0] - right if columns[index + 1 :] else 2 * reach
        cell = self.grid.place(left - min(reach, before / 2), right + min(reach, after / 2), row.y)
        if not (found := mark_in(self.sheet, cell, others)):
            return [], ""
        place, signs = found
        return [place], signs or next(self.read([place])) or UNCLEAR

    def _is_set_off(self, head: _Entry, body: list[_Entry]) -> bool:
        """By a rule, a shade or bold type. Columns of words are otherwise as likely three lists."""
        sheet, names = self.sheet, head.row.cells
        others = [cell for entry in body for cell in entry.row.cells]
        pitch = body[0].row.y - head.row.y
        under = [
            window(sheet.rules, c.left, c.y + 0.3 * c.height, c.right, c.y + pitch) for c in names
        ]

        def median(
            array: np.ndarray, cells: list[Strip] | tuple[Strip, ...], percent: int
        ) -> float:
            parts = [
                window(array, c.left, c.y - c.height / 3, c.right, c.y + c.height / 3)
                for c in cells
            ]
            return float(np.median([np.percentile(p, percent) for p in parts if p.size] or [0]))

        is_shaded = abs(median(sheet.grey, names, 50) - median(sheet.grey, others, 50)) > 35
        is_bold = median(sheet.darkness, names, 70) > 1.4 * median(sheet.darkness, others, 70)
        is_ruled = all(part.size and part.any(axis=0).mean() > 0.7 for part in under)
        return is_ruled or is_shaded or is_bold

    def _table_row(self, entries: list[_Entry], cells: list[Cell], is_header: bool) -> TableRow:
        strips = {
            s for e in entries for s in (*e.row.cells, *(s for each in e.strips for s in each))
        }
        in_order = sorted(strips, key=lambda strip: strip.x)
        return TableRow(tuple(map(self.sheet.original, in_order)), tuple(cells), is_header)


def _before_its_end(entries: list[_Entry]) -> list[_Entry]:
    """Words in a column of figures begin its totals, or the next table."""
    kept = entries[:2]
    for entry in entries[2:]:
        above = [list(filter(None, c)) for c in zip(*(e.texts for e in kept[1:]), strict=True)]
        has_stray = any(
            text and not _is_figure(text) and column and all(map(_is_figure, column))
            for text, column in zip(entry.texts[1:], above[1:], strict=True)
        )
        is_crowded = any(
            len(strips) > 1 and _is_figure(text) and not set(text) & set(BOXES)
            for strips, text in zip(entry.strips[1:], entry.texts[1:], strict=True)
        )
        is_heading = len(entry.filled) > 2 and _names(entry.texts)
        is_total = entry.texts[0].endswith(":")
        if is_crowded or is_total or (has_stray and (is_heading or not entry.texts[0])):
            break
        kept.append(entry)
    pitch = kept[-1].row.y - kept[0].row.y
    while len(kept[-1].filled) < 2 and kept[1:]:
        if kept[-1].row.y - kept[-2].row.y < 1.1 * pitch / len(kept) and kept[-1].filled:
            break  # the end of a cell that has wrapped
        kept.pop()
    return kept


def _is_prose(body: list[_Entry]) -> bool:
    """Columns of text, whose lines happen to be level with each other."""
    lengths = [len(text.split()) for entry in body for text in entry.filled]
    return 3 * sum(length > 4 for length in lengths) > len(lengths)


def _is_worded(text: str) -> bool:
    return text != UNCLEAR and bool(text.strip("-+ "))


def _is_figure(text: str) -> bool:
    return bool(text) and (is_value(text) or set(text) <= SIGNS | set(BOXES) | {"x"})


def _has_values(column: tuple[str, ...]) -> bool:
    return 2 * sum(_is_figure(text) and text != UNCLEAR for text in column) > sum(map(bool, column))


def _names(texts: list[str]) -> bool:
    """Whether they could name columns. "Cashier: Ann" does not."""
    return all(
        not text
        or _YEAR.fullmatch(text)
        or not (
            _is_figure(text)
            or re.search(r":|\d{4}|\d[.,]\d\d|\[\?]", text)
            or set(text) & set(BOXES)
        )
        for text in texts
    )


def _has_holes(entries: list[_Entry]) -> bool:
    """A grid of figures with no names, such as a timetable, in which a gap would shift the rest."""
    figures = [text for entry in entries for text in entry.texts[1:]]
    filled = [text for text in figures if text]
    is_dense = 0.6 * len(figures) <= len(filled) < len(figures)
    is_uniform = len({re.sub(r"\d+", "0", text) for text in filled if text != UNCLEAR}) <= 2
    return len(entries[0].texts) > 3 and is_dense and is_uniform and _has_values(tuple(filled))


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for left, right in sorted(spans):
        if merged and left < merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], right)
        else:
            merged.append((left, right))
    return merged
