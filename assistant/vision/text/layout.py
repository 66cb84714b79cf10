"""Put strips of print into rows, rows into blocks, and blocks into reading order."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from assistant.findings import UNCLEAR, Box, Cell, Line, Piece, Role
from assistant.marks import BLANK, BOXES
from assistant.vision.text.strips import Strip, cutting_edges

Read = Callable[[list[Strip]], Iterator[str]]

PROSE_ASPECT = 8  # about four words
PROSE_LINES = 3
LINE_PITCH = 1.7  # centre to centre, in strip heights; further apart is a new block
SIZE_RATIO = 1.5  # more unlike than this is a heading and its text
WORD_GAP = 1.0
BOX_GAP = 4.0
HEADING_CHARACTERS = 70


@dataclass(frozen=True)
class TableRow:
    strips: tuple[Strip, ...]  # left to right
    cells: tuple[Cell, ...]
    is_header: bool


@dataclass(frozen=True)
class _Row:
    """Level strips, left to right, that are read as one line."""

    strips: tuple[Strip, ...]
    of_table: TableRow | None = None

    @cached_property
    def left(self) -> float:
        return self.strips[0].left

    @cached_property
    def right(self) -> float:
        return self.strips[-1].right

    @cached_property
    def height(self) -> float:
        return max(self.strips, key=lambda strip: strip.length).height

    @cached_property
    def y(self) -> float:
        return self.y_at((self.left + self.right) / 2)

    def y_at(self, x: float) -> float:
        return min(self.strips, key=lambda s: max(s.left - x, x - s.right)).y_at(x)


def lines_in_order(
    strips: list[Strip],
    angle: float,
    size_px: tuple[int, int],
    read: Read,
    tables: Sequence[list[TableRow]] = (),
    is_large: Callable[[Strip], bool] = lambda strip: False,
) -> Iterator[Line]:
    """Prose is placed by its shape alone, so that each line can be read just as it is needed."""
    originals = {strip.seen_from(angle): strip for strip in strips}
    level = [strip for strip in originals if math.cos(strip.angle) > 0.8]
    prose = _prose(level)
    loose = [strip for strip in originals if strip not in prose]
    texts = dict(zip(loose, read([originals[strip] for strip in loose]), strict=True))
    level = [strip for strip in level if texts.get(strip) != ""]
    tabled = [[_Row(tuple(s.seen_from(angle) for s in r.strips), r) for r in t] for t in tables]
    blocks = _ordered(_stacked(_rows(level, texts)) + tabled)
    blocks += [[_Row((s,))] for s in loose if texts[s] and math.cos(s.angle) <= 0.8]
    unread = read([originals[s] for b in blocks for row in b for s in row.strips if s in prose])
    for number, block in enumerate(blocks):
        for row in block:
            role: Role
            if table_row := row.of_table:
                parts, own = [cell.text for cell in table_row.cells], table_row.strips
                role, cells = "columns" if table_row.is_header else "row", table_row.cells
            else:
                parts = [texts[strip] if strip in texts else next(unread) for strip in row.strips]
                own, cells = tuple(originals[strip] for strip in row.strips), ()
                is_first = row in block[:2] and len(own) == 1
                is_heading = is_first and _could_head(parts[0]) and is_large(own[0])
                role = "heading" if is_heading else "text"
            if text := " ".join(filter(None, parts)):
                edges = frozenset().union(*(cutting_edges(strip, *size_px) for strip in own))
                line = Line(text, number, _box(row.strips), row.height, edges, role=role)
                yield replace(line, cells=cells, pieces=_pieces(row.strips, parts))


def _pieces(strips: tuple[Strip, ...], texts: list[str]) -> tuple[Piece, ...]:
    """None where a table's cell is made of several strips."""
    texts = texts if len(texts) == len(strips) else list(filter(None, texts))
    if not 1 < len(strips) == len(texts):
        return ()
    pairs = zip(texts, strips, strict=True)
    return tuple(Piece(text, _box((strip,)), strip.height) for text, strip in pairs if text)


def _could_head(text: str) -> bool:
    is_short = 3 < len(text) < HEADING_CHARACTERS
    return is_short and text[-1].isalpha() and not set(BOXES) & set(text)


