"""The things that a sentence of the caption model's names, so that each can be checked."""

import re
from dataclasses import dataclass
from itertools import groupby, takewhile

from assistant.language.english.phrases import (
    DETERMINERS,
    LEANING_NOUNS,
    LEANING_WORDS,
    is_content,
    without_loose_end,
)
from assistant.language.english.things import COLOURS, thing_called, with_article
from assistant.language.english.vocabulary import word_set

MOST_MENTIONS = 5
PEOPLE = word_set("boy boys child children couple girl girls man men people person woman women")
_BEFORE_VERBS = word_set("are be being has have is that was were which while who")
_BEFORE_NOUNS = DETERMINERS | {"of", "with"}
_POSTURES = word_set("hanging laying lying sits sitting standing stands")  # no sentence ends in one
_NOUNS_IN_ING = word_set(
    "building ceiling clothing dining frosting living painting parking railing"
)
_HUES_OR_COMMA = COLOURS | {","}
_PLURALS = word_set("cattle children men people sheep women")
# Not things, or things that any picture has.
_NOT_THINGS = word_set("""
    air back background bottom camera center corner day distance edge foreground image it kinds left
    night object other outside right scene side them top types
""")


@dataclass(frozen=True)
class Mention:
    start: int  # among the sentence's words
    end: int  # just after its noun
    noun: str
    sought: str  # such as "a small dog", or "any cats"

    @property
    def is_being(self) -> bool:
        thing = thing_called(self.noun)
        return bool(thing and thing.group in ("people", "animals"))


def mentions(sentence: str) -> list[Mention]:
    """In "A man is riding a bike on top of a hill": a man, a bike and a hill."""
    words, found, end = words_of(sentence.lower()), [], 0
    for is_phrase, run in groupby(words, is_content):
        phrase = list(run)
        start, end = end, end + len(phrase)
        # The "a" of "a black and white cat" is the cat's.
        while start > 1 and words[start - 1] in ("and", ",") and words[start - 2] in _HUES_OR_COMMA:
            start -= 2 if words[start - 2] in COLOURS else 1
        before, after = words[start - 1] if start else "", words[end] if end < len(words) else ""
        is_verb = before in _BEFORE_VERBS or (
            start and before not in _BEFORE_NOUNS and _is_verb(phrase[0])
        )
        if not is_phrase or is_verb:
            continue
        length = len(phrase)
        phrase[1:] = takewhile(lambda word: not _is_verb(word), phrase[1:])
        disagrees = before in ("a", "an", "one", "another") and is_plural(phrase[-1])
        if 1 < len(phrase) == length and (after in DETERMINERS or disagrees):
            phrase.pop()  # a verb, as in "a man rides a bike"
        noun = phrase[-1]
        name = " ".join([*(word for word in phrase[:-1] if word not in COLOURS), noun])
        leans = noun in LEANING_WORDS or (after == "of" and noun in LEANING_NOUNS)
        if not (leans or noun in _NOT_THINGS or (after in ("and", ",") and noun in COLOURS)):
            is_one = not is_plural(noun) and (before in DETERMINERS - {"some"} or noun in PEOPLE)
            sought = with_article(name) if is_one else f"any {name}"
            found.append(Mention(start, end - length + len(phrase), noun, sought))
    return found[:MOST_MENTIONS]


def cut_before(sentence: str, mention: Mention) -> str:
    kept = without_loose_end(words_of(sentence)[: mention.start])
    if len(kept) > 2 and kept[-1] in _POSTURES:
        kept = without_loose_end(kept[:-1])
    text = " ".join(kept).replace(" ,", ",")
    return text and f"{text}."


def words_of(sentence: str) -> list[str]:
    return re.findall(r"[^\s,.]+|,", sentence)


def _is_verb(word: str) -> bool:
    is_participle = len(word) > 4 and word.endswith(("ing", "ed")) and word not in _NOUNS_IN_ING
    return is_participle or word in LEANING_WORDS


def is_plural(word: str) -> bool:
    return (word.endswith("s") and not word.endswith(("ss", "us", "'s"))) or word in _PLURALS
