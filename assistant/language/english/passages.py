"""Lines of English print, joined and cut into sentences and rows."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from assistant.findings import UNCLEAR, Box, Edge, Line
from assistant.language.english.drawn import labelled
from assistant.language.english.vocabulary import word_set
from assistant.lexicon import is_word
from assistant.marks import BLANK, BOXES, RAISED, STRUCK

_ABBREVIATIONS = word_set("mr mrs ms dr st no vol approx exp tel ref inc ltd co vs etc max min")
_SENTENCE_END = re.compile(r"""([^\s.]*)[.!?]["'\u201d\u2019)]* (?=["'\u201c\u2018(]?[A-Z])""")
_BULLET = re.compile(r"[-\u2013\u2022]")
_ENDS_IN_AMOUNT = re.compile(rf"\d(?:[.,]\d\d|[{RAISED}]{{2}})[-)]?(?: \S{{1,2}})?$")


class Passage(NamedTuple):
    printed: str
    cut_by: set[Edge]
    line: Line  # in which it begins


def passages(lines: Iterable[Line]) -> Iterator[Passage]:
    """Each sentence, or row that ends in a price, as soon as its last line has come."""
    text, edges = "", set[Edge]()
    first = last = Line("", -1, Box(0, 0, 0, 0), 0)
    for line in lines:
        # A sentence runs on into the next column, and a sign's into letters of another size.
        runs_on = line.text[0].islower() or re.search(r"[^\W\d]-$", text) or awaits_more(text)
        # Joined, two numbers could be heard as one, or a bullet's dash as a range or a minus.
        is_apart = bool(
            (line.block, line.role) != (last.block, last.role)
            or _ENDS_IN_AMOUNT.search(text)
            or _BULLET.match(line.text)
        )
        # An option's label may wrap, but its box says nothing of any other line.
        is_apart |= _has_box(text) or text.endswith(BLANK) or BLANK in line.text
        has_ended = last.cells or last.role == "note" or text.endswith(BOXES)
        is_new = _stands_alone(line) or line.region != last.region
        if text and (has_ended or is_new or (is_apart and not runs_on)):
            yield Passage(text, edges, first)
            text, edges = "", set()
        first = first if text else line
        text, last = run_on(text, line), line
        edges |= line.cut_by
        while not _stands_alone(first) and (end := first_sentence_end(text)):
            yield Passage(text[:end].strip(), edges, first)
            text, edges, first = text[end:], set(line.cut_by), line
    if text:
        yield Passage(text, edges, first)


def run_on(text: str, line: Line) -> str:
    """`text` with the next line added, and a word that was split between them made whole."""
    addition = labelled(line.cells) if line.cells else line.text
    if text and (_stands_alone(line) or (_has_box(text) and not addition[0].islower())):
        return f"{text}\n{addition}"  # a box says nothing of any other line
    if text.endswith(UNCLEAR) and addition.startswith(UNCLEAR):
        return text + addition.removeprefix(UNCLEAR)
    head, tail = re.search(r"([^\W\d]+)-$", text), re.match(r"[^\W\d]+", addition)
    if not (head and tail):
        return f"{text} {addition}".strip()
    is_compound = is_word(head[1]) and is_word(tail[0]) and not is_word(head[1] + tail[0])
    return text + addition if is_compound else text[:-1] + addition


def _stands_alone(line: Line) -> bool:
    return line.role in ("row", "columns", "note") or _has_box(line.text)


def _has_box(text: str) -> bool:
    return any(box in text for box in BOXES)


def awaits_more(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:no|not|don't|never|of|to|the|for|with|and|or)$", text))


def first_sentence_end(text: str) -> int:
    for found in _SENTENCE_END.finditer(text):
        is_struck = text.count(STRUCK, 0, found.end()) % 2
        if len(found[1]) > 1 and found[1].lower() not in _ABBREVIATIONS and not is_struck:
            return found.end()
    return 0