def _box(strips: tuple[Strip, ...]) -> Box:
    corners = [
        strip.point(along * strip.length, down * strip.height)
        for strip in strips
        for along in (-0.5, 0.5)
        for down in (-0.5, 0.5)
    ]
    xs, ys = zip(*corners, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _prose(strips: list[Strip]) -> set[Strip]:
    """Stacks of long lines."""
    return {
        row.strips[0]
        for block in _stacked([_Row((strip,)) for strip in strips])
        if sum(row.strips[0].aspect > PROSE_ASPECT for row in block)
        >= max(PROSE_LINES, len(block) / 2)
        for row in block
    }


def _rows(strips: list[Strip], texts: dict[Strip, str]) -> list[_Row]:
    """Join pieces of one line, and a table's cells, but never two columns of text."""
    pairs = _side_by_side(strips)
    table = _table_pairs(pairs, texts)
    following = {}
    for left, right in pairs:
        is_near = right.left - left.right < WORD_GAP * min(left.height, right.height)
        is_bullet = left in texts and len(texts[left]) <= 3
        if is_near and not (left in texts and right in texts) and not is_bullet:
            is_near = _is_bridged(left, right, strips)  # a gutter beside prose can be as narrow
        is_label = texts.get(left, "").endswith(":")
        is_option = texts.get(left) in BOXES or texts.get(right) in (*BOXES, BLANK)
        is_near |= is_option and right.left - left.right < BOX_GAP * max(left.height, right.height)
        # A box with no label after it is the answer to what stands before it, however far.
        is_label |= texts.get(right) in BOXES and right not in dict(pairs)
        if is_near or is_label or is_value(texts.get(right, "")) or (left, right) in table:
            following[left] = right
    for left, right in _labelled_figures(strips, texts):
        if left not in following and right not in following.values():
            following[left] = right
    for left, right in pairs:
        # Yes and No with their boxes, far along the line, still belong to their question.
        rest = [right]
        while rest[-1] in following:
            rest.append(following[rest[-1]])
        is_choice = any(texts.get(s) in BOXES for s in rest) and all(s.aspect < 3 for s in rest)
        if is_choice and left not in following.values():
            following[left] = right
    rows = []
    for strip in (s for s in strips if s not in set(following.values())):
        row = [strip]
        while row[-1] in following:
            row.append(following[row[-1]])
        rows.append(_Row(tuple(row)))
    return rows


def _labelled_figures(
    strips: list[Strip], texts: dict[Strip, str]
) -> Iterator[tuple[Strip, Strip]]:
    """A large figure, as on a display, with the nearest small word that is level with it."""
    for figure in (s for s in strips if texts.get(s, "")[-1:].isdigit() and is_value(texts[s])):
        small = [
            s
            for s in strips
            if 2.5 * s.height <= figure.height
            and abs(s.y - figure.y) < 0.45 * figure.height
            and 0 < max(s.left - figure.right, figure.left - s.right) + s.height < 2 * figure.height
            and re.search(r"[A-Za-z]{2}", texts.get(s, ""))
        ]
        if small:
            word = min(small, key=lambda s: s.y)
            yield (word, figure) if word.x < figure.x else (figure, word)


def _side_by_side(strips: list[Strip]) -> list[tuple[Strip, Strip]]:
    """Each strip with its nearest neighbour to the right on the same line."""
    candidates = []
    ys, heights = np.array([[s.y, s.height] for s in strips]).reshape(-1, 2).T
    xs = np.array([strip.x for strip in strips])
    for left in strips:
        nearby = (xs > left.x) & (abs(ys - left.y) < heights + left.height + 0.1 * (xs - left.x))
        for right in (strips[index] for index in np.flatnonzero(nearby)):
            small, large = sorted((left.height, right.height))
            gap = right.left - left.right
            # A short strip's own slope is noise, so the longer one's is carried across the gap.
            slope = math.tan(max(left, right, key=lambda strip: strip.aspect).angle)
            slope *= max(left.aspect, right.aspect) > 5
            step = abs(right.y_at(right.left) - left.y_at(left.right) - slope * gap)
            if gap > -large and step < 0.25 * (small + large) and large < 2.5 * small:
                candidates.append((max(gap, 0) + step, left, right))
    pairs, lefts, rights = [], set(), set()
    for _, left, right in sorted(candidates, key=lambda candidate: candidate[0]):
        if left not in lefts and right not in rights:
            pairs.append((left, right))
        lefts.add(left)
        rights.add(right)
    return pairs


def _is_bridged(left: Strip, right: Strip, strips: list[Strip]) -> bool:
    """A gap in a line has print just above or below it. A gutter between columns has none."""
    x, reach = (left.right + right.left) / 2, 2 * left.height
    return any(
        s.left < x - reach
        and s.right > x + reach
        and s.height < SIZE_RATIO * left.height  # not a headline across both columns
        and abs(s.y_at(x) - left.y_at(x)) < 1.6 * left.height
        for s in strips
    )


def is_value(text: str) -> bool:
    digits, letters = len(re.findall(r"\d", text)), len(re.findall(r"[^\W\d]", text))
    return text.startswith(":") or text == UNCLEAR or (digits > 0 and letters <= max(2, digits))


def _table_pairs(
    pairs: list[tuple[Strip, Strip]], texts: dict[Strip, str]
) -> set[tuple[Strip, Strip]]:
    """Three or more rows that each have a word or two at the same place on the right."""
    cells = [
        (left, right)
        for left, right in pairs
        if 0 < len(texts.get(right, "").split()) <= 2
        and (left in texts or right.left - left.right > 3 * left.height)
        and max(left.height, right.height) < 1.3 * min(left.height, right.height)
    ]

    def is_column(one: Strip, other: Strip) -> bool:
        return abs(one.x - other.x) < max(one.length, other.length) / 2

    return {
        pair
        for pair in cells
        if sum(all(map(is_column, pair, other, strict=True)) for other in cells) >= 3
    }


def _stacked(rows: list[_Row]) -> list[list[_Row]]:
    """A row carries on the block above it if each is the other's only close neighbour."""
    rows = sorted(rows, key=lambda row: row.y)
    below: dict[int, list[int]] = {index: [] for index in range(len(rows))}
    above: dict[int, list[int]] = {index: [] for index in range(len(rows))}
    for i, upper in enumerate(rows):
        reach = 3 * upper.height + 0.1 * (upper.right - upper.left)
        for j in range(i + 1, len(rows)):
            if rows[j].y - upper.y > reach:
                break
            if _follows(upper, rows[j]):
                below[i].append(j)
                above[j].append(i)
    blocks: list[list[_Row]] = []
    block_of: dict[int, list[_Row]] = {}
    for j, row in enumerate(rows):
        parents = [i for i in above[j] if not set(below[i]) & set(above[j])]  # not skipping a row
        siblings = [k for i in parents for k in below[i] if not set(above[k]) & set(below[i])]
        if len(parents) == 1 and siblings == [j]:
            block_of[j] = block_of[parents[0]]
        else:
            block_of[j] = []
            blocks.append(block_of[j])
        block_of[j].append(row)
    return blocks


def _follows(upper: _Row, lower: _Row) -> bool:
    start, end = max(upper.left, lower.left), min(upper.right, lower.right)
    small, large = sorted((upper.height, lower.height))
    if end - start < 0.5 * small or large > SIZE_RATIO * small:
        return False
    middle = (start + end) / 2
    return 0.3 * small < lower.y_at(middle) - upper.y_at(middle) < LINE_PITCH * large


def _ordered(blocks: list[list[_Row]]) -> list[list[_Row]]:
    """Of the blocks with nothing unread above them, take the leftmost: that follows a column."""
    if not blocks:
        return []

    def span(rows: list[_Row]) -> tuple[float, float]:
        return min(r.left + r.height / 2 for r in rows), max(r.right - r.height / 2 for r in rows)

    # Only the rows at the facing ends count, since a column leans when the page is tilted.
    heads = np.array([span(block[:4]) for block in blocks])
    feet = np.array([span(block[-4:]) for block in blocks])
    tops = np.array([block[0].y - block[0].height / 3 for block in blocks])
    bottoms = np.array([block[-1].y + block[-1].height / 3 for block in blocks])
    overlap = (feet[:, :1] <= heads[:, 1]) & (feet[:, 1:] >= heads[:, 0])
    is_above = overlap & (tops[:, None] < tops)  # [upper, lower]
    beside = (tops[:, None] < bottoms) & (bottoms[:, None] > tops)
    has_left_neighbour = np.asarray((beside & (heads[:, 1:] < heads[:, 0])).any(axis=0))
    unread, order = np.ones(len(blocks), bool), list[int]()
    while unread.any():
        ready = np.flatnonzero(unread & ~is_above[unread].any(axis=0))
        chosen = ready[heads[ready, 0].argmin()]
        # A date at the top right of a letter is no column, and comes first.
        higher = ready[(bottoms[ready] < tops[chosen]) & ~has_left_neighbour[ready]]
        if len(higher) and not (order and _is_column_of_prose(blocks[order[-1]], blocks[chosen])):
            chosen = higher[tops[higher].argmin()]
        unread[chosen] = False
        order.append(int(chosen))
    return [blocks[index] for index in order]


def _is_column_of_prose(last: list[_Row], block: list[_Row]) -> bool:
    return min(len(last), len(block)) >= PROSE_LINES and block[0].y > last[-1].y
