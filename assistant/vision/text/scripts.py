"""Tell print in a script that we cannot read, which the recogniser takes for Latin letters."""

from collections.abc import Callable

from assistant.lexicon import is_word
from assistant.marks import LATIN_LOOKALIKES
from assistant.vision.text.recognise import Reading, Word

FOREIGN_ABOVE = 0.6
SURE_OF_OTHER_SCRIPT = 0.8
_LOOKALIKES = frozenset(LATIN_LOOKALIKES.values())


def is_foreign(reading: Reading) -> bool:
    """In whole or in part."""
    if any(map(_is_foreign_word, reading.words)):
        return True
    return reading.foreign > FOREIGN_ABOVE and not any(_is_read(word) for word in reading.words)


def foreign_words(reading: Reading, page_is_foreign: Callable[[], bool]) -> set[Word]:
    """A word may be made wholly of letters that look Latin. The print around it then decides."""
    alike = {word for word in reading.words if _may_be_either(word)}
    plain = set(filter(_is_foreign_word, reading.words))
    if is_foreign(reading):
        return {w for w in reading.words if _letters(w) and not _is_read(w)} | alike | plain
    return alike if alike and page_is_foreign() else set()


def _is_foreign_word(word: Word) -> bool:
    is_english = is_word(_letters(word)) and min(word.confidences) > 0.9
    is_long = len(_letters(word)) > 2
    return word.foreign > FOREIGN_ABOVE and is_long and not (is_english or _is_read(word))


def _is_read(word: Word) -> bool:
    """As English, or in a script that the settings ask for."""
    letters = _letters(word)
    if any(letter > "\u036f" for letter in letters):
        return sum(word.confidences) > SURE_OF_OTHER_SCRIPT * len(word.confidences)
    if word.foreign < 1 - FOREIGN_ABOVE:
        return len(word.text) > 2 and min(word.confidences) > 0.5
    return len(letters) > 3 and is_word(letters) and min(word.confidences) > 0.9


def _may_be_either(word: Word) -> bool:
    letters = _letters(word)
    is_english = len(letters) > 3 and is_word(letters)
    return len(letters) > 1 and set(letters) <= _LOOKALIKES and not is_english


def _letters(word: Word) -> str:
    return "".join(filter(str.isalpha, word.text))
