"""Labels and their values, which a page sets side by side or one above the other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from assistant.findings import UNCLEAR, Line, Piece

MOST_LABEL_WORDS, MOST_VALUE_WORDS = 4, 8
REACH_HEIGHTS = 1.2
SMALLER = 0.87  # of a label's height to its value's
MOST_FIGURE_WORDS = 4
# An amount, a time, a date or a phone number, but not the number of a house.
_FIGURE = re.compile(r"[-(£$€]|\d+(?:[.,:/ -]\d|[a-z%°]|$)")
_AMOUNT = re.compile(r"(?i)[\d£$€]|(?:take|give|one|two|half)\b")
_WORDS_AND_FIGURE = re.compile(r"[^\W\d].* \S*\d[.,/]\d\S*")
_FIELD = re.compile(r"[^\W\d][^:\d]{1,30}: ?\S")


def as_fields(lines: Sequence[Line]) -> list[Line]:
    """Each field on a line of its own, with its label. Any other line is left as it is."""
    pieces = [_pieces_of(line) for line in lines]
    labels = [
        piece
        for line, own in zip(lines, pieces, strict=True)
        if not any(cell.column for cell in line.cells) and all(map(_could_label, own))
        for piece in own
    ]
    stacks: dict[Piece, Piece] = {}  # a value's label
    for line, own in zip(lines, pieces, strict=True):
        if not any(cell.column for cell in line.cells) and not set(own) & set(stacks.values()):
            stacks |= _labels_above(own, [label for label in labels if label not in stacks])
    stacks |= _across_columns([line for line in lines if not (line.cells or line.pieces)])
    for line, (value, *others) in zip(lines, pieces, strict=True):
        if not (others or line.cells or value in stacks) and _is_figure(value):
            free = [label for label in labels if label not in (*stacks, *stacks.values())]
            stacks |= _own_label(value, free)
    found: list[Line] = []
    for line, own in zip(lines, pieces, strict=True):
        rest = [piece for piece in own if piece not in stacks.values()]
        if own[0] in stacks:
            found += [_of(line, [piece], f"{stacks[piece].text.rstrip(':')}: ") for piece in own]
        elif rest != own:
            found += [_of(line, rest)] if rest else []
        elif len(groups := list(_side_by_side(own))) > 1 and not line.cells:
            found += [_of(line, group) for group in groups]
        else:
            found.append(line)
    return found


def _pieces_of(line: Line) -> list[Piece]:
    is_current = " ".join(piece.text for piece in line.pieces) == line.text
    return list(line.pieces) if is_current else [Piece(line.text, line.box, line.height_px)]


def _of(line: Line, pieces: list[Piece], label: str = "") -> Line:
    text = label + " ".join(piece.text for piece in pieces)
    box = replace(line.box, left=pieces[0].box.left, right=pieces[-1].box.right)
    return replace(line, text=text, box=box, role="row", cells=(), pieces=())


def _could_label(piece: Piece) -> bool:
    text = piece.text
    is_worded = bool(re.search(r"[^\W\d]{2}", text)) and not re.search(r"\d|: \S|[!?]", text)
    return is_worded and len(text.split()) <= MOST_LABEL_WORDS and UNCLEAR not in text


def _labels_above(values: list[Piece], labels: list[Piece]) -> dict[Piece, Piece]:
    """Of a row of several values, if each has its own. A lone label is next to its value anyway."""
    found: dict[Piece, Piece] = {}
    for value in values:
        above = [label for label in labels if _is_just_above(label, value)]
        if not above or len(value.text.split()) > MOST_VALUE_WORDS or _FIELD.match(value.text):
            return {}
        found[value] = max(above, key=lambda label: label.box.bottom)
    # "Name, Ann" above "Age, 42" is two fields that are set side by side.
    is_plain = all(
        re.search(r"\d", value.text)
        or label.height_px < SMALLER * value.height_px
        or (label.text.isupper() and not value.text.isupper())
        for value, label in found.items()
    )
    return found if is_plain and 1 < len(found) == len(set(found.values())) else {}


def _across_columns(lines: list[Line]) -> dict[Piece, Piece]:
    """A column of doses or amounts, each level with whom or what it is for."""
    found: dict[Piece, Piece] = {}
    short = [e for e in lines if len(e.text.split()) <= MOST_VALUE_WORDS and e.text[-1] != "."]
    for _, block in groupby(lines, lambda line: line.block):
        values = list(block)
        beside = [[label for label in short if is_left_of(label, value)] for value in values]
        are_values = 2 * sum(bool(_AMOUNT.match(value.text)) for value in values) > len(values)
        if len(values) > 1 and are_values and all(beside):
            for value, labels in zip(values, beside, strict=True):
                nearest = max(labels, key=lambda label: label.box.right)
                found[_pieces_of(value)[0]] = _pieces_of(nearest)[0]
    return found


def _is_figure(piece: Piece) -> bool:
    text = piece.text
    is_short = len(text.split()) <= MOST_FIGURE_WORDS and not text.endswith(".")
    return is_short and bool(_FIGURE.match(text) and re.search(r"\d", text))


def _own_label(figure: Piece, labels: list[Piece]) -> dict[Piece, Piece]:
    """Far off on its left, or else in smaller print above it."""
    beside = [label for label in labels if is_left_of(label, figure)]
    above = [
        label
        for label in labels
        if _is_just_above(label, figure) and label.height_px < SMALLER * figure.height_px
    ]
    nearest = max(above or beside, key=lambda label: label.box.right, default=None)
    return {figure: nearest} if nearest else {}


def is_left_of(one: Piece | Line, other: Piece | Line) -> bool:
    """On the same level, and in print of much the same size."""
    drop = (other.box.top + other.box.bottom - one.box.top - one.box.bottom) / 2
    small, large = sorted((one.height_px, other.height_px))
    return one.box.right < other.box.left and abs(drop) < 0.4 * small and large < 1.3 * small


def _is_just_above(label: Piece, value: Piece) -> bool:
    upper, lower, height = label.box, value.box, max(label.height_px, value.height_px)
    drop = (lower.top + lower.bottom - upper.top - upper.bottom) / 2
    gap = drop - (label.height_px + value.height_px) / 2
    lefts, rights = upper.left - lower.left, upper.right - lower.right
    is_aligned = min(abs(lefts), abs(rights), abs(lefts + rights) / 2) < 0.7 * height
    return is_aligned and drop > 0.5 * height and gap < REACH_HEIGHTS * height


def _side_by_side(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """A new field begins at a label, once the last one has its value."""
    start = 0
    for index in range(1, len(pieces)):
        before, after = (
            " ".join(piece.text for piece in part) for part in (pieces[start:index], pieces[index:])
        )
        is_apart = pieces[index].box.left - pieces[index - 1].box.right > pieces[index].height_px
        is_whole = bool(_FIELD.match(before) or re.fullmatch(r"[^\W\d].* \S*\d\S*", before))
        has_colon = ":" in pieces[index].text and _FIELD.match(after)
        is_second = _WORDS_AND_FIGURE.fullmatch(before) and (
            _WORDS_AND_FIGURE.fullmatch(after) or len(after.split()) > MOST_VALUE_WORDS
        )
        if is_apart and ((is_whole and has_colon) or is_second):
            yield pieces[start:index]
            start = index
    yield pieces[start:]
