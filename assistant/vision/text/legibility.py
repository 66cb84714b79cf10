"""Tell print that was read, print that was not, and marks that are not print at all."""

import re
from collections.abc import Callable

from assistant.results import UNCLEAR
from assistant.vision.text.recognise import Reading, Word
from assistant.vision.text.strips import Strip

SURE_LINE = 0.75
CLEAN_LINE = 0.9  # in a line below this, letters must be as sure as digits
SURE_LETTER = 0.6
SURE_DIGIT = 0.9
SURE_LONE_MARK = 0.9
PLAINLY_PRINT_SCORE = 0.7
_NUMBER = re.compile(r"\d+(?:[.,:/]\d+)*")


def is_plainly_print(strip: Strip) -> bool:
    return strip.score > PLAINLY_PRINT_SCORE and strip.aspect >= 2.5


def legible_text(strip: Strip, reading: Reading, read_again: Callable[[], Reading]) -> str:
    """The words, with UNCLEAR for each run of doubtful ones. Empty for a stray mark."""
    letters = sum(character.isalnum() for character in reading.text)
    if letters <= 2 and strip.aspect < 2.5:
        is_sign = letters or reading.text in ("&", "%", "$", "£", "€", "+", "=")
        is_sure = reading.confidence > SURE_LONE_MARK and strip.score > PLAINLY_PRINT_SCORE
        return reading.text if is_sign and is_sure else ""
    if not letters and reading.confidence > SURE_LINE:  # a rule of dashes or stars
        return ""
    if reading.confidence < SURE_LINE:
        return UNCLEAR if is_plainly_print(strip) else ""
    sure_letter = SURE_LETTER if reading.confidence > CLEAN_LINE else SURE_DIGIT
    words: list[str] = []
    for word in reading.words:
        text = word.text if _is_sure(word, sure_letter, read_again) else UNCLEAR
        if text != UNCLEAR or (words[-1:] != [UNCLEAR] and any(map(str.isalnum, word.text))):
            words.append(text)
    return " ".join(words) if words != [UNCLEAR] or is_plainly_print(strip) else ""


def _is_sure(word: Word, sure_letter: float, read_again: Callable[[], Reading]) -> bool:
    """Doubtful print is read again at another scale, and stands only if the two agree."""
    for number in _NUMBER.finditer(word.text):
        is_doubtful = min(word.confidences[number.start() : number.end()]) < SURE_DIGIT
        if is_doubtful and number[0] not in _NUMBER.findall(read_again().text):
            return False
    letters = [p for c, p in zip(word.text, word.confidences, strict=True) if c.isalpha()]
    return min(letters, default=1) >= sure_letter or _bare(word.text) in _bare(read_again().text)


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
