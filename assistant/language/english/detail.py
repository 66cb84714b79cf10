"""What is asked for a longer description, and the sentences that are made of the replies."""

import re
from collections.abc import Sequence

from assistant.language.english.claims import vetted, without_stop_sign
from assistant.language.english.grammar import listed
from assistant.language.english.mentions import PEOPLE, Mention, is_plural, mentions
from assistant.language.english.phrases import is_content
from assistant.language.english.things import COLOURS, SHADES, Thing, thing_called, with_article
from assistant.language.english.vocabulary import word_set

MAIN_THING = "What is the main object in this image?"
MOST_LISTED = 3
PATTERNS = {
    "striped": "striped", "stripes": "striped", "plaid": "checked", "checkered": "checked",
    "polka": "spotted", "dots": "spotted", "floral": "flowered",
}  # fmt: skip
_FABRICS = word_set("""
    bag bed bedspread blanket carpet chair cloth comforter couch curtain cushion duvet fabric pillow
    quilt rug sheet sofa tablecloth towel umbrella
""")
# Left free, the model guesses at people's age, race and feelings, and at which side a thing is on.
_ASKED_INSTEAD = PEOPLE | word_set("he her his left right she their they skin hair face wearing")

_GUESSING = re.compile(
    r"(?i)\b(?:suggest|likely|probabl|perhaps|possibl|might|may\b|could|seem|indicat|impl[yi]|overall"
    r"|atmosphere|mood|image|photo|picture|text|word|letter|writ|print|read|sa(?:ys|fe)|no\b|not\b)"
)


def further_sentence(written: str, said: Sequence[str]) -> str | None:
    """A sentence of a longer description, if it is all plain fact and adds something."""
    text = re.sub(r"(?i),? (?:in|of) (?:the|this) (?:image|picture|photo)\b", "", written)
    sentence = vetted(text)
    if not sentence or _GUESSING.search(sentence) or _ASKED_INSTEAD & _words(sentence):
        return None
    if without_stop_sign(sentence) != sentence:
        return None
    # One that lost its end was about something that may not be said.
    if sentence.lower().split()[-1] != text.lower().split()[-1]:
        return None
    new = set(filter(is_content, _words(sentence))) - _words(" ".join(said))
    return sentence if len(new) > 1 else None


def lone_person(caption: str) -> str | None:
    """With several, a reply could be about any of them."""
    people = [each for each in mentions(caption) if each.is_being and each.noun in PEOPLE]
    return people[0].noun if len(people) == 1 and not is_plural(people[0].noun) else None


def things_named(text: str) -> list[Thing]:
    """Only plain, listed things."""
    return list(dict.fromkeys(filter(None, map(_thing, mentions(text)))))


def clothes_in(reply: str) -> list[Thing]:
    return [thing for thing in things_named(reply) if thing.group == "clothes"][:MOST_LISTED]


def may_have_pattern(thing: Thing) -> bool:
    return thing.group == "clothes" or thing.singular in _FABRICS


def gives_colour(caption: str, thing: Thing) -> bool:
    return any(word in COLOURS for word in caption.lower().partition(thing.name)[0].split()[-2:])


def clothes_question(person: str) -> tuple[str, str]:
    """And how we begin the reply."""
    return f"What is the {person} wearing?", f"The {person} is wearing"


def smile_question(person: str) -> str:
    return f"Is the {person} smiling?"


def colour_question(thing: Thing) -> str:
    return f"What color {thing.be} the {thing.name}?"


def pattern_question(thing: Thing) -> str:
    return f"What pattern is on the {thing.name}?"


def check_question(thing: Thing, look: str) -> str:
    return f"{thing.be.title()} the {thing.name} {look}?"


def colour_in(reply: str) -> str | None:
    words = re.findall(r"[a-z]+|,", reply.lower())
    is_colour = words and words[-1] in COLOURS and set(words) <= COLOURS | SHADES | {"and", ","}
    return " ".join(words).replace(" ,", ",") if is_colour else None


def pattern_in(reply: str) -> str | None:
    return next((word for word in re.findall(r"[a-z]+", reply.lower()) if word in PATTERNS), None)


def looks_sentence(thing: Thing, colour: str | None, pattern: str | None) -> str:
    looks = ", and ".join(filter(None, [colour, PATTERNS.get(pattern or "")]))
    return _british(f"The {thing.name} {thing.be} {looks}.")


def clothes_sentence(person: str, worn: Sequence[tuple[Thing, str | None, str | None]]) -> str:
    """Each garment comes with its colour and pattern, if they are known."""
    names = []
    for thing, colour, pattern in worn:
        name = " ".join(filter(None, [colour, PATTERNS.get(pattern or ""), thing.name]))
        names.append(with_article(name) if thing.is_one else name)
    return _british(f"The {person} is wearing {listed(names)}.")


def smile_sentence(person: str) -> str:
    return f"The {person} is smiling."


def side_sentence(side: str, things: Sequence[Thing]) -> str:
    return f"On the {side}, {listed([thing.seen for thing in things[:MOST_LISTED]])}."


def _thing(mention: Mention) -> Thing | None:
    """A hot dog is no dog."""
    return thing_called(" ".join(mention.sought.split()[1:][-2:])) or thing_called(mention.noun)


def _british(sentence: str) -> str:
    return sentence.replace("gray", "grey")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+", text.lower()))
