"""The plain things that may be looked for, and how to speak of each.

The list is closed on purpose. It has no step, flame, mould or pill, and no word for their state.
"""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from assistant.language.english.vocabulary import word_set

COLOURS = word_set("""
    beige black blue bronze brown burgundy copper cream gold golden gray green grey khaki lavender
    maroon navy olive orange peach pink purple red silver tan teal turquoise violet white yellow
""")
SHADES = word_set("bright dark light pale")
_LOOKS = COLOURS | word_set("big large leather little metal plastic small striped tennis wooden")
_PLURALS = {
    "child": "children", "man": "men", "person": "people", "woman": "women", "mouse": "mice",
    "knife": "knives", "leaf": "leaves", "scarf": "scarves", "shelf": "shelves",
    "bookshelf": "bookshelves", "potato": "potatoes", "tomato": "tomatoes", "mango": "mangoes",
    "deer": "deer", "fish": "fish", "sheep": "sheep",
}  # fmt: skip
MAX_WORDS = 3


@dataclass(frozen=True)
class Thing:
    singular: str  # with its describing words: "red cup"
    plural: str
    group: str
    is_plural: bool  # as it was asked about

    @property
    def name(self) -> str:
        return self.plural if self.is_plural else self.singular

    @property
    def is_one(self) -> bool:
        return not self.is_plural and self.group != "uncounted"

    @property
    def be(self) -> str:
        return "are" if self.is_plural else "is"

    @property
    def sought(self) -> str:
        """Such as "a dog", "any cats" or "any rice"."""
        return with_article(self.name) if self.is_one else f"any {self.name}"

    @property
    def seen(self) -> str:
        return self.sought.removeprefix("any ")


def thing_called(phrase: str) -> Thing | None:
    """None unless every word is a listed thing, or a plain word for how one looks."""
    words = phrase.split()
    for start in range(len(words) if len(words) <= MAX_WORDS else 0):
        if not (head := _things().get(" ".join(words[start:]))):
            continue
        leading = words[:start]
        if leading and head.group == "people":  # "a black man" is about more than clothes
            return None
        if all(word in _LOOKS or word in _things() for word in leading):
            singular, plural = (" ".join([*leading, n]) for n in (head.singular, head.plural))
            return Thing(singular, plural, head.group, head.is_plural)
    return None


def names_in(*groups: str) -> list[str]:
    return sorted({thing.singular for thing in _things().values() if thing.group in groups})


def with_article(name: str) -> str:
    return f"{'an' if re.match(r'(?!uni|us|ut|eu)[aeiou]', name) else 'a'} {name}"


@cache
def _things() -> dict[str, Thing]:
    """By singular and by plural."""
    text = (files(__package__) / "things.txt").read_text(encoding="utf-8")
    found: dict[str, Thing] = {}
    for group, names in re.findall(r"\[(\w+)\]([^[]+)", text):
        for name in re.split(r", |\n", names.strip()):
            has_no_singular = bool(re.search(r"[^su]s$", name))
            plural = name if has_no_singular or group == "uncounted" else plural_of(name)
            found.setdefault(plural, Thing(name, plural, group, True))
            found[name] = Thing(name, plural, group, has_no_singular)
    return found


def plural_of(name: str) -> str:
    if (noun := name.split()[-1]) in _PLURALS:
        return name.removesuffix(noun) + _PLURALS[noun]
    if re.search(r"[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return f"{name}es" if name.endswith(("s", "x", "ch", "sh")) else f"{name}s"
