"""Printed text, respelled so that a voice says it as a person would.

No sign, point or digit of a number is lost or added. What cannot be told from the print is said as
printed ("dash", "slash", "comma"), so that the listener can judge.
"""

import re

from assistant.language.english.numbers.dashes import settle_dashes
from assistant.language.english.numbers.glyphs import plain_glyphs
from assistant.language.english.numbers.marks import gap_words, settle_brackets
from assistant.language.english.numbers.numerals import digit_by_digit
from assistant.language.english.numbers.scanning import scan
from assistant.language.english.numbers.wording import words_for
from assistant.language.english.vocabulary import word_set
from assistant.lexicon import is_word

__all__ = ["digit_by_digit", "printable", "pronounced"]

# Spelled out even though they are also words, or can be pronounced as one.
_INITIALS = word_set("am pm id uk usa eu atm url ip ac dc")
_CAPITALS = re.compile(r"(?<![\w'])[^\W\d_a-z]{2,}(?:'[A-Z]+)?(?!\w)|(?<=[A-Z]{2} )A(?= [A-Z]{2})")
# Where these are not numbers, eSpeak would still say "roman four drip". (iv) numbers a list.
_NOT_NUMERALS = re.compile(r"\b(?:IV|iv|XXX?)\b(?!\))")
_DECIMAL_COMMA = re.compile(r"0,\d+|[\d. ]+,\d\d?")
_SPACE_BEFORE_PAUSE = re.compile(r" (?=[,;:!?)](?!\w)|\.(?!\S))")
_NEEDLESS_COMMA = re.compile(r",(?=[,.;:!?)](?!\d))")


def printable(text: str) -> str:
    """On one line, and without the control characters that could steer a terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def pronounced(text: str) -> str:
    said = " ".join(_with_numbers_worded(plain_glyphs(printable(text))).split())
    said = _NEEDLESS_COMMA.sub("", _SPACE_BEFORE_PAUSE.sub("", said))
    said = _NOT_NUMERALS.sub(lambda found: " ".join(found[0].upper()), said)
    return _CAPITALS.sub(_capitals, said)


def _with_numbers_worded(text: str) -> str:
    numbers, gaps = scan(text)
    settle_dashes(numbers, gaps)
    settle_brackets(numbers, gaps)
    among_decimal_commas = any(
        number.is_measured and _DECIMAL_COMMA.fullmatch(number.digits) for number in numbers
    )
    neighbours = zip([None, *numbers], gaps, [*numbers, None], strict=True)
    before, *afters = (gap_words(*three) for three in neighbours)
    parts = [before]
    for number, after in zip(numbers, afters, strict=True):
        words = words_for(number, among_decimal_commas=among_decimal_commas)
        if number is numbers[-1] and not after:
            words = words.rstrip(",")
        # B12 and 1990s stay joined; words must not run into their neighbours.
        if words != number.digits:
            is_joined = words[0].isdigit() and not number.currency
            words = " " * (parts[-1][-1:].isalnum() and not is_joined) + words
            words += " " * after[:1].isalnum()
        parts += [words, after]
    return "".join(parts)


def _capitals(found: re.Match[str]) -> str:
    """Voices spell out words in capitals, and mumble initials in lower case."""
    word = found[0].lower()
    can_be_said = is_word(word) or (len(word) > 3 and re.search("[aeiouy]", word))
    return word if can_be_said and word not in _INITIALS else found[0]
