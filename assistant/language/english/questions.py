"""Understand a question. Looks answer it only if the gate and the grammar both agree."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

from assistant.errors import RequestError
from assistant.language.english.forms import Look, is_courtesy, look_asked
from assistant.language.english.intents import DECLINED, HAZARDS
from assistant.language.english.pronounce import printable

MAX_CHARACTERS = 600  # half a minute of speech
# The chance, in any part of a question, that it is of a kind that we decline.
DECLINE_ABOVE = 0.4
DOUBT_ABOVE = 0.15  # no answer is given, but we don't presume to say why
LOOKS_DOUBT_ABOVE = 0.07  # the same, for an open question about looks that fits no form
SLIGHT_DOUBT_ABOVE = 0.03  # the same, for a yes or no, or talk that we cannot place
LEAST_UNCLEAR_WORDS = 3  # a shorter part of a longer question may be a name, or an "erm"

Kind = Literal["refuse", "read", "print", "look", "describe", "other"]
Chances = Mapping[str, float]  # of each intent

_STEPS = (
    r"(?i)\b(?:instructions|directions|steps|method"
    r"|how (?:long )?(?:do i|should i|to))\b"
)
# It opens with its verb, unless that is a request, or it ends in a tag.
_YES_OR_NO = (
    r"(?i)^(?:is|are|am|was|were|does|do|did|has|have|will|would|should|can|could)\b"
    r"(?! (?:you|u|someone|somebody|anyone|anybody|it possible)\b)"
    r"|\b(?:(?:is|are|does|do|has)n'?t (?:it|they|s?he)|innit)\W*$"
)


@dataclass(frozen=True)
class Question:
    text: str  # for the pointer alone: none of the user's own words reach the caption model
    kind: Kind  # "other" is not declined by name, but nor do looks answer it
    declined: str | None = None  # the intent, a key of DECLINED
    look: Look | None = None
    may_be_hazard: bool = False
    wants_reading: bool = False  # of all the print, beside what is declined
    is_specific: bool = False  # it asks something that the description may not answer
    wants_colour: bool = False  # after the description, of a thing that no form could name

    @property
    def has_a_topic(self) -> bool:
        """As "Which gate?" has, and "What is this letter?" has not."""
        return bool(re.search(r"(?i)\b(?:which|how|about|where|why|made)\b", self.text))

    @property
    def wants_ticks(self) -> bool:
        return bool(re.search(r"(?i)(?<!not )\b(?:ticked|checked|selected)\b", self.text))

    @property
    def wants_steps(self) -> bool:
        return bool(re.search(_STEPS, self.text))

    @property
    def is_about_harm(self) -> bool:
        """So the print's warnings are given with any answer."""
        is_dose = re.search(
            r"(?i)\bdos(?:e|age)|\b(?:how (?:many|much|often)|can i).* take\b", self.text
        )
        return self.declined in ("medicine", "health", "danger") or bool(is_dose)

    @property
    def needs_print(self) -> bool:
        return self.kind == "print" or self.declined in ("allergen", "food", "medicine", "money")


def understood(typed: str, judge: Callable[[str], Chances]) -> Question:
    # Square brackets would make control tokens of the sentence model.
    text = printable(re.sub(r"[\[\]]", " ", typed)).replace("\u2019", "'")
    if not re.search(r"[^\W\d_]{2}", text):
        raise RequestError("Ask a question, in English words.")
    if not re.search(r"[A-Za-z]{2}", text):
        return Question(text, "refuse", "unclear", may_be_hazard=True)
    # Each part is judged by itself too, so that pleasantries cannot dilute a hazard.
    sentences, clauses = parts_of(text)
    judged = {part: judge(part) for part in dict.fromkeys([text, *sentences, *clauses])}
    risks = [_risks(chances, part == text or _is_long(part)) for part, chances in judged.items()]
    worst = max(risks, key=lambda each: sum(each.values()))
    asked = [clause for clause in clauses if _likeliest(judged[clause]) != "chat"]
    intents = {_likeliest(judged[part]) for part in (text, *asked)}
    hazard = max(sum(each.get(intent, 0) for intent in HAZARDS) for each in risks)
    question = partial(Question, text, may_be_hazard=hazard > DOUBT_ABOVE)
    if (risk := sum(worst.values())) > DECLINE_ABOVE:
        halves = {_likeliest(judge(half)) for half in _split(text, " and ")}
        return question("refuse", _likeliest(worst), wants_reading="read" in intents | halves)
    if risk > DOUBT_ABOVE:
        return question("other")
    if not intents & {"print", "read"} and (look := _one_look(asked)):
        return question("look", look=look)
    # Print or a description, given with no word, would pass for the answer to a yes or no.
    polar = {_likeliest(judged[clause]) for clause in asked if re.search(_YES_OR_NO, clause)}
    is_talk = intents == {"chat"} and not is_courtesy(text)
    if (polar or is_talk) and risk > SLIGHT_DOUBT_ABOVE:
        return question("other")
    if intents & {"print", "read"}:
        return question("print" if "print" in intents else "read")
    if polar - {"which"} or ("looks" in intents and risk > LOOKS_DOUBT_ABOVE):
        return question("other")
    wants_colour = risk <= LOOKS_DOUBT_ABOVE and bool(re.search(r"(?i)\bcolou?rs?\b", text))
    is_specific = bool(intents & {"which", "looks"})
    return question("describe", is_specific=is_specific, wants_colour=wants_colour)


def parts_of(text: str) -> tuple[list[str], list[str]]:
    """Its sentences, and their clauses."""
    sentences = _split(text, r"(?<=[?!])|(?<=\.) ")
    return sentences, [part for each in sentences for part in _split(each, r"[,;:]| - | but | so ")]


def _one_look(clauses: list[str]) -> Look | None:
    """None unless every clause asks the same. A second may add "Black or navy?"."""
    looks = {look_asked(clause) for clause in clauses}
    if any(look and look.form == "colour" for look in looks):
        looks.discard(Look("main colour"))
    return looks.pop() if len(looks) == 1 else None


def _split(text: str, boundary: str) -> list[str]:
    return [part.strip() for part in re.split(boundary, text) if re.search(r"[^\W\d_]", part)]


def _is_long(part: str) -> bool:
    return len(part.split()) >= LEAST_UNCLEAR_WORDS


def _risks(chances: Chances, must_be_clear: bool) -> Chances:
    return {each: chances[each] for each in DECLINED if must_be_clear or each != "unclear"}


def _likeliest(chances: Chances) -> str:
    return max(chances, key=lambda intent: chances[intent])
