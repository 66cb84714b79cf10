"""Everyday foods and products, by every name that a caption or a packet may give them.

In goods.txt, a heading is a group and perhaps a wider name for its kinds. "=" joins other names
for one thing, some from other languages' packets, and "*" marks produce that is not counted.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from assistant.language.english.things import plural_of
from assistant.language.english.vocabulary import word_set
from assistant.lexicon import is_word

PRODUCE = ("fruit", "vegetable")
MOST_NAME_WORDS = 3
LEAST_ENDING_LETTERS = 4
# Beside one of these, a food is what the thing holds or lacks, and not what it is.
_ABOUT_CONTENTS = word_set("""
    added contain contains free ingredients less low made no not per reduced traces with without
""")


@dataclass(frozen=True)
class Good:
    name: str
    group: str
    wider: str
    is_counted: bool

    @property
    def is_produce(self) -> bool:
        return self.group in PRODUCE

    @property
    def plural(self) -> str:
        return plural_of(self.name) if self.is_counted else self.name


@cache
def goods() -> dict[str, Good]:
    """By each name, singular and plural."""
    text = (files(__package__) / "goods.txt").read_text(encoding="utf-8")
    found: dict[str, Good] = {}
    for group, wider, entries in re.findall(r"\[(\w+)(?:: ([^]]+))?\]([^[]+)", text):
        for entry in re.split(r", |\n", entries.strip()):
            names = entry.replace("*", "").split("=")
            good = Good(names[0], group, wider or group, group in PRODUCE and "*" not in entry)
            found |= dict.fromkeys(names, good)
            found |= dict.fromkeys(map(plural_of, names) if good.is_counted else (), good)
    return found


def goods_printed(text: str) -> list[Good]:
    """Those that a line of print may be calling its thing."""
    words, found = re.findall(r"[a-z]+", _folded(text)), []
    if _ABOUT_CONTENTS & set(words):
        return []
    while words:
        ends = (words[-count:] for count in range(MOST_NAME_WORDS, 0, -1))
        name = next((end for end in ends if " ".join(end) in _by_folded_name()), words[-1:])
        if good := _by_folded_name().get(" ".join(name)) or _ending_of(name[0]):
            found.append(good)
        del words[-len(name) :]
    return found[::-1]


def _ending_of(word: str) -> Good | None:
    """Many languages join words, and the last says what the thing is: "Vollmilch"."""
    starts = range(1, 0 if is_word(word) else len(word) - LEAST_ENDING_LETTERS + 1)
    return next(filter(None, (_by_folded_name().get(word[start:]) for start in starts)), None)


@cache
def _by_folded_name() -> dict[str, Good]:
    return {_folded(name): good for name, good in goods().items()}


def _folded(text: str) -> str:
    """OCR often loses an accent."""
    return unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
