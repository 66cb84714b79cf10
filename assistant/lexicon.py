"""Lists of English words."""

from functools import cache
from importlib.resources import files


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset((files(__package__) / "words" / f"{name}.txt").read_text("utf-8").split())


def is_word(word: str) -> bool:
    return word.lower().partition("'")[0] in listed("common")
