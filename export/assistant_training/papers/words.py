"""Captions as words, and words as numbers."""

import re
from collections import Counter
from collections.abc import Iterable

from assistant.vision.trained import BOUNDARY, UNKNOWN

LEAST_COUNT = 5
MAX_WORDS = 30


def plain_words(caption: str) -> list[str]:
    """The BiLSTM paper says only that captions are tokenised."""
    joined = re.sub(r"\s+'(?=s\b)", "'", caption.lower().replace("\u2019", "'"))
    return re.findall(r"[^\W_]+(?:['-][^\W_]+)*", joined)


def letters_only(caption: str) -> list[str]:
    """RDOAI-ICS also removes numbers and all punctuation."""
    parts = (part for word in plain_words(caption) for part in word.replace("'", "").split("-"))
    return [part for part in parts if part.isalpha()]


class Vocabulary:
    def __init__(self, captions: Iterable[list[str]]) -> None:
        counts = Counter(word for caption in captions for word in caption)
        common = sorted(word for word, count in counts.items() if count >= LEAST_COUNT)
        self.words = ["<boundary>", "<unknown>", *common]
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def encode(self, caption: list[str]) -> list[int]:
        numbers = [self._numbers.get(word, UNKNOWN) for word in caption[:MAX_WORDS]]
        return [BOUNDARY, *numbers, BOUNDARY]
