"""Tell print that was read, print that was not, and marks that are not print at all."""

import re
from collections.abc import Callable, Container

from assistant.findings import UNCLEAR
from assistant.marks import RAISED, VULGAR
from assistant.vision.text.glyphs import DISPUTED
from assistant.vision.text.recognise import Reading, Word
from assistant.vision.text.strips import Strip

SURE_LINE = 0.75
CLEAN_LINE = 0.9  # in a line below this, letters must be as sure as digits
SURE_LETTER = 0.6
SURE_DIGIT = 0.9
SURE_LONE_MARK = 0.9
PLAINLY_PRINT_SCORE = 0.7
_DIGIT = rf"[\d{RAISED}⁻{''.join(VULGAR)}]"
_AMOUNT = re.compile(rf"[-$£€]\d|\d[.,]\d|\d[.,]?[{RAISED}]|[{''.join(VULGAR)}]")
_NUMBER = re.compile(rf"{_DIGIT}+(?:[.,:/\u2044]{_DIGIT}+)*")


def is_plainly_print(strip: Strip) -> bool:
    return strip.score > PLAINLY_PRINT_SCORE and strip.aspect >= 2.5


def legible_text(
    strip: Strip,
    reading: Reading,
    read_again: Callable[[], Reading],
    unreadable: Container[Word] = (),
) -> str:
    """The words, with UNCLEAR for each run of doubtful ones. Empty for a stray mark."""
    letters = sum(character.isalnum() for character in reading.text)
    # However short, a number with a sign, a point or a small digit is no stray mark.
    is_amount = bool(_AMOUNT.search(reading.text)) and strip.score > PLAINLY_PRINT_SCORE
    is_print = is_plainly_print(strip) or is_amount
    if letters <= 2 and strip.aspect < 2.5 and not is_amount:
        is_sign = letters or reading.text in ("&", "%", "$", "£", "€", "+", "=")
        is_sure = reading.confidence > SURE_LONE_MARK and strip.score > PLAINLY_PRINT_SCORE
        is_trusted = all(word.trust > DISPUTED for word in reading.words)
        return (reading.text if is_trusted else UNCLEAR) if is_sign and is_sure else ""
    if not letters and reading.confidence > SURE_LINE:  # a rule of dashes or stars
        return ""
    if reading.confidence < SURE_LINE:
        return UNCLEAR if is_print else ""
    sure_letter = SURE_LETTER if reading.confidence > CLEAN_LINE else SURE_DIGIT
    words: list[str] = []
    for word in reading.words:
        is_sure = word not in unreadable and _is_sure(word, sure_letter, read_again)
        if is_sure or (words[-1:] != [UNCLEAR] and any(map(str.isalnum, word.text))):
            words.append(word.text if is_sure else UNCLEAR)
    return " ".join(words) if words != [UNCLEAR] or is_print else ""


def _is_sure(word: Word, sure_letter: float, read_again: Callable[[], Reading]) -> bool:
    """Doubtful print is read again at another scale, and stands only if the two agree."""
    if word.trust <= DISPUTED:
        return False
    for number in _NUMBER.finditer(word.text):
        least = min(word.trust, *word.confidences[number.start() : number.end()])
        if least < SURE_DIGIT and number[0] not in _numbers(read_again()):
            return False
    letters = [p for c, p in zip(word.text, word.confidences, strict=True) if c.isalpha()]
    return min(letters, default=1) >= sure_letter or _bare(word.text) in _bare(read_again().text)


def _numbers(reading: Reading) -> list[str]:
    undisputed = [word.text for word in reading.words if word.trust > DISPUTED]
    return _NUMBER.findall(" ".join(undisputed))


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
