"""Which of the print on a packet says what it is."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.findings import UNCLEAR, Line
from assistant.language.english.goods import goods_printed
from assistant.lexicon import word_count
from assistant.marks import BLANK, BOXES, STRUCK

NAMING_HEIGHT_SHARE = (
    0.35  # of the tallest words: smaller print is a recipe, or on the shelf behind
)
MOST_NAMING_WORDS = 6


def naming_lines(lines: Sequence[Line]) -> list[Line]:
    """Short, large lines that give a food or a product. The tallest is first."""
    worded = [line for line in lines if has_word(line.text)]
    least_px = NAMING_HEIGHT_SHARE * max((line.height_px for line in worded), default=0)
    found = [
        line
        for line in worded
        if line.height_px >= least_px
        and word_count(line.text) <= MOST_NAMING_WORDS
        and goods_printed(line.text)
        and not (_is_marked(line) or line.cells)
    ]
    return sorted(found, key=lambda line: -line.height_px)


def without_artwork(lines: Sequence[Line]) -> list[Line]:
    """A packet's pictures and logos come out as tick boxes, blanks and unclear words."""
    found = []
    for line in lines:
        words = [] if _is_marked(line) else line.text.replace(BLANK, "").split()
        if UNCLEAR in words:  # a number means nothing without the word beside it
            words = [word for word in words if has_word(word) and not re.search(r"\d", word)]
        kept: list[str] = []
        for word in words:  # packets stand side by side, and say the same
            if not (has_word(word) and word.lower() in map(str.lower, kept)):
                kept.append(word)
        text = " ".join(kept) or UNCLEAR
        found.append(replace(line, text=text, role="text", cells=(), has_other_script=False))
    return found


def _is_marked(line: Line) -> bool:
    """If the mark is real, the words are false without it."""
    return any(mark in line.text for mark in (*BOXES, STRUCK))


def has_word(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", text))
