"""The things that a sentence of the caption model's names, so that each can be checked."""

import re

from assistant.narration.phrases import is_content
from assistant.narration.vocabulary import word_set

# Not things, or things that any picture has.
_NOT_THINGS = word_set("""
    picture image photo scene view colour color kind type sort size shape weather light left right
    top bottom middle centre center front back side background foreground room place thing object
    setting season day same main
""")
_NOT_NOUNS = word_set("""
    do does did doing made look looks like there here it now on off open closed next have has can
    could visible shown present you i we please any many located parked used for up out or
    red green blue black white yellow brown empty full big small wet dry clean dirty asleep
""")
_IRREGULAR_PLURALS = word_set("people children men women sheep")
_MARKERS = "the|this|that|these|those|my|his|her|their|many|an?|some|two|three|several"


def things_named(sentence: str) -> tuple[str, ...]:
    """Such as "a dog", or "any cats"."""
    found = []
    for match in re.finditer(rf"\b(?:{_MARKERS}) (?=((?:[a-z']+ ?){{1,3}}))", sentence.lower()):
        phrase: list[str] = []
        for word in match[1].split():
            is_verb = word.endswith(("ing", "ed")) and len(word) > 5
            if not is_content(word) or (phrase and (is_verb or word in _NOT_NOUNS)):
                break
            phrase.append(word.removesuffix("'s"))
            if word.endswith("'s"):
                break
        if phrase and phrase[-1] not in _NOT_THINGS | _NOT_NOUNS:
            found.append(_with_article(" ".join(phrase)))
    return tuple(dict.fromkeys(found))[:3]


def _with_article(phrase: str) -> str:
    if re.search(r"[^su]s$", phrase) or phrase.split()[-1] in _IRREGULAR_PLURALS:
        return f"any {phrase}"
    return f"{'an' if phrase[0] in 'aeiou' else 'a'} {phrase}"
