"""Lines of print in, sentences to speak out."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from assistant.lexicon import is_word
from assistant.marks import RAISED
from assistant.narration.aiming import ADVICE, cut_off_warning
from assistant.narration.pronounce import pronounced
from assistant.narration.vocabulary import word_set
from assistant.results import UNCLEAR, Edge, Line, Problem

NO_TEXT = "No text found."
UNREADABLE = "There is print that I can't read."
PARTLY_UNCLEAR = "Some of the print was too unclear to read."
OTHER_SCRIPT = "There is print that I can't read, in another script."
MIRRORED = "The print is mirrored."
GAP = "Some unclear print, then:"
CLOSER = "Move closer, and hold still."
TOLERATED_UNCLEAR_SHARE = 0.03
_ABBREVIATIONS = word_set("mr mrs ms dr st no vol approx exp tel ref inc ltd co vs etc max min")
_SENTENCE_END = re.compile(r"""([^\s.]*)[.!?]["'\u201d\u2019)]* (?=["'\u201c\u2018(]?[A-Z])""")
_BULLET = re.compile(r"[-\u2013\u2022]")
_ENDS_IN_AMOUNT = re.compile(rf"\d(?:[.,]\d\d|[{RAISED}]{{2}})[-)]?(?: \S{{1,2}})?$")


def as_printed(lines: Iterable[Line]) -> str:
    """Empty if no word could be read."""
    blocks = groupby(lines, lambda line: line.block)
    text = "\n\n".join("\n".join(line.text for line in block) for _, block in blocks)
    return text if word_count(text) else ""


def word_count(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def page_heading(index: int, page_count: int) -> str:
    return f"Page {index + 1} of {page_count}."


def nothing_read(lines: list[Line], problem: Problem | None) -> str:
    if any(line.has_other_script for line in lines):
        return OTHER_SCRIPT
    if lines:
        return f"{UNREADABLE} {ADVICE[problem] if problem else CLOSER}"
    return f"{NO_TEXT} {ADVICE[problem]}" if problem else NO_TEXT


def advice_for(lines: list[Line]) -> str | None:
    """What would make a page that was partly read whole and sharp."""
    if edges := {edge for line in lines for edge in line.cut_by}:
        return cut_off_warning(edges)
    text = " ".join(line.text for line in lines if not line.has_other_script)
    return CLOSER if text.count(UNCLEAR) > TOLERATED_UNCLEAR_SHARE * word_count(text) else None


def read_aloud(lines: Iterable[Line]) -> Iterator[str]:
    """Each sentence as soon as its last line has come. Nothing at all if no word is legible."""
    warned: set[Edge] = set()
    anything_read = has_skipped = False
    seen: list[Line] = []
    for printed, edges in _passages(kept(lines, seen)):
        if word_count(printed) < max(1, printed.count(UNCLEAR)):  # scraps would only mislead
            has_skipped |= UNCLEAR in printed
            continue
        if seen[0].is_mirrored and not anything_read:
            yield MIRRORED
        if has_skipped:
            has_skipped = False
            yield GAP
        if edges - warned:
            warned |= edges
            yield cut_off_warning(warned)
        anything_read = True
        yield as_sentence(printed)
    if anything_read and any(UNCLEAR in line.text and not line.has_other_script for line in seen):
        yield PARTLY_UNCLEAR
    if anything_read and any(line.has_other_script for line in seen):
        yield OTHER_SCRIPT


def kept(lines: Iterable[Line], store: list[Line]) -> Iterator[Line]:
    for line in lines:
        store.append(line)
        yield line


def as_sentence(printed: str) -> str:
    said = pronounced(printed).rstrip(",;:")
    said = said[:1].upper() + said[1:]
    return said if re.search(r"[.!?]\W*$", said) else f"{said}."


def run_on(text: str, line: Line) -> str:
    """`text` with the next line added, and a word that was split between them made whole."""
    addition = line.text
    if line.upside_down:
        addition += f", or upside down, {line.upside_down}"
    if text.endswith(UNCLEAR) and addition.startswith(UNCLEAR):
        return text + addition.removeprefix(UNCLEAR)
    head, tail = re.search(r"([^\W\d]+)-$", text), re.match(r"[^\W\d]+", addition)
    if not (head and tail):
        return f"{text} {addition}".strip()
    is_compound = is_word(head[1]) and is_word(tail[0]) and not is_word(head[1] + tail[0])
    return text + addition if is_compound else text[:-1] + addition


def _passages(lines: Iterable[Line]) -> Iterator[tuple[str, set[Edge]]]:
    """Sentences, and rows that end in a price, with the edges that cut their lines."""
    text, edges, block = "", set[Edge](), None
    for line in lines:
        # A sentence runs on into the next column, and a sign's into letters of another size.
        runs_on = line.text[0].islower() or re.search(r"[^\W\d]-$", text)
        # Joined, two numbers could be heard as one, or a bullet's dash as a range or a minus.
        is_apart = line.block != block or _ENDS_IN_AMOUNT.search(text) or _BULLET.match(line.text)
        if text and is_apart and not (runs_on or _awaits_more(text)):
            yield text, edges
            text, edges = "", set()
        text, block = run_on(text, line), line.block
        edges |= line.cut_by
        while end := _first_sentence_end(text):
            yield text[:end].strip(), edges
            text, edges = text[end:], set(line.cut_by)
    if text:
        yield text, edges


def _awaits_more(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:no|not|don't|never|of|to|the|for|with|and|or)$", text))


def _first_sentence_end(text: str) -> int:
    for found in _SENTENCE_END.finditer(text):
        if len(found[1]) > 1 and found[1].lower() not in _ABBREVIATIONS:
            return found.end()
    return 0
