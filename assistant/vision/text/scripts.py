"""Tell print in a script that we cannot read, which the recogniser takes for Latin letters."""

from collections.abc import Callable

from assistant.lexicon import is_word
from assistant.marks import LATIN_LOOKALIKES
from assistant.vision.text.glyphs import FOREIGN_WORD_ABOVE
from assistant.vision.text.recognise import Reading, Word

FOREIGN_STRIP_ABOVE = 0.45
LEAST_LOOKALIKE_LETTERS = 8  # in a word that is not English; so many are seldom chance
PLAINLY_LATIN_BELOW = 0.1
SURE_OF_OTHER_SCRIPT = 0.8
_LOOKALIKES = frozenset(LATIN_LOOKALIKES.values()) | set("mnu")  # the last three, in italics


def is_foreign(reading: Reading) -> bool:
    """In whole or in part."""
    words = reading.words
    if any(
        _may_be_either(w) and w.text.isupper() and len(_letters(w)) >= LEAST_LOOKALIKE_LETTERS
        for w in words
    ):
        return True
    if len(words) == 1 and _may_be_either(words[0]) and min(words[0].confidences) > 0.99:
        return False  # such as MEXICO, where nothing that is seen can be foreign
    if any(
        w.foreign > FOREIGN_WORD_ABOVE and len(_letters(w)) > 2 and not _is_read(w, 3)
        for w in words
    ):
        return True
    return reading.foreign > FOREIGN_STRIP_ABOVE and not any(_is_read(word, 3) for word in words)


def is_mixed(reading: Reading) -> bool:
    """The recogniser then misreads the Latin part too, or drops the other without a trace."""
    was_read = any(w.foreign > FOREIGN_WORD_ABOVE and _is_read(w, 3) for w in reading.words)
    return bool(reading.foreign_span) and not was_read


def is_latin(reading: Reading) -> bool:
    """For print beside foreign words, where a short word that looks Latin is no proof."""
    worded = [word for word in reading.words if _letters(word)]
    return not worded or any(_is_read(word, 4) and word.text.isascii() for word in worded)


def foreign_words(reading: Reading, page_is_foreign: Callable[[], bool]) -> set[Word]:
    """A word may be made wholly of letters that look Latin. The print around it then decides."""
    alike = set(filter(_may_be_either, reading.words))
    if is_foreign(reading):
        suspect = (w for w in reading.words if _letters(w) or w.foreign > FOREIGN_WORD_ABOVE)
        return alike | {word for word in suspect if not _is_read(word, 4)}
    return alike if alike and page_is_foreign() else set()


def _is_read(word: Word, least_letters: int) -> bool:
    """As Latin, or in a script that the settings ask for. A short word may be English by chance."""
    letters, least = _letters(word), min(word.confidences)
    if any(letter > "\u036f" and letter not in "μΩ" for letter in letters):
        return sum(word.confidences) > SURE_OF_OTHER_SCRIPT * len(word.confidences)
    if word.foreign < PLAINLY_LATIN_BELOW and letters and not _may_be_either(word):
        return least > 0.5
    return len(letters) >= least_letters and is_word(letters) and least >= 0.5


def _may_be_either(word: Word) -> bool:
    letters = _letters(word)
    is_english = len(letters) > 3 and is_word(letters)
    return len(letters) > 1 and set(letters) <= _LOOKALIKES and not is_english


def _letters(word: Word) -> str:
    return "".join(filter(str.isalpha, word.text))
