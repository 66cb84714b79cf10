"""The word lists, which reading, wording and training all use."""

from functools import cache
from importlib.resources import files


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(_text(name).split())


def is_word(word: str) -> bool:
    return word.lower().partition("'")[0] in listed("common")


def is_word_ending(letters: str) -> bool:
    return f"{letters.lower()}\n" in _text("common")


def word_count(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


@cache
def _text(name: str) -> str:
    return (files(__package__) / f"{name}.txt").read_text("utf-8")
