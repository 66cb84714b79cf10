"""Tables: which cell is in which row, and under which column's name."""

import re
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from assistant.findings import UNCLEAR, Cell
from assistant.marks import FULL_SIZE, RAISED
from assistant.vision.text.layout import Read, TableRow
from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.entries import (
    WRAPPED_PITCH,
    Entry,
    before_its_end,
    could_name,
    has_holes,
    is_full,
    is_prose,
    names_its_columns,
    rules_between,
    spans_columns,
    unwrapped,
)
from assistant.vision.text.structure.grid import Grid, Row, cells_of
from assistant.vision.text.structure.lone_marks import SIGNS, lone_places, mark_in
from assistant.vision.text.structure.sheet import Sheet, is_level

Span = tuple[float, float]
NAME_ASPECT = 12  # a column's name is no longer
MOST_PITCH = 4.0  # in lines, from one row to the next
_SPACED_FIGURE = re.compile(r"\W?\d{1,3}(?:, ?\d{3})*\. ?\d\d")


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
    finder = _Finder(sheet, Grid(cells, sheet.unit, lone_places(sheet, cells)), cells, read)
    rows, tables, claimed, start = finder.grid.rows(cells), [], set[Strip](), 0
    while start < len(rows):
        count, table = finder.table_from(rows[start:])
        tables += [table] * bool(table)
        claimed.update(cell for row in rows[start : start + count] for cell in row.cells)
        start += max(1, count)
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

    def table_from(self, rows: list[Row], *, is_named: bool = False) -> tuple[int, list[TableRow]]:
        """With how many lines it takes. Its shape is tried before any of it is read."""
        unit, (top, *lower) = self.sheet.unit, rows
        if not is_named and (grouped := self._under_groups(top, lower)):
            return grouped
        # A name that wraps may begin above the others.
        is_wrapped = (
            lower
            and lower[0].y - top.y < WRAPPED_PITCH * unit
            and top.cells[0].left > lower[0].cells[0].right
        )
        if not (top.cells[1:] or is_wrapped) or any(c.aspect > NAME_ASPECT for c in top.cells):
            return 0, []
        rows = self._aligned(rows)
        if len(rows) < (2 if len(top.cells) > 2 else 3):
            return 0, []
        lines = self._entries(rows)
        if len(kept := before_its_end(lines, unit)) < len(lines):
            lines = self._entries(rows[: len(kept)])
        rules = rules_between(self.sheet, lines)
        head, *body = entries = unwrapped(lines, rules, unit)
        is_ruled = sum(rules) >= max(2, len(body) - 1)
        is_unread = any(s and not text for s, text in zip(head.strips, head.texts, strict=True))
        is_one_record = len(body) == 1 and len(body[0].filled) == len(head.filled) > 3 - rules[0]
        has_rows = sum(len(entry.filled) > 1 for entry in body) >= 2
        if is_unread or not (has_rows or is_one_record) or (is_prose(lines[1:]) and not is_ruled):
            return 0, []
        is_named = is_named or names_its_columns(self.sheet, head, body, rules)
        has_signs = any(text and set(text) <= SIGNS for entry in body for text in entry.texts[1:])
        is_grid = (
            is_ruled
            or is_full(entries)
            or has_holes(entries)
            or (has_signs and len(head.texts) == 2)
        )
        if not (is_named or (has_rows and is_grid and len(head.filled) > 1)):
            return 0, []
        unnamed = [""] * len(head.texts)
        return len(lines), [
            TableRow(
                tuple(map(self.sheet.original, _strips_of(entry))),
                _cells(head.texts if is_named and index else unnamed, entry),
                is_header=is_named and not index,
            )
            for index, entry in enumerate(entries)
        ]

    def _under_groups(self, top: Row, lower: list[Row]) -> tuple[int, list[TableRow]] | None:
        """Where names repeat, as "Dose" may under "Adult" and "Child", each takes its group's."""
        if len(lower) < 2 or not 1 < len(top.cells) < len(lower[0].cells):
            return None
        if lower[0].y - top.y > MOST_PITCH * self.sheet.unit or len(lower[0].cells) < 4:
            return None
        names, groups = list(self.read(list(lower[0].cells))), list(self.read(list(top.cells)))
        if len(set(names)) == len(names) or not (all(groups) and could_name(names + groups)):
            return None
        count, table = self.table_from(lower, is_named=True)
        if not (table and table[0].is_header):
            return None
        header, *body = table
        named = zip(names, lower[0].cells, strict=True)
        full = iter(
            [
                f"{groups[np.argmin([abs(g.x - c.x) for g in top.cells])]} {n}"
                if names.count(n) > 1
                else n
                for n, c in named
            ]
        )
        columns = [next(full, cell.text) if cell.text else "" for cell in header.cells]
        return count + 1, [
            replace(header, cells=tuple(Cell("", column) for column in columns)),
            *(
                replace(
                    row,
                    cells=tuple(
                        Cell(name * bool(c.column), c.text)
                        for name, c in zip(columns, row.cells, strict=True)
                    ),
                )
                for row in body
            ),
        ]

    def _aligned(self, rows: list[Row]) -> list[Row]:
        """For as long as each row keeps to the columns of those above it."""
        kept, unit = rows[:1], self.sheet.unit
        columns = self._columns(kept)
        for above, row in pairwise(rows):
            pitches = [lower.y - upper.y for upper, lower in pairwise(kept)]
            most = (
                min(MOST_PITCH * unit, max(1.9 * max(pitches), 2.6 * unit))
                if pitches[1:]
                else MOST_PITCH * unit
            )
            grown = _merged([*columns, *map(self.grid.span, row.cells)])
            if above.y - rows[0].y < WRAPPED_PITCH * unit:
                heads = columns
            has_bridged = any(sum(_overlap(head, span) for head in heads) > 1 for span in grown)
            if has_bridged or row.y - above.y > most:
                break
            kept, columns = [*kept, row], grown
        return kept

    def _columns(self, rows: list[Row]) -> list[Span]:
        """A name at a column's left and its figures at its right need not overlap."""
        top = [row for row in rows if row.y - rows[0].y < WRAPPED_PITCH * self.sheet.unit][:3]
        top = top if len(rows[0].cells) < max(len(row.cells) for row in top) else rows[:1]
        heads = [self.grid.span(cell) for row in top for cell in row.cells]
        below = [self.grid.span(cell) for row in rows[len(top) :] for cell in row.cells]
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

    def _entries(self, rows: list[Row]) -> list[Entry]:
        columns = self._columns(rows)
        cells = [cell for row in rows for cell in row.cells]
        texts = dict(zip(cells, self.read(cells), strict=True))
        # A lone sign is judged by its shape, since the recogniser is unsure of it.
        worded = [c for c in self.cells if c.aspect > 2.5 or _is_worded(texts.get(c, "a"))]
        entries = []
        pitch = min((lower.y - upper.y for upper, lower in pairwise(rows)), default=0)
        height = float(np.clip(pitch, self.sheet.unit, 1.5 * self.sheet.unit))  # a page bends
        for row in rows:
            entry = Entry(row, [], [])
            for index, column in enumerate(columns):
                inside = [
                    c for c in row.cells if c in worded and _overlap(self.grid.span(c), column)
                ]
                if any(left.right - left.height > right.left for left, right in pairwise(inside)):
                    inside.sort(key=lambda cell: cell.y)  # one is over the other
                text = _tidied(" ".join(filter(None, (texts[cell] for cell in inside))))
                if not text and row is not rows[0]:
                    inside, text = self._missed(
                        columns, index, (row.y, height), [c for c in worded if c not in inside]
                    )
                entry.strips.append(inside)
                entry.texts.append(text)
            entries.append(entry)
        return entries

    def _missed(
        self, columns: list[Span], index: int, band: tuple[float, float], others: list[Strip]
    ) -> tuple[list[Strip], str]:
        """A cell that is called empty must have no ink."""
        (left, right), reach = columns[index], 1.5 * self.sheet.unit
        before = left - columns[index - 1][1] if index else reach
        after = columns[index + 1][0] - right if columns[index + 1 :] else 2 * reach
        y, height = band
        cell = self.grid.place(left - min(reach, before / 2), right + min(reach, after / 2), y)
        if not (found := mark_in(self.sheet, replace(cell, height=height), others)):
            return [], ""
        place, signs = found
        return [place], signs or next(self.read([place])) or UNCLEAR


def _cells(names: list[str], entry: Entry) -> tuple[Cell, ...]:
    """Words alone in a row of figures, such as "Do not take", may hold for all its columns."""
    is_spanning = any(names) and spans_columns(entry)
    return tuple(
        Cell("" if is_spanning and text else name, text)
        for name, text in zip(names, entry.texts, strict=True)
    )


def _strips_of(entry: Entry) -> list[Strip]:
    return sorted({*entry.row.cells, *chain(*entry.strips)}, key=lambda strip: strip.x)


def _tidied(text: str) -> str:
    if _SPACED_FIGURE.fullmatch(text):  # as a typewriter's font leaves it
        return text.replace(" ", "")
    # A figure alone in its cell has nothing to be raised above.
    return text.translate(FULL_SIZE) if not text.strip(RAISED) else text


def _is_worded(text: str) -> bool:
    return text != UNCLEAR and bool(text.strip("-+ "))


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
