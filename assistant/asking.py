"""Answer a question from a picture's print, or from its looks once the premise is checked."""

from collections.abc import Generator, Sequence
from functools import reduce

from assistant.narration import answers, lookup, reading
from assistant.narration.describing import QUOTE_LEADS, caption_sentence
from assistant.narration.questions import Question
from assistant.results import Certainty, Line, Result
from assistant.vision.dialogue import Dialogue

Steps = Generator[str, None, Result]  # sentences, then the findings

# Set with benchmarks/questions.py, on the pictures that it keeps for tuning.
ABSENT_BELOW = 0.3
PRESENT_ABOVE = 0.7
# Mean log-probability of a token.
SURE_ANSWER, LEAST_ANSWER = -0.4, -1.0


def from_looks(question: Question, dialogue: Dialogue | None) -> Steps:
    if not dialogue:
        yield answers.CAPTIONS_ONLY
        return Result()
    for thing in question.premises:
        chance = dialogue.chance_of_yes(answers.presence_question(thing))
        if chance < PRESENT_ABOVE:
            yield answers.not_seen(thing) if chance < ABSENT_BELOW else answers.CANNOT_TELL
            return Result()
    if question.asks_if_present:
        yield answers.seen(question.premises[0])
        return Result(answer="Yes.", certainty="sure")
    text, written = dialogue.answer(question.text)
    answer = answers.short_answer(text) if written.finished else None
    if not answer or written.confidence < LEAST_ANSWER:
        yield answers.CANNOT_TELL
        return Result()
    certainty: Certainty = "sure" if written.confidence > SURE_ANSWER else "unsure"
    yield caption_sentence(answer, certainty)
    return Result(answer=answer, certainty=certainty)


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
