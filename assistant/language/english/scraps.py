"""Scraps: print that was read, but is only part of a word, or a mark taken for letters."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.findings import UNCLEAR, Line
from assistant.language.english.goods import goods_printed
from assistant.language.english.numbers.units import UNITS
from assistant.lexicon import is_word, is_word_ending

MOST_WORDS = 4  # in a longer line, the words around a scrap show it for what it is
_TRADE_MARK = re.compile(r"(?:TM|MC|MD|SM)+")


def without_scraps(lines: Sequence[Line]) -> list[Line]:
    """With each scrap marked unclear, and with it any bare number whose meaning it held."""
    found = []
    for line, earlier in zip(lines, ["", *(line.text for line in lines)], strict=False):
        words = line.text.split()
        if len(words) <= MOST_WORDS and not earlier.endswith("-"):
            kept = [UNCLEAR if _is_scrap(word, line) else word for word in words]
            if kept != words:
                is_worded = re.search(r"[^\W\d_]{2}", " ".join(kept))
                line = replace(line, text=" ".join(kept) if is_worded else UNCLEAR)
        found.append(line)
    return found


def _is_scrap(word: str, line: Line) -> bool:
    bare = word.strip("\"'()*,.:;!?")
    if not bare.isalpha() or len(bare) < 2 or bare.lower() in UNITS or _is_a_good(bare):
        return False
    if word in line.shaky_words:
        return len(bare) < 4 or not is_word(bare)
    if is_word(bare):
        return False
    if _TRADE_MARK.fullmatch(bare) or (bare.islower() and not re.search("[aeiouy]|[^a-z]", bare)):
        return True
    # A capital shows where a name begins. Without one, the start may be hidden.
    may_lack_start = bare.islower() or (bare.isupper() and len(bare) > 4)
    return may_lack_start and line.text.startswith(bare) and is_word_ending(bare)


def _is_a_good(word: str) -> bool:
    """A misreading is not likely to spell one, unless it is short."""
    return len(word) > 3 and bool(goods_printed(word))
