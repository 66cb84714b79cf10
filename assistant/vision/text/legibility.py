"""Tell print that was read, print that was not, and marks that are not print at all."""

import re
from collections.abc import Callable

from assistant.results import UNCLEAR
from assistant.vision.text.recognise import Reading, Word
from assistant.vision.text.strips import Strip

SURE_LINE = 0.75
SURE_WORD = 0.7
SURE_DIGIT = 0.9
SURE_LONE_MARK = 0.85
PLAINLY_PRINT_SCORE = 0.7
_NUMBER = re.compile(r"\d+(?:[.,:/]\d+)*")


def legible_text(strip: Strip, reading: Reading, read_again: Callable[[], Reading]) -> str:
    """The words, with UNCLEAR for each run of doubtful ones. Empty for a stray mark."""
    letters = sum(character.isalnum() for character in reading.text)
    if letters <= 2 and strip.aspect < 2.5:
        is_sign = letters or reading.text in ("&", "%", "$", "£", "€", "+", "=")
        return reading.text if is_sign and reading.confidence > SURE_LONE_MARK else ""
    if not letters and reading.confidence > SURE_LINE:  # a rule of dashes or stars
        return ""
    if reading.confidence < SURE_LINE:
        return UNCLEAR if strip.score > PLAINLY_PRINT_SCORE and strip.aspect >= 2.5 else ""
    words: list[str] = []
    for word in reading.words:
        text = word.text if _is_sure(word, read_again) else UNCLEAR
        if text != UNCLEAR or (words[-1:] != [UNCLEAR] and any(map(str.isalnum, word.text))):
            words.append(text)
    return " ".join(words)


def _is_sure(word: Word, read_again: Callable[[], Reading]) -> bool:
    """Doubtful print is read again at another scale, and stands only if the two agree."""
    for number in _NUMBER.finditer(word.text):
        is_doubtful = min(word.confidences[number.start() : number.end()]) < SURE_DIGIT
        if is_doubtful and number[0] not in _NUMBER.findall(read_again().text):
            return False
    return sum(word.confidences) / len(word.text) >= SURE_WORD or (
        word.text in read_again().text.split()
    )
