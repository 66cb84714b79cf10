"""What a caption is about, when that is a held thing, a packet or produce, and its rewording."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from assistant.language.english.goods import Good, goods
from assistant.language.english.mentions import (
    PEOPLE,
    Mention,
    cut_before,
    is_plural,
    mentions,
    words_of,
)
from assistant.language.english.phrases import DETERMINERS
from assistant.language.english.things import with_article
from assistant.language.english.vocabulary import word_set

IS_A_HAND, IS_A_FACE = "Is this a close-up of a hand?", "Is there a face in the image?"
WHICH_PRODUCE, WHICH_PRODUCT = "What fruit or vegetable is this?", "What type of product is this?"
WHAT_IS_INSIDE = "What is in this package?"
NO_NAME = word_set("drink food fruit liquid product")
IS_A_BOOK, A_BOOK = "Is this the cover of a book?", "A book."
IS_FOOD, IS_PACKAGING, A_PACKET = (
    "Is this a food package?",
    "Is this a product's packaging?",
    "A packet.",
)

_SEALED = word_set("bottle can canister carton jar pack package packet pouch sachet tin tub tube")
_PACKETS = _SEALED | word_set("bag box container")
_STANDS = word_set("basket bin bowl case counter crate display fridge refrigerator shelf shelves")
_ANY_PRODUCE = word_set("fruit fruits produce vegetable vegetables veggies")
_HOLDS = ("of", "full of", "filled with")
_HANDS = word_set("hand hands someone")
_BY_HAND = re.compile(r" (?:(?:is |are )?(?:being )?held\b|in (?:\S+ ){0,4}(?:hands?|palm)\b).*")


@dataclass(frozen=True)
class Subject:
    """The words that give a thing's kind, with those on each side of them."""

    before: str
    name: str  # "red apples and pears", or what a packet is said to hold, if anything
    after: str
    is_packet: bool
    is_many: bool = False
    is_boxed: bool = False  # so that the produce may be only a picture on the box
    kinds: tuple[Good, ...] = ()  # those that `name` gives

    def called(self, name: str, *, alone: bool) -> str:
        """`alone` leaves out the surroundings, which whoever holds a thing knows."""
        name = f"of {name}" if self.is_packet and name else name
        return _sentence(" ".join(filter(None, [self.before, name, "" if alone else self.after])))

    def either(self, kinds: Sequence[Good], *, as_written: bool = False) -> str:
        if as_written:  # with its colour
            is_one = not self.is_many and kinds[0].is_counted
            return with_article(self.name.lower()) if is_one else self.name.lower()
        return " or ".join(
            kind.plural if self.is_many or not kind.is_counted else with_article(kind.name)
            for kind in kinds
        )


def without_holder(sentence: str) -> str | None:
    """What is left if its person is only a hand. None if nothing is being held."""
    holder, holding, held = re.sub(r"\bholding up\b", "holding", sentence).partition(" holding ")
    if holding:
        nouns = {mention.noun for mention in mentions(holder)}
        if not (nouns and nouns <= PEOPLE | _HANDS):
            return None
    elif any(mention.is_being for mention in mentions(sentence)[:1]):
        return None
    thing = _sentence(_BY_HAND.sub("", (held or sentence).rstrip(".")))
    return thing if thing != sentence and mentions(thing) else None


def names_a_person(sentence: str) -> bool:
    return any(mention.noun in PEOPLE for mention in mentions(sentence))


def is_of_goods(sentence: str) -> bool:
    return sentence == A_BOOK or subject_of(sentence) is not None


def subject_of(sentence: str) -> Subject | None:
    """None for an ordinary scene."""
    named, words = mentions(sentence), words_of(sentence)
    if len(named) > 1 and named[0].noun in PEOPLE and _forms(named[1].noun) & _SEALED:
        named = named[1:]  # whoever holds it, looks cannot tell what is inside
    for index, mention in enumerate(named):
        following = named[index + 1 :]
        if _is_produce(mention):
            return _produce(sentence, [mention, *takewhile(_is_produce, following)], following)
        if _forms(mention.noun) & _PACKETS:
            link = _text(words[mention.end : following[0].start]) if following else ""
            held = following[0] if link.startswith(_HOLDS) else None
            if not (held and _is_produce(held)) or _forms(mention.noun) & _SEALED:
                return _packet(words, mention, held)
        elif mention.noun not in _STANDS:
            break
    return None


def _produce(sentence: str, run: list[Mention], following: list[Mention]) -> Subject:
    words, first = words_of(sentence), run[0]
    listed = [first]
    for mention in run[1:]:
        if set(words[listed[-1].end : mention.start]) <= {",", "and", "other"} | DETERMINERS:
            listed.append(mention)
    # Produce in the background is named no better than that in front was.
    behind = next((each for each in following if _is_produce(each) and each not in listed), None)
    kept = words_of(cut_before(sentence, behind)) if behind else words
    has_article = first.start > 0 and words[first.start - 1].lower() in ("a", "an")
    before = words[: first.start - has_article]
    return Subject(
        _text(before),
        _text(words[first.start : listed[-1].end]),
        _text(kept[listed[-1].end :]),
        is_packet=False,
        is_boxed=bool(_PACKETS & set(before)),
        is_many=not has_article and (is_plural(first.noun) or "piece" not in before),
        kinds=tuple(filter(None, (_good_in(words[each.start : each.end]) for each in listed))),
    )


def _packet(words: list[str], packet: Mention, held: Mention | None) -> Subject:
    # "A cereal box" says what it holds as surely as "a box of cereal".
    lead = words[packet.start : packet.end - 1]
    leading = None if held else _good_in(lead)
    name = words[held.start : held.end] if held else lead if leading else []
    before = words[: packet.end]
    if leading:
        opening = ["a" if word.lower() == "an" else word for word in words[: packet.start]]
        before = [*opening, packet.noun]
    kinds = tuple(filter(None, [_good_in(name)]))
    return Subject(
        _text(before), _text(name), _text(words[(held or packet).end :]), True, kinds=kinds
    )


def _is_produce(mention: Mention) -> bool:
    good = _good_in(mention.sought.split())
    return mention.noun in _ANY_PRODUCE or bool(good and good.is_produce)


def _good_in(phrase: list[str]) -> Good | None:
    """By its longest ending: "fresh sour cream" is sour cream."""
    endings = (" ".join(phrase[start:]).lower() for start in range(len(phrase)))
    return next(filter(None, map(goods().get, endings)), None)


def _forms(noun: str) -> set[str]:
    return {noun, noun.removesuffix("s"), noun.removesuffix("es")}


def _text(words: Sequence[str]) -> str:
    return " ".join(words).replace(" ,", ",")


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}.".replace(" ,", ",")
