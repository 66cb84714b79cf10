"""Text cut, in one pass, into numbers and the gaps around them."""

import re

from assistant.findings import UNCLEAR
from assistant.language.english.numbers.amounts import BARE_POINT, CURRENCY, RAISED_RUN, read_amount
from assistant.language.english.numbers.identifiers import read_date, read_phone, read_time
from assistant.language.english.numbers.number import Kind, Number, word_before
from assistant.language.english.numbers.numerals import literal_words
from assistant.language.english.numbers.roman import ROMAN, read_roman
from assistant.language.english.numbers.units import LENGTHS
from assistant.language.english.numbers.wording import raised_words
from assistant.marks import FULL_SIZE, LOWERED

_SMALL = re.compile(rf"(?P<raised>{RAISED_RUN})|[{LOWERED}]+")
_START = re.compile(
    rf"\d|[+(]\d|{BARE_POINT}|{CURRENCY}|{re.escape(UNCLEAR)}|{_SMALL.pattern}|{ROMAN}"
)
_SHAPES = {"2": "squared", "3": "cubed"}
_LENGTH_WORDS = {
    *(word for short, name in LENGTHS.items() for word in (short, *name)),
    *("meter", "meters", "mile", "miles"),
}


def scan(text: str) -> tuple[list[Number], list[str]]:
    """There is a gap before each number and one after the last. Every digit is in a number."""
    numbers: list[Number] = []
    gaps: list[str] = []
    position = gap_start = 0
    while found := _START.search(text, position):
        start = found.start()
        number = (
            read_date(text, start)
            or read_time(text, start)
            or read_phone(text, start)
            or read_amount(text, start)
            or read_roman(text, start, numbers[-1] if numbers else None)
            or _read_small(text, start)
        )
        if number:
            number.follows = word_before(text, start).lower()
            gaps.append(text[gap_start:start])
            numbers.append(number)
            gap_start = number.end
        position = number.end if number else start + 1
    return numbers, [*gaps, text[gap_start:]]


def _read_small(text: str, start: int) -> Number | None:
    if not (found := _SMALL.match(text, start)):
        return None
    digits, word = found[0].translate(FULL_SIZE), word_before(text, start).lower()
    if not found["raised"]:
        is_formula = text[start - 1 : start].isalpha()
        words = f"{'' if is_formula else 'lowered '}{literal_words(digits)}"
    elif word in _LENGTH_WORDS - {"in"} and digits in _SHAPES:
        words = _SHAPES[digits]
    else:
        is_note = len(word) > 3 and digits[0].isdigit()  # a shorter word may be a symbol
        pause = "," if text[start - 1 : start].isalpha() else ""
        words = f"{pause} {'note' if is_note else 'raised'} {raised_words(digits)},"
    return Number(Kind.SMALL, found.end(), words)
