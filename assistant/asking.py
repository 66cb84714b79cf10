"""Answer a question from a picture's print, or from its looks once the premise is checked."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import reduce

from assistant.narration import answers, lookup, reading
from assistant.narration.describing import QUOTE_LEADS
from assistant.narration.forms import Form
from assistant.narration.intents import DECLINED
from assistant.narration.mentions import mentions
from assistant.narration.things import Thing, thing_called
from assistant.results import Certainty, Line, Result
from assistant.vision.dialogue import Dialogue

Steps = Generator[str, None, Result]  # sentences, then the findings

# Set with benchmarks/questions.py, on the pictures that it keeps for tuning.
ABSENT_BELOW = 0.3
PRESENT_ABOVE = 0.7
# Mean log-probability of a token.
SURE_ANSWER, LEAST_ANSWER = -0.4, -1.0
_ANY_ANIMAL = ("animal", "bird", "kitten", "pet", "puppy")  # the model would use another word


def from_looks(form: Form, thing: Thing, dialogue: Dialogue | None) -> Steps:
    if not dialogue:
        yield answers.CAPTIONS_ONLY
        return Result()
    if form == "colour" and thing.group == "others" and _has_signal(dialogue):
        yield DECLINED["way"]  # whatever it is called, the signal may be what is meant
        return Result()
    chance = dialogue.chance_of_yes(answers.presence_question(thing.sought))
    if chance < PRESENT_ABOVE or _is_another_animal(thing, dialogue):
        yield answers.not_found(thing, is_doubtful=chance >= ABSENT_BELOW)
        return Result()
    if form == "present":
        yield answers.seen(thing)
        return Result(answer=answers.seen(thing), certainty="sure")
    for question, opening in answers.prompts(form, thing):
        reply, confidence = _reply(form, thing, question, opening, dialogue)
        if confidence >= LEAST_ANSWER and (sentence := _checked(form, thing, reply, dialogue)):
            break
    else:
        yield answers.only_seen(thing)
        return Result()
    # Each thing in a list was looked for, but not whether it is on the table or beside it.
    is_sure = confidence > SURE_ANSWER and form not in ("on", "in")
    certainty: Certainty = "sure" if is_sure else "unsure"
    answer = answers.hedged(sentence, certainty)
    yield answer
    return Result(answer=answer, certainty=certainty)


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


def main_colour(measuring: Steps) -> Steps:
    """The colour task's finding, as a sentence."""
    try:
        while True:
            yield answers.main_colour(next(measuring))
    except StopIteration as end:
        found: Result = end.value
    return replace(found, answer=found.answer and answers.main_colour(found.answer))


def from_print(topic: str, lines: Sequence[Line]) -> Steps:
    found, text = lookup.lines_about(topic, lines), reading.as_printed(lines)
    if found and lookup.is_trustworthy(found):
        printed = reduce(reading.run_on, found, "")
        yield f"{QUOTE_LEADS[0]} {reading.as_sentence(printed)}"
        return Result(answer=printed, text=text)
    yield answers.no_print_about(topic, is_doubtful=bool(found))
    if advice := reading.advice_for(found or list(lines)):
        yield advice
    return Result(text=text, advice=advice)
