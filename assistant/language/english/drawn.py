"""The words for what is drawn among the print: boxes, blanks, crossings-out and tables' cells."""

import re
from collections.abc import Iterator, Sequence

from assistant.findings import Cell, Role
from assistant.marks import BLANK, BOXES, STRUCK, TICKED, UNCLEAR_BOX, UNTICKED

Piece = tuple[str, bool]  # and whether it is print, to be pronounced, or words of ours
_STATES = {TICKED: "ticked", UNTICKED: "not ticked", UNCLEAR_BOX: "box with an unclear mark"}
_LONE_BOXES = {TICKED: "a ticked box", UNTICKED: "an empty box", UNCLEAR_BOX: "an unclear box"}
_SIGNS = {
    "+": "plus",
    **dict.fromkeys("-\u2013\u2014", "dash"),
    "\u2212": "minus",
    "✓": "tick",
    "✔": "tick",
    "✗": "cross",
    **dict.fromkeys("•●", "dot"),
}
_BOX = re.compile(f" ?([{''.join(BOXES)}]) ?")
_INLINE = re.compile(f"{STRUCK}(.+?){STRUCK}|({BLANK}_*)")
_PAUSES = " .,:;"


def is_plain(printed: str) -> bool:
    return not (_BOX.search(printed) or _INLINE.search(printed))


def text_pieces(printed: str) -> Iterator[Piece]:
    before = ""
    for line in printed.split("\n"):
        is_open = before and before[-1] not in f".?!:{''.join(BOXES)}"
        yield (". " if is_open else " " * bool(before and before[-1] not in BOXES)), False
        yield from _line_pieces(line)
        before = line


def _line_pieces(printed: str) -> Iterator[Piece]:
    """A box is given to a label only where its line shows on which side the labels stand."""
    first, *rest = _BOX.split(printed)
    yield from _inline(first)
    is_trailing = bool(rest and first and not rest[-1].strip(_PAUSES))
    is_leading = first[-1:] in "?:" and all(label.strip(_PAUSES) for label in rest[1::2])
    before = first
    for box, label in zip(rest[::2], rest[1::2], strict=True):
        if is_trailing:
            yield f"{',' * (before[-1:] not in '?:')} {_STATES[box]}. ", False
        elif is_leading:
            stop = ". " if before and before[-1] not in ".?!:" else " " * bool(before)
            yield f"{stop}{_STATES[box].capitalize()}: ", False
        else:
            pause = (" " if before[-1:] in "?:" else ", ") * bool(before)
            yield f"{pause}{_LONE_BOXES[box]}, ", False
        yield from _inline(label.lstrip("; "))
        before = label


def row_pieces(cells: Sequence[Cell], role: Role) -> Iterator[Piece]:
    """An empty cell is passed over where the others are named, and is otherwise said."""
    is_named = role == "columns" or any(cell.column for cell in cells)
    said = [(index, cell) for index, cell in enumerate(cells) if cell.text or not is_named]
    yield "A table, with the columns: " * (role == "columns"), False
    for index, cell in said:
        if index and cell.column:
            yield from ((cell.column, True), (": ", False))
        if not cell.text.strip("".join(_SIGNS) + " "):
            yield " ".join(_SIGNS[sign] for sign in cell.text.replace(" ", "")) or "blank", False
        elif cell.text in _STATES:
            yield _STATES[cell.text], False
        else:
            yield from text_pieces(cell.text)
        yield "; " * (index != said[-1][0]), False


def labelled(cells: Sequence[Cell]) -> str:
    """A row as text that still shows each cell's column."""
    is_named = any(cell.column for cell in cells)
    return "; ".join(
        f"{cell.column}: {cell.text}" if index and cell.column else cell.text or BLANK
        for index, cell in enumerate(cells)
        if cell.text or not is_named
    )


def _inline(printed: str) -> Iterator[Piece]:
    start = 0
    for found in _INLINE.finditer(printed):
        before = printed[start : found.start()].strip()
        yield before, True
        pause = ", " if before and before[-1] not in _PAUSES else " "
        if found[1]:
            yield from ((f"{pause}crossed out: ", False), (found[1], True))
        else:
            yield f"{pause}blank", False
        start = found.end()
        # So that it is plain where a crossing-out ends, and that what follows it stands.
        after = printed[start:].lstrip()
        if after[:1] not in _PAUSES:
            yield "; then " if found[1] and not after.startswith(STRUCK) else ", ", False
    yield printed[start:].strip(), True
