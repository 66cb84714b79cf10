"""The most prominent text, and how much more there is."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby

from assistant.findings import UNCLEAR, Audible, CutOff, Line, MoreToRead, Note, Quotation
from assistant.language.english.passages import run_on
from assistant.language.english.scraps import without_scraps
from assistant.language.identify import language_of
from assistant.lexicon import word_count

MAX_QUOTED_WORDS = 20
SHORT_BLOCK_WORDS = 12
LEAST_PRINT_HEIGHTS = 7
NEAR_HEIGHTS = 1.2

Block = list[Line]


def text_in_view(lines: Sequence[Line]) -> Iterator[Audible]:
    lines = without_scraps(lines)
    total_words = _words(lines)
    unclear = _text(lines).count(UNCLEAR)
    unread = Note("other script") if any(line.has_other_script for line in lines) else None
    if total_words <= unclear:  # scraps of a label would only mislead
        # One short smudge in a scene is as likely a handle or a vent.
        if unread or total_words or sum(map(_length_in_heights, lines)) > LEAST_PRINT_HEIGHTS:
            yield unread or Note("unreadable")
        return
    # As likely a shape as a letter, or at the picture's edge, as a digit.
    if len(_text(lines)) == 1 and (lines[0].cut_by or not lines[0].text.isdigit()):
        return
    quoted = prominent_lines(lines)
    if quoted:
        if edges := frozenset(edge for line in quoted for edge in line.cut_by):
            yield CutOff(edges)
        printed = reduce(run_on, quoted, "")
        # A bare number is as likely a sticker as a label.
        yield Quotation(
            printed,
            "extract" if _has_word(printed) else "number",
            upside_down=quoted[0].upside_down,
            language=language_of(_text(lines)),
        )
    if rest := total_words - _words(quoted):
        yield MoreToRead(rest, bool(quoted))
    elif any(UNCLEAR in line.text for line in lines if line not in quoted):
        yield unread or Note("more unreadable")


def prominent_lines(lines: Sequence[Line]) -> list[Line]:
    """The largest print with all that belongs to it, or nothing if that is too long to say."""
    blocks = [list(block) for _, block in groupby(lines, lambda line: line.block)]
    worded = [block for block in blocks if any(_has_word(line.text) for line in block)]
    if not worded:
        is_number = _words(lines) <= 3 and re.search(r"\d", _text(lines))
        return list(lines) if is_number and UNCLEAR not in _text(lines) else []
    largest = max(worded, key=lambda block: max(line.height_px for line in block))
    # Small print beside large print may be its "do not", or its unit.
    cluster = [largest]
    for member in cluster:
        cluster += [b for b in blocks if b not in cluster and _belongs(b, member)]
    neighbours = [b for b in cluster if b is largest or _belongs(b, largest)]
    for choice in (blocks if _words(lines) <= 6 else cluster, neighbours):
        chosen = [line for block in blocks if block in choice for line in block]
        if _words(chosen) <= MAX_QUOTED_WORDS:
            return chosen
    return []


def _belongs(block: Block, other: Block) -> bool:
    """Near, and not a paragraph that stands by itself."""
    stands_alone = _words(block) > SHORT_BLOCK_WORDS and (
        block[0].box.top > other[0].box.top or re.search(r"[.!?]$", block[-1].text)
    )
    return not stands_alone and any(_is_near(one, two) for one in block for two in other)


def _is_near(one: Line, other: Line) -> bool:
    across = max(one.box.left - other.box.right, other.box.left - one.box.right)
    down = max(one.box.top - other.box.bottom, other.box.top - one.box.bottom)
    return max(across, down) < NEAR_HEIGHTS * max(one.height_px, other.height_px)


def _length_in_heights(line: Line) -> float:
    return (line.box.right - line.box.left) / line.height_px


def _has_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", text))


def _text(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines)


def _words(lines: Sequence[Line]) -> int:
    return word_count(_text(lines))
