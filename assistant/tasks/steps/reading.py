"""Lines of print in; passages, and what must be known about them, out."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from assistant.findings import UNCLEAR, Audible, CutOff, Edge, Line, Note, Quotation
from assistant.language.english.passages import passages
from assistant.lexicon import word_count

T = TypeVar("T")
TOLERATED_UNCLEAR_SHARE = 0.03


def as_printed(lines: Iterable[Line]) -> str:
    """Empty if no word could be read."""
    blocks = groupby(lines, lambda line: line.block)
    text = "\n\n".join("\n".join(line.text for line in block) for _, block in blocks)
    return text if word_count(text) else ""


def advice_for(lines: list[Line]) -> Audible | None:
    """What would make a page that was partly read whole and sharp."""
    if edges := frozenset(edge for line in lines for edge in line.cut_by):
        return CutOff(edges)
    text = " ".join(line.text for line in lines if not line.has_other_script)
    is_unclear = text.count(UNCLEAR) > TOLERATED_UNCLEAR_SHARE * word_count(text)
    return Note("move closer") if is_unclear else None


def read_through(lines: Iterable[Line]) -> Iterator[Audible]:
    """Each passage as soon as its last line has come. Nothing at all if no word is legible."""
    warned: frozenset[Edge] = frozenset()
    last_block: int | None = None  # until something is read
    has_skipped = False
    seen: list[Line] = []
    for printed, edges, block in passages(kept(lines, seen)):
        if word_count(printed) < max(1, printed.count(UNCLEAR)):  # scraps would only mislead
            has_skipped |= UNCLEAR in printed
            continue
        if seen[0].is_mirrored and last_block is None:
            yield Note("mirrored")
        if has_skipped:
            has_skipped = False
            yield Note("gap")
        if edges - warned:
            warned |= edges
            yield CutOff(warned)
        yield Quotation(printed, "passage", block != last_block, seen[0].upside_down)
        last_block = block
    if last_block is None:
        return
    if any(UNCLEAR in line.text and not line.has_other_script for line in seen):
        yield Note("partly unclear")
    if any(line.has_other_script for line in seen):
        yield Note("other script")


def kept(items: Iterable[T], store: list[T]) -> Iterator[T]:
    for item in items:
        store.append(item)
        yield item
