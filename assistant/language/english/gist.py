"""What a caption or a piece of print comes to, so that a rewording is not taken for news."""

import re

from assistant.language.english.phrases import is_content
from assistant.language.english.vocabulary import word_set

_FILLER = word_set("""
    sitting standing laying lying sit stand lay next top front close up view it some small large
    big group couple middle side filled full holding
""")
_ALIKE = {
    word: words.split()[0]
    for words in (
        "person man woman people men women lady guy boy girl child",
        "bicycle bike",
        "sofa couch",
        "television tv screen monitor",
        "computer laptop",
        "phone cellphone smartphone",
        "cup mug",
        "road street",
        "table desk counter",
        "paper page document sheet letter",
        "cat kitten",
        "dog puppy",
    )
    for word in words.split()
}
_NEGATIONS = word_set("no not never don dont without")


def gist_of(caption: str) -> frozenset[str]:
    words = [
        w for w in re.findall(r"[a-z]+", caption.lower()) if is_content(w) and w not in _FILLER
    ]
    stems = (word if word in _ALIKE else word.removesuffix("s") for word in words)
    return frozenset(_ALIKE.get(stem, stem) for stem in stems)


def decisive_words(printed: str) -> tuple[str, ...]:
    """Its numbers and negations."""
    words = re.findall(r"\d+(?:[.,:]\d+)*|[^\W\d]+", printed.lower())
    return tuple(word for word in words if word[0].isdigit() or word in _NEGATIONS)
