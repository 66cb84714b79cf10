"""Lines of print in; passages, and what must be known about them, out."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain, groupby

from assistant.findings import (
    UNCLEAR,
    Audible,
    CutOff,
    Edge,
    Line,
    Note,
    Quotation,
    RegionStart,
    Transcript,
)
from assistant.language.english.drawn import is_plain
from assistant.language.english.passages import Passage, passages
from assistant.language.identify import ENGLISH, is_plainly_english, language_of
from assistant.lexicon import word_count

TOLERATED_UNCLEAR_SHARE = 0.03
OPENING_PASSAGES = 6
OWN_LANGUAGE_WORDS = 6  # a passage so long may differ from its page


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
    region, has_skipped = None, False
    seen: list[Line] = []
    for (printed, edges, line), language in _with_languages(passages(kept(lines, seen))):
        is_drawn = line.cells or not is_plain(printed)
        if word_count(printed) < max(1, printed.count(UNCLEAR)) and not is_drawn:
            has_skipped |= UNCLEAR in printed  # scraps would only mislead
            continue
        if seen[0].is_mirrored and last_block is None:
            yield Note("mirrored")
        if has_skipped:
            has_skipped = False
            yield Note("gap")
        if edges - warned:
            warned |= edges
            yield CutOff(warned)
        if line.region and line.region != region:
            yield RegionStart(line.region)
        is_first, upside_down = line.block != last_block, seen[0].upside_down
        yield Quotation(printed, "passage", is_first, upside_down, line.role, line.cells, language)
        last_block, region = line.block, line.region
    if last_block is None:
        return
    if any(UNCLEAR in line.text and not line.has_other_script for line in seen):
        yield Note("partly unclear")
    if any(line.has_other_script for line in seen):
        yield Note("other script")


def transcript_of(text: str) -> Transcript:
    return Transcript(text, language_of(text))


def _with_languages(found: Iterator[Passage]) -> Iterator[tuple[Passage, str | None]]:
    """English starts at once. Any other page is read to its end first, to be sure of it."""
    held: list[Passage] = []
    page_language: str | None = ENGLISH
    for passage in found:
        held.append(passage)
        if is_plainly_english(" ".join(each.printed for each in held[-OPENING_PASSAGES:])):
            break
    else:
        page_language = language_of(" ".join(each.printed for each in held))
    for passage in chain(held, found):
        # Names and addresses, with their capitals, tell nothing of a language.
        is_prose = sum(word.islower() for word in passage.printed.split()) >= OWN_LANGUAGE_WORDS
        yield passage, (is_prose and language_of(passage.printed)) or page_language


def kept[T](items: Iterable[T], store: list[T]) -> Generator[T]:
    for item in items:
        store.append(item)
        yield item
