"""Roman numerals, where the words before them show that they are not letters."""

import re

from assistant.language.english.numbers.number import LABELS, Kind, Number, word_before
from assistant.language.english.vocabulary import word_set

# Up to 39. With L, C, D or M they are far more often sizes, initials and words.
ROMAN = r"(?<![^\W¹²³])(?=[IVX])X{0,3}(?:I[XV]|V?I{0,3})(?<=[IVX])"
_NUMERAL = re.compile(
    rf"({ROMAN})(?P<letter>[A-Ca-c])?(?![A-Za-z\d'\u2019À-ž])(?!(?<=\b[IVX])-[a-z])"  # V-neck
)
_CONTINUES = re.compile(r" ?[-\u2013/,&] ?| (?:and|or|to) ")
_VALUES = {"I": 1, "V": 5, "X": 10}
_ALSO_LETTERS = word_set("I V X IV XX XXX")
_GRADINGS = word_set("type stage phase grade")
_DETERMINERS = word_set("the a an this that one any each every some what which my his her our i")
_NOT_ROMAN = word_set("day week month line unit")  # "Day IV fluids"


def read_roman(text: str, start: int, previous: Number | None) -> Number | None:
    if not (found := _NUMERAL.match(text, start)):
        return None
    numeral, word = found[1], word_before(text, start)
    follows_word = bool(word) and text.endswith(f"{word} ", 0, start)
    is_labelled = (follows_word or word.lower() == "vol") and word.lower() in LABELS - _NOT_ROMAN
    if previous and previous.kind is Kind.ROMAN and _CONTINUES.fullmatch(text, previous.end, start):
        is_number = numeral != "I" and (numeral != "X" or previous.digits == "9")
    elif is_labelled:
        is_pronoun = numeral == "I" and _may_be_pronoun(text, start, found.end(), word)
        is_number = numeral != "X" and not is_pronoun
    else:  # Henry VIII
        is_named = follows_word and word[0].isupper()
        is_number = is_named and numeral not in _ALSO_LETTERS and not found["letter"]
    if not is_number:
        return None
    digits = str(_value(numeral))
    words = f"{digits} {found['letter'].upper()}" if found["letter"] else digits
    return Number(Kind.ROMAN, found.end(), words, digits=digits)


def _may_be_pronoun(text: str, start: int, end: int, label: str) -> bool:
    """As in "the part I like", and "in class I sat"."""
    if not re.match(r" [^\W\d]", text[end : end + 2]):
        return False
    if label.istitle():
        return False
    is_determined = word_before(text, start - len(label) - 1).lower() in _DETERMINERS
    return is_determined or (label.islower() and label not in _GRADINGS)


def _value(numeral: str) -> int:
    values = [_VALUES[letter] for letter in numeral]
    following = [*values[1:], 0]
    return sum(-v if v < after else v for v, after in zip(values, following, strict=True))
