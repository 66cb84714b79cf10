"""Print cut into the least that can be quoted by itself: a sentence, a field or a row.

These are finer than the passages of a reading, which run short lines together for the voice.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from assistant.findings import UNCLEAR, Line
from assistant.language.english.fields import as_fields
from assistant.language.english.passages import awaits_more, first_sentence_end, run_on
from assistant.language.english.phrases import is_content
from assistant.language.english.vocabulary import word_set
from assistant.marks import BOXES

LARGE_ABOVE = 1.3  # times the usual height
LEAST_WRAPPED_WORDS = 5
PROSE_CELL_WORDS = 14
MOST_HEADING_WORDS, MOST_NAME_WORDS = 2, 8

_LEANING = word_set("than if unless until every per before after when up without exceed except")
_NEGATION = re.compile(r"(?i)\b(?:do not|don't|not|never|avoid|max(?:imum)?)\b")


@dataclass(frozen=True)
class Statement:
    printed: str
    lines: tuple[Line, ...]  # that it is on
    is_large: bool = False

    @property
    def could_head(self) -> bool:
        is_short = len(self.printed.split()) <= MOST_HEADING_WORDS
        return is_short and not re.search(r"\d|[.!?]$", self.printed)


def statements(lines: Sequence[Line]) -> list[Statement]:
    lines = [part for line in as_fields(lines) for part in _without_false_row(line)]
    usual_px = median([line.height_px for line in lines for _ in line.text.split()] or [0])
    is_sparse = sum(len(line.text.split()) for line in lines) <= MOST_NAME_WORDS
    return [
        Statement(printed, own, bool(own[0].height_px > LARGE_ABOVE * usual_px))
        for printed, own in _joined(lines, 0 if is_sparse else LARGE_ABOVE * usual_px)
        if re.search(rf"\w|[{''.join(BOXES)}]", printed) or printed == UNCLEAR
    ]


def _without_false_row(line: Line) -> list[Line]:
    """Two columns of prose can pass for a table's row."""
    if all(len(cell.text.split()) < PROSE_CELL_WORDS for cell in line.cells):
        return [line]
    return [
        replace(
            line, text=f"{cell.column}: " * bool(cell.column) + cell.text, cells=(), role="text"
        )
        for cell in line.cells
        if cell.text
    ]


def _joined(lines: list[Line], large_px: float) -> Iterator[tuple[str, tuple[Line, ...]]]:
    text, own = "", list[Line]()
    for line in lines:
        if len(own) > 1 and _is_in_a_list(text, own, line):
            text, own = f"{text}, {line.text}", [*own, line]
            continue
        if text and not (
            _runs_on(text, own[-1], line, lines) or _is_one_name([*own, line], large_px)
        ):
            yield text, tuple(own)
            text, own = "", []
        text, own = run_on(text, line), [*own, line]
        is_one = line.role in ("row", "columns") or set(BOXES) & set(line.text)
        while not is_one and (end := first_sentence_end(text)):
            yield text[:end].strip(), tuple(own)
            text, own = text[end:], [line]
    if text:
        yield text, tuple(own)


def _is_in_a_list(text: str, own: list[Line], line: Line) -> bool:
    """After "You must not" on a line of its own, each item is under that not."""
    lead = own[0].text
    is_led = awaits_more(lead) and _NEGATION.search(lead) and text.startswith(lead)
    is_item = line.block == own[-1].block and own[1].text[0].isupper() and line.text[0].isupper()
    return bool(is_led and is_item and not (line.cells or re.search(r"[.!?,]$", text)))


def _is_one_name(lines: list[Line], large_px: float) -> bool:
    """A shop's or a product's, in large print on several lines."""
    *_, last, line = lines
    text = " ".join(each.text for each in lines)
    is_large = all(each.height_px > large_px and not each.cells for each in lines)
    is_near = 0 < line.box.top - last.box.top < 2 * last.height_px
    is_plain = (
        bool(re.fullmatch(r"(?:[^\W\d]|[ &'-])+", text)) and len(text.split()) <= MOST_NAME_WORDS
    )
    return is_large and is_near and is_plain and (last.block == line.block or not large_px)


def _leans_on(text: str, following: str) -> bool:
    """Parted, "Do not take more than" and "5 ml" would each say something else."""
    words = text.lower().split()
    if words[-1] in _LEANING or (not is_content(words[-1]) and len(words) > 2):
        return True
    is_open = len(words) > 2 and not re.search(r"\d|:", text)
    starts_anew = bool(re.match(r"[A-Z][a-z]", following) or _NEGATION.match(following))
    is_unmarked = following[0].isdigit() and text.split()[-1].islower()
    return not starts_anew and ((is_open and is_unmarked) or bool(_NEGATION.search(text)))


def _runs_on(text: str, last: Line, line: Line, lines: list[Line]) -> bool:
    if {last.role, line.role} & {"row", "columns", "note"} or last.region != line.region:
        return False
    if line.text.startswith((*BOXES, "•")) or text.endswith(BOXES):
        return False
    if re.fullmatch(r"(?:Dear|Hello|Hi) .{1,40},", text):
        return False
    if awaits_more(text) or re.search(r"[^\W\d]-$|[,&]$", text):
        return True
    if last.pieces or line.pieces or re.search(r"[.!?]\W?$", text):
        return False
    if re.match(r"[(\"']?[a-z]+\b(?![.@]\w)", line.text):
        return True
    if line.block == last.block and _leans_on(text, line.text):
        return True
    # Its first word would not have fitted on the line before.
    right = max(each.box.right for each in lines if each.block == last.block)
    word_px = (line.box.right - line.box.left) * (len(line.text.split()[0]) + 2) / len(line.text)
    is_prose = sum(word.islower() for word in last.text.split()) >= LEAST_WRAPPED_WORDS
    is_alike = line.block == last.block and line.role == last.role
    return is_alike and is_prose and last.box.right + word_px > right
