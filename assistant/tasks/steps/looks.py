"""Answer a question from a picture's looks, once its premise is checked."""

from collections.abc import Iterator

from assistant.findings import Audible, Conclusion, Declined, Finding, NotFound, Observation, Seen
from assistant.language.english import answers
from assistant.language.english.forms import Form
from assistant.language.english.mentions import mentions
from assistant.language.english.things import Thing, thing_called
from assistant.vision.dialogue import Dialogue

# Set with benchmarks/questions.py, on the pictures that it keeps for tuning.
ABSENT_BELOW = 0.3
PRESENT_ABOVE = 0.7
# Mean log-probability of a token.
SURE_ANSWER, LEAST_ANSWER = -0.4, -1.0
_ANY_ANIMAL = ("animal", "bird", "kitten", "pet", "puppy")  # the model would use another word


def from_looks(form: Form, thing: Thing, dialogue: Dialogue) -> Iterator[Finding]:
    if form == "colour" and thing.group == "others" and _has_signal(dialogue):
        yield Declined("way")  # whatever it is called, the signal may be what is meant
        return
    chance = dialogue.chance_of_yes(answers.presence_question(thing.sought))
    if chance < PRESENT_ABOVE or _is_another_animal(thing, dialogue):
        yield not_found(thing, is_doubtful=chance >= ABSENT_BELOW)
    elif found := Seen(thing.seen) if form == "present" else _observed(form, thing, dialogue):
        yield found
        yield Conclusion(found)
    else:
        yield Seen(thing.seen, leaves_question_open=True)


def not_found(thing: Thing, *, is_doubtful: bool) -> NotFound:
    return NotFound(thing.sought, is_doubtful, is_traffic=thing.group == "vehicles")


def may_show_a_person(dialogue: Dialogue) -> bool:
    if dialogue.view not in ("scene", "blurry", "covered"):  # it would see whom the print tells of
        return False
    return dialogue.chance_of_yes(answers.presence_question("a person")) >= ABSENT_BELOW


def _observed(form: Form, thing: Thing, dialogue: Dialogue) -> Audible | None:
    for question, opening in answers.prompts(form, thing):
        reply, confidence = _reply(form, thing, question, opening, dialogue)
        if confidence >= LEAST_ANSWER and (sentence := _checked(form, thing, reply, dialogue)):
            # Each thing in a list was looked for, but not whether it is on the table or beside it.
            is_sure = confidence > SURE_ANSWER and form not in ("on", "in")
            return Observation(sentence, "sure" if is_sure else "unsure")
    return None


def _has_signal(dialogue: Dialogue) -> bool:
    return dialogue.chance_of_yes(answers.presence_question("a traffic light")) > PRESENT_ABOVE


def _is_another_animal(thing: Thing, dialogue: Dialogue) -> bool:
    """The model says yes to a cat when it sees a dog, but names the dog when it is left to."""
    if thing.group != "animals" or thing.singular in _ANY_ANIMAL:
        return False
    named = dialogue.answer(answers.WHICH_ANIMAL)[0].lower()
    other = thing_called(named.strip("."))
    return bool(
        other
        and other.group == "animals"
        and other.singular.split()[-1] != thing.singular.split()[-1]
    )


def _reply(
    form: Form, thing: Thing, question: str, opening: str | None, dialogue: Dialogue
) -> tuple[str, float]:
    """Brief replies are the more accurate, but "Bed" and "Taking picture" make no sentence."""
    if opening:
        text, written = dialogue.completion(question, opening)
    else:
        text, written = dialogue.answer(question)
    confidence = written.confidence
    if form == "doing" and " " in text:
        verb = text.split()[0].lower()
        rest, written = dialogue.completion(question, f"{answers.subject(thing)} {verb}")
        text, confidence = f"{verb} {rest}", min(confidence, written.confidence)
    elif form == "doing":
        text = text.lower()
    if not written.finished:  # a list still holds as far as its last comma
        text = text.rpartition(",")[0] if form in answers.LISTS else ""
    return text, confidence


def _checked(form: Form, thing: Thing, reply: str, dialogue: Dialogue) -> str | None:
    """The reply as a sentence, in which each new thing has been looked for by itself."""

    def is_seen(sought: str) -> bool:
        return dialogue.chance_of_yes(answers.presence_question(sought)) > PRESENT_ABOVE

    if form in answers.LISTS:
        others = answers.things_in(form, thing, reply)
        return answers.listing(form, thing, [each for each in others if is_seen(each.sought)])
    sentence = answers.sentence_from(form, thing, reply)
    named = mentions(sentence) if sentence and form in ("where", "doing") else []
    stands = all(thing.name in each.sought or is_seen(each.sought) for each in named)
    return sentence if stands else None
