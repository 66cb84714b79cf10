"""Which language some print is in."""

import re
from functools import cache
from typing import Any

from assistant.lexicon import is_word

ENGLISH = "en"
LEAST_WORDS = 3
ENGLISH_SHARE = 0.75  # of the words, in the dictionary; above it, nothing more is asked
FOREIGN_BELOW_SHARE = 0.55  # names and abbreviations make an English receipt look foreign too
LEAST_CHANCE = 0.9
# Those that eSpeak NG can speak. The rarer ones would only take words from their neighbours.
LANGUAGES = [
    "ar",
    "bg",
    "ca",
    "cs",
    "cy",
    "da",
    "de",
    "el",
    "en",
    "es",
    "et",
    "fa",
    "fi",
    "fr",
    "ga",
    "he",
    "hi",
    "hr",
    "hu",
    "id",
    "is",
    "it",
    "ja",
    "ko",
    "lt",
    "lv",
    "nl",
    "no",
    "pl",
    "pt",
    "ro",
    "ru",
    "sk",
    "sl",
    "sq",
    "sv",
    "sw",
    "th",
    "tr",
    "uk",
    "vi",
    "zh",
]


def is_plainly_english(text: str) -> bool:
    words, with_short = _words(text), re.findall(r"[^\W\d_]{2,}", text)
    if len(words) >= LEAST_WORDS:
        return _english_share(words) >= ENGLISH_SHARE
    return bool(words) and len(with_short) >= LEAST_WORDS and _english_share(with_short) == 1


def language_of(text: str) -> str | None:
    """An ISO 639-1 code, or None where there is too little to tell."""
    if not (words := _words(text)):
        return None
    if (share := _english_share(words)) >= ENGLISH_SHARE:
        return ENGLISH
    # The identifier is slow to load, and a few names among English words would mislead it.
    has_accents = not "".join(words).isascii()
    least_words = 2 if has_accents else LEAST_WORDS if share < 0.25 else 8
    if len(words) >= (least_words if share < FOREIGN_BELOW_SHARE else 20):
        language, chance = _identifier().classify(
            " ".join(re.findall(r"[^\W\d_]{2,}", text.lower()))
        )
        is_likely = share < FOREIGN_BELOW_SHARE or (share < ENGLISH_SHARE and chance > 0.999)
        if chance >= LEAST_CHANCE and (is_likely or language == ENGLISH):
            return str(language)
    return ENGLISH if share >= FOREIGN_BELOW_SHARE else None


def _words(text: str) -> list[str]:
    """Shorter ones are in every language's dictionary."""
    return re.findall(r"[^\W\d_]{3,}", text)


def _english_share(words: list[str]) -> float:
    return sum(map(is_word, words)) / len(words)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # slow, and English never needs it

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(LANGUAGES)
    return identifier
