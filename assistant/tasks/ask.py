"""An answer from the print or the looks, or a plain word that there is none."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from assistant.findings import (
    Caption,
    Conclusion,
    Declined,
    Finding,
    Note,
    PrintedView,
    Transcript,
    Unusable,
    first,
)
from assistant.language.english.answers import LISTS
from assistant.language.english.forms import Form
from assistant.language.english.mentions import mentions
from assistant.language.english.questions import MAX_CHARACTERS, Question, understood
from assistant.language.english.things import Thing
from assistant.tasks import colour, describe, read
from assistant.tasks.steps.captioning import VIEW_PROBLEMS
from assistant.tasks.steps.looks import from_looks, may_show_a_person, not_found
from assistant.tasks.steps.lookup import from_print
from assistant.tasks.steps.reading import kept
from assistant.tasks.task import Task, Words
from assistant.tasks.workbench import Workbench

MOST_QUOTED_PAGES = 3


def run(bench: Workbench, *, question: str) -> Iterator[Finding]:
    asked = understood(question, lambda part: bench.models.gate().chances(part))
    if asked.declined or asked.kind == "other":
        yield Declined(asked.declined) if asked.declined else Note("only describing")
        yield from _as_no_answer(_quote(bench, asked.topic) if asked.topic else describe.run(bench))
    elif asked.topic:
        yield from _quote(bench, asked.topic)
    elif not asked.look:
        yield from _describe(bench, asked)
    elif asked.look.thing:
        yield from _about_thing(bench, asked.look.form, asked.look.thing)
    else:
        yield from colour.run(bench, is_reply=True)


def _quote(bench: Workbench, topic: str) -> Iterator[Finding]:
    if topic == "text":
        for finding in read.run(bench):
            yield finding
            if isinstance(finding, Transcript) and finding.text:
                yield Conclusion(finding)
        return
    if bench.document.is_photo and (problem := bench.problem_of(bench.document.page())):
        yield problem
        return
    yield from _of_each_page(
        bench,
        lambda index: from_print(
            topic, list(bench.page_print(index).lines), bench.document.is_photo
        ),
        MOST_QUOTED_PAGES,
    )


def _of_each_page(
    bench: Workbench, search: Callable[[int], Iterator[Finding]], most_answers: int
) -> Iterator[Finding]:
    """The first pages that answer, each under its number, or else what the first page gave."""
    unanswered: list[Finding] = []
    answers = 0
    for index in range(bench.document.page_count):
        found = list(search(index))
        if first(Conclusion, found):
            yield from bench.page_start(index)
            yield from found
            if (answers := answers + 1) == most_answers:
                return
        elif not unanswered or first(Declined, found):
            unanswered = found
    if not answers:
        yield from unanswered


def _describe(bench: Workbench, asked: Question) -> Iterator[Finding]:
    found: list[Finding] = []
    if asked.is_specific:
        yield Note("not an answer")
    yield from kept(describe.run(bench), found)
    if asked.wants_colour:
        yield from _colour_unless_skin(bench, first(Caption, found))
    if not asked.is_specific and (opening := first(Caption, found) or first(PrintedView, found)):
        yield Conclusion(opening)


def _about_thing(bench: Workbench, form: Form, thing: Thing) -> Iterator[Finding]:
    found: list[Finding] = []
    yield from kept(_of_each_page(bench, partial(_look, bench, form, thing), 1), found)
    if first(Conclusion, found):
        return
    # Cloth that fills the view shows no shirt, but it does show a colour.
    if form == "colour" and thing.group == "clothes":
        yield from _colour_unless_skin(bench, None)
    # Where no car is found, there may well be a bus.
    elif (form in LISTS or thing.group == "vehicles") and not (
        first(Unusable, found) or first(Transcript, found)
    ):
        yield from describe.run(bench)


def _look(bench: Workbench, form: Form, thing: Thing, index: int) -> Iterator[Finding]:
    picture = bench.document.page(index, describe.GLANCE_SIDE_PX)
    if problem := bench.problem_of(picture):
        yield problem if bench.document.page_count == 1 else not_found(thing, is_doubtful=True)
    elif not (dialogue := bench.dialogue(picture)):
        yield Note("captions only")
    elif dialogue.view in VIEW_PROBLEMS:
        yield bench.advised(Unusable(VIEW_PROBLEMS[dialogue.view]))
    elif dialogue.view == "scene" or (form == "colour" and thing.group in ("clothes", "others")):
        yield from from_looks(form, thing, dialogue)
    else:  # the model would see whatever the print tells of
        yield not_found(thing, is_doubtful=True)
        yield from describe.run(bench) if not index else ()


def _colour_unless_skin(bench: Workbench, caption: Caption | None) -> Iterator[Finding]:
    """With a person in view, the colour at the centre could be taken for theirs."""
    if caption and any(mention.is_being for mention in mentions(caption.text)):
        return
    dialogue = bench.dialogue(bench.document.page(0, describe.GLANCE_SIDE_PX))
    if not (dialogue and may_show_a_person(dialogue)):
        yield from _as_no_answer(colour.run(bench, is_reply=True))


def _as_no_answer(findings: Iterable[Finding]) -> Iterator[Finding]:
    return (each for each in findings if not isinstance(each, Conclusion))


TASK = Task(
    "ask",
    "answer a question about a picture",
    run,
    keys="q",
    rank=6,
    words=Words("question", "Question about the last picture", MAX_CHARACTERS),
    side_px=2560,
    picture="last",
)
