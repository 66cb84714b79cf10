"""What the caption model is asked, and the whole sentences that are made of its replies."""

import re
from collections.abc import Sequence

from assistant.language.english.claims import vetted
from assistant.language.english.forms import Form
from assistant.language.english.grammar import listed
from assistant.language.english.things import COLOURS, SHADES, Thing, thing_called, with_article
from assistant.language.english.vocabulary import word_set

WHICH_ANIMAL = "What animal is this?"
_QUESTIONS: dict[Form, str] = {
    "colour": "What color {be} the {name}?",
    "count": "How many {plural} are there?",
    "where": "Where {be} the {name}?",
    "beside": "What is next to the {name}?",
    "doing": "What {be} the {name} doing?",
    "wearing": "What type of clothing {be} the {name} wearing?",
    "holding": "What {be} the {name} holding?",
    "kind": "What kind of {name} is this?",
    "on": "What is on the {name}?",
    "in": "What is in the {name}?",
}
LISTS = ("beside", "wearing", "holding", "on", "in")  # the forms that are answered with things
MOST_LISTED = 3
_COUNTS = ("one", "two", "three", "four", "five", "six")
_PLACES = word_set("""
    above against at behind below beside between by in inside near next on outside over under
    hanging lying parked placed sitting standing
""")


def presence_question(thing: str) -> str:
    return f"{'Are' if thing.startswith('any ') else 'Is'} there {thing} in the image?"


def model_question(form: Form, thing: Thing) -> str:
    if form == "colour" and thing.group == "people":
        return f"What color are the {_clothes_of(thing)}?"
    return _QUESTIONS[form].format(be=thing.be, name=thing.name, plural=thing.plural)


def subject(thing: Thing) -> str:
    return f"The {thing.name} {thing.be}"


def prompts(form: Form, thing: Thing) -> list[tuple[str, str | None]]:
    """Questions to try in turn, each with how we begin its reply if a brief one won't do."""
    question = model_question(form, thing)
    if form in ("on", "in"):
        return [(question, f"{form.title()} the {thing.name} there is")]
    if form == "wearing":  # the first gives colours, but often names a bag
        plainly = f"What {thing.be} the {thing.name} wearing?"
        return [(plainly, f"{subject(thing)} wearing"), (question, None)]
    return [(question, subject(thing) if form == "where" else None)]


def sentence_from(form: Form, thing: Thing, reply: str) -> str | None:
    """None unless the reply is the sort of answer that the question calls for."""
    words = re.findall(r"[\w'-]+|,", reply.lower())
    if not words:
        return None
    if form == "colour":
        return _colour(thing, words)
    if form == "count":
        return _count(thing, words)
    if form in ("where", "doing"):
        fits = words[0] in _PLACES if form == "where" else words[0].endswith("ing")
        # The model is no better than chance at left and right.
        fits = fits and not {"left", "right", "nothing"} & set(words)
        said = vetted(f"{subject(thing)} {reply}") if fits else None
        return said if said and said.startswith(f"{subject(thing)} {words[0]}") else None
    if form in LISTS:
        return listing(form, thing, things_in(form, thing, reply))
    name = re.sub(r"^(?:an?|the) ", "", " ".join(words))
    if name in {thing.singular, thing.plural, "yes", "no", "none", "unknown"} | COLOURS - {
        "orange"
    }:
        return None
    other = thing_called(name)
    kind = vetted(f"{other.seen if other else with_article(name)}.")
    return kind and f"The {thing.name} looks like {kind.lower()}"


def things_in(form: Form, thing: Thing, reply: str) -> list[Thing]:
    """The plain things that a reply lists. Whatever else it says is dropped."""
    # "A black and white jacket" is one thing, and not a white one.
    hue = "|".join(sorted(COLOURS))
    text = re.sub(rf"\b(?:(?:{hue})(?:,| and|, and) )+(?:{hue}) ", "", reply.lower().rstrip("."))
    names = (re.sub(r"^(?:an?|the|some) ", "", n.strip()) for n in re.split(r",|\band\b", text))
    others = [
        other
        for name in dict.fromkeys(names)
        if (other := thing_called(name))
        and other.singular != thing.singular
        and (form != "wearing" or other.group == "clothes")
    ]
    return others[:MOST_LISTED]


def listing(form: Form, thing: Thing, others: Sequence[Thing]) -> str | None:
    if not others:
        return None
    names = listed([other.seen.replace("gray", "grey") for other in others])
    if form in ("wearing", "holding"):
        return f"{subject(thing)} {form} {names}."
    return f"I can see {names} {'near' if form == 'beside' else form} the {thing.name}."


def _clothes_of(person: Thing) -> str:
    return f"{person.name}'{'' if person.name.endswith('s') else 's'} clothes"


def _colour(thing: Thing, words: list[str]) -> str | None:
    if (
        words[-1] not in COLOURS
        or words[0] in ("and", ",")
        or set(words) - COLOURS - SHADES - {"and", ","}
    ):
        return None
    colours = " ".join(words).replace(" ,", ",").replace("gray", "grey")
    lead = f"The {_clothes_of(thing)} are" if thing.group == "people" else subject(thing)
    return f"{lead} {colours}."


def _count(thing: Thing, words: list[str]) -> str | None:
    word = words[0]
    count = int(word) if word.isdecimal() else _COUNTS.index(word) + 1 if word in _COUNTS else 0
    if not count or len(words) > 1:
        return None
    number = _COUNTS[count - 1] if count <= len(_COUNTS) else "several"
    if thing.singular == thing.plural and thing.plural.endswith("s"):
        return f"I can see {number} {'pair' if count == 1 else 'pairs'} of {thing.plural}."
    return f"I can see {number} {thing.singular if count == 1 else thing.plural}."
