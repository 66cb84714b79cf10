"""The text that names a thing, or else the most prominent, and how much more there is."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, takewhile

from assistant.findings import UNCLEAR, Audible, CutOff, Line, MoreToRead, Note, Quotation
from assistant.language.english.gist import decisive_words
from assistant.language.english.passages import run_on
from assistant.language.english.scraps import without_scraps
from assistant.language.identify import language_of
from assistant.lexicon import is_word, word_count
from assistant.tasks.steps.packet_print import has_word, naming_lines, without_artwork

MAX_QUOTED_WORDS = 20
SHORT_BLOCK_WORDS = 12
LEAST_PRINT_HEIGHTS = 7
NEAR_HEIGHTS = 1.2
MOST_BRAND_WORDS = 3
SMALL_PRINT_SHARE = 0.4  # of the height of what names a packet

Block = list[Line]


def text_in_view(lines: Sequence[Line], *, on_goods: bool = False) -> Iterator[Audible]:
    """`on_goods`: the picture is of a packet or produce, whose print is no document."""
    lines = without_scraps(lines)
    lines = without_artwork(lines) if on_goods else lines
    total_words = _words(lines)
    # On a packet, one word that is read is worth saying, whatever is unclear around it.
    unclear = 0 if on_goods and has_word(_text(lines)) else _text(lines).count(UNCLEAR)
    unread = Note("other script") if any(line.has_other_script for line in lines) else None
    if total_words <= unclear:  # scraps of a label would only mislead
        # One short smudge in a scene is as likely a handle or a vent.
        if unread or total_words or sum(map(_length_in_heights, lines)) > LEAST_PRINT_HEIGHTS:
            yield unread or Note("unreadable")
        return
    # As likely a shape as a letter, or at the picture's edge, as a digit.
    if len(_text(lines)) == 1 and (lines[0].cut_by or not lines[0].text.isdigit()):
        return
    quoted, telling = _on_packet(lines) if on_goods else _on_anything(lines)
    if quoted:
        if edges := frozenset(edge for line in telling for edge in line.cut_by):
            yield CutOff(edges)
        printed = reduce(run_on, quoted, "")
        # A bare number is as likely a sticker as a label.
        yield Quotation(
            printed,
            "extract" if has_word(printed) else "number",
            upside_down=quoted[0].upside_down,
            language=language_of(_text(lines)),
        )
    if rest := total_words - _words(quoted):
        yield MoreToRead(rest, bool(quoted))
    elif any(UNCLEAR in line.text for line in lines if line not in quoted):
        yield unread or Note("more unreadable")


def _on_anything(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The lines to quote, and those of them that matter if they are cut off."""
    quoted, naming = prominent_lines(lines), naming_lines(lines)
    is_brand = 0 < _words([line for line in quoted if UNCLEAR not in line.text]) <= MOST_BRAND_WORDS
    if naming and not any(line in quoted for line in naming) and (is_brand or not quoted):
        name = _with_what_qualifies(naming[0], lines)
        if _words(name) <= MAX_QUOTED_WORDS:
            brand = [line for line in quoted if UNCLEAR not in line.text and line not in name]
            return [line for line in lines if line in brand + name], name
    if _text(quoted).count(UNCLEAR) > max(1, _words(quoted) / 2):
        return [], []
    return quoted, [line for line in quoted if line.text != UNCLEAR]


def _on_packet(lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """Its name, its brand and what stands close by them. The rest is the shelf's, or small."""
    legible = [line for line in lines if line.text != UNCLEAR]
    worded = [line for line in legible if has_word(line.text)]
    if not worded:
        return _on_anything([line for line in legible if not line.cut_by])
    # What the picture's edge cuts is a neighbour's, unless there is nothing else.
    brand = max(worded, key=lambda line: line.height_px / (2 if line.cut_by else 1))
    key = min(naming_lines(legible), key=lambda line: bool(line.cut_by), default=brand)
    name = _with_what_qualifies(key, legible)
    beside = [
        line
        for line in legible
        if (_is_near(line, key) or _is_near(line, brand) or line.block == brand.block)
        and line.height_px > SMALL_PRINT_SHARE * key.height_px
        and not line.cut_by
        and (line.block != key.block or key is brand)
    ]
    for choice in ([*name, brand, *beside], [*name, brand], name):
        chosen: dict[str, Line] = {}
        for line in (line for line in legible if line in choice):
            chosen.setdefault(line.text.lower(), line)
        if _words(quoted := list(chosen.values())) <= MAX_QUOTED_WORDS:
            return quoted, [key]
    return [], []


def _with_what_qualifies(key: Line, lines: Sequence[Line]) -> list[Line]:
    """The rest of its block, but not a translation of it, and any "no" close by."""

    def is_english(line: Line) -> bool:
        words = re.findall(r"[^\W\d_]{3,}", line.text)
        return sum(map(is_word, words)) > len(words) / 2 or not words

    def negates(line: Line) -> bool:
        return _is_near(line, key) and any(map(str.isalpha, decisive_words(line.text)))

    block = [line for line in lines if line.block == key.block and line.text != UNCLEAR]
    place = block.index(key)
    own = [
        *takewhile(is_english, block[:place][::-1]),
        key,
        *takewhile(is_english, block[place + 1 :]),
    ]
    return [line for line in lines if line in own or negates(line)]


def prominent_lines(lines: Sequence[Line]) -> list[Line]:
    """The largest print with all that belongs to it, or nothing if that is too long to say."""
    blocks = [list(block) for _, block in groupby(lines, lambda line: line.block)]
    worded = [block for block in blocks if any(has_word(line.text) for line in block)]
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


def _text(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines)


def _words(lines: Sequence[Line]) -> int:
    return word_count(_text(lines))
