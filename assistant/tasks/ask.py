"""An answer from the print or the looks, or a plain word that there is none."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from assistant.findings import (
    Caption,
    Conclusion,
    Declined,
    Finding,
    Guidance,
    Note,
    NothingRead,
    PrintedView,
    Transcript,
    Unusable,
    first,
)
from assistant.language.english.answers import LISTS
from assistant.language.english.banknotes import may_be_a_banknote
from assistant.language.english.forms import Form
from assistant.language.english.intents import ALWAYS_DECLINED, BEARING_QUESTIONS
from assistant.language.english.mentions import mentions
from assistant.language.english.questions import MAX_CHARACTERS, Question, understood
from assistant.language.english.things import Thing
from assistant.tasks import colour, describe, read
from assistant.tasks.steps.captioning import VIEW_PROBLEMS
from assistant.tasks.steps.labels import about_allergens, rest_of_directions, ticked
from assistant.tasks.steps.looks import from_looks, may_show_a_person, not_found
from assistant.tasks.steps.money import banknote
from assistant.tasks.steps.pointing import Answer, PrintedPage, answers_to, printed_pages, said
from assistant.tasks.steps.reading import advice_for, kept, transcript_of
from assistant.tasks.steps.summary import summary
from assistant.tasks.task import Task, Words
from assistant.tasks.workbench import Workbench

DOCUMENT_WORDS = 50  # with so many in view, the picture is not looked at
FEW_WORDS, READ_ANYWAY_WORDS = 12, 25
SHORT_LABEL_WORDS = 80
LEAST_HAZARD_WORDS = 4  # "Off" beside a knob, or "Walk" at a kerb, would pass for an all-clear


def run(bench: Workbench, *, question: str) -> Iterator[Finding]:
    asked = understood(question, lambda part: bench.models.gate().chances(part))
    bench.may_recall = True
    if asked.kind == "read":
        yield from _whole_text(bench)
    elif asked.look and not asked.look.thing:
        yield from colour.run(bench, is_reply=True)
    else:
        found: list[Finding] = []
        pages = printed_pages(bench, thorough=asked.needs_print)
        yield from kept(_reply(bench, asked, pages), found)
        if not first(Transcript, found):
            yield transcript_of("\n\n".join(filter(None, (page.transcript.text for page in pages))))


def _reply(bench: Workbench, asked: Question, pages: list[PrintedPage]) -> Iterator[Finding]:
    is_document = _is_document(pages)
    if asked.declined:
        yield from _declined(bench, asked, asked.declined, pages)
    elif asked.look and asked.look.thing:
        yield from _about_thing(bench, asked, asked.look.form, asked.look.thing, pages)
    elif asked.kind == "describe" and not (
        asked.is_specific or (is_document and asked.has_a_topic)
    ):
        yield from _what_it_is(bench, pages, wants_colour=asked.wants_colour)
    elif asked.wants_ticks and (boxes := list(ticked(pages))):
        yield from boxes
    elif answers := _answers(asked, pages):
        yield from [Note("only the print")] * (asked.kind == "other")
        yield from _with_directions(asked, answers)
    elif asked.kind == "print" or is_document:
        yield from _unanswered(bench, pages)
    else:
        yield Note("only describing" if asked.kind == "other" else "not an answer")
        yield from _as_no_answer(_what_it_is(bench, pages, wants_colour=asked.wants_colour))


def _is_document(pages: list[PrintedPage]) -> bool:
    return sum(page.words for page in pages) >= DOCUMENT_WORDS


def _whole_text(bench: Workbench) -> Iterator[Finding]:
    for finding in read.run(bench):
        yield finding
        if isinstance(finding, Transcript) and finding.text:
            yield Conclusion(finding)


def _declined(
    bench: Workbench, asked: Question, intent: str, pages: list[PrintedPage]
) -> Iterator[Finding]:
    """Looks never answer it, but it still gets the print that bears on it."""
    if intent == "money" and (value := _banknote(bench, pages)):
        yield from value
    elif intent == "allergen":
        yield from about_allergens(asked.text, pages)
        yield from _advice(bench, pages)
    elif asked.wants_reading:
        yield Declined(intent)
        yield from _as_no_answer(read.run(bench))
    elif answers := _answers(asked, pages):
        if intent != "money":  # what a bill asks for is no matter of looks
            yield Declined(intent) if intent in ALWAYS_DECLINED else Note("only the print")
        yield from _with_directions(asked, answers)
    else:
        yield Declined(intent)
        if intent in BEARING_QUESTIONS and (found := answers_to(BEARING_QUESTIONS[intent], pages)):
            yield from _as_no_answer(said(found))
        elif asked.is_about_harm and (words := sum(page.words for page in pages)) > FEW_WORDS:
            # A line that was picked to sum it up could pass for the answer.
            is_short = words <= SHORT_LABEL_WORDS
            yield Note("no answer in little print" if is_short else "no answer in print")
            for page in pages if is_short else ():  # by statement, so a dose keeps its label
                yield from page.quote(range(len(page.statements)), "passage")
        elif _is_document(pages):
            yield Note("no answer in print")
        else:
            yield from _as_no_answer(_what_it_is(bench, pages))


def _with_directions(asked: Question, answers: list[Answer]) -> Iterator[Finding]:
    yield from said(answers)
    if asked.is_about_harm or asked.wants_steps:
        yield from rest_of_directions(answers, with_warnings=asked.is_about_harm)


def _answers(asked: Question, pages: list[PrintedPage]) -> list[Answer]:
    answers = answers_to(asked.text, pages, is_direction=asked.is_about_harm or asked.may_be_hazard)
    # A coin's few words hold only a serial number, and a packet's are quoted with its description.
    if asked.declined == "money" or asked.kind == "describe":
        return [each for each in answers if each.page.words > FEW_WORDS]
    if not (asked.may_be_hazard or asked.declined == "food"):
        return answers
    return [
        each
        for each in answers
        if len(each.printed.split()) >= LEAST_HAZARD_WORDS or any(map(str.isdigit, each.printed))
    ]


def _unanswered(bench: Workbench, pages: list[PrintedPage]) -> Iterator[Finding]:
    words = sum(page.words for page in pages)
    if words > READ_ANYWAY_WORDS:
        yield Note("no answer in print")
        yield from _advice(bench, pages)
    elif words:
        yield Note("no answer in little print")
        yield from _as_no_answer(read.run(bench))
    else:
        yield Note("no print to answer")
        found = list(_as_no_answer(read.run(bench)))
        nothing = first(NothingRead, found)
        is_scene = nothing and not (nothing.has_print or nothing.problem)
        yield from _as_no_answer(describe.run(bench)) if is_scene else found


def _advice(bench: Workbench, pages: list[PrintedPage]) -> Iterator[Finding]:
    if bench.document.is_photo and (advice := advice_for(pages[0].lines)):
        yield advice
        yield Guidance(advice)


def _banknote(bench: Workbench, pages: list[PrintedPage]) -> list[Finding]:
    return list(banknote(bench, pages[0], bench.document.page(0, describe.GLANCE_SIDE_PX)))


def _what_it_is(
    bench: Workbench, pages: list[PrintedPage], *, wants_colour: bool = False
) -> Iterator[Finding]:
    page = next((page for page in pages if page.words), pages[0])
    if page.words >= DOCUMENT_WORDS and (summed := list(summary(page, PrintedView("page")))):
        yield from bench.page_start(page.index)
        yield from summed
        return
    if may_be_a_banknote(page.lines) and first(Conclusion, value := _banknote(bench, pages)):
        yield from value
        return
    found: list[Finding] = []
    with closing(kept(describe.run(bench), found)) as described:
        for finding in described:
            opening = finding if isinstance(finding, PrintedView) else None
            if opening and page.words > FEW_WORDS and (summed := list(summary(page, opening))):
                yield from summed
                return
            yield finding
    if wants_colour:
        yield from _colour_unless_skin(bench, first(Caption, found))
    if described_as := first(Caption, found) or first(PrintedView, found):
        yield Conclusion(described_as)


def _about_thing(
    bench: Workbench, asked: Question, form: Form, thing: Thing, pages: list[PrintedPage]
) -> Iterator[Finding]:
    answers = answers_to(asked.text, pages)
    if answers and answers[0].page.words >= DOCUMENT_WORDS:
        yield from said(answers)
        return
    index, found = 0, _look(bench, form, thing, 0)
    for later in range(1, bench.document.page_count):
        if not first(Conclusion, found) and first(
            Conclusion, seen := _look(bench, form, thing, later)
        ):
            index, found = later, seen
    yield from bench.page_start(index) if first(Conclusion, found) else ()
    is_print = first(PrintedView, found)
    if not (is_print and answers):
        yield from (each for each in found if each is not is_print)
    if answers:
        yield from said(answers)
    elif first(Conclusion, found):
        return
    # Cloth that fills the view shows no shirt, but it does show a colour.
    elif form == "colour" and thing.group == "clothes":
        yield from _colour_unless_skin(bench, None)
    # Where no car is found, there may well be a bus.
    elif (is_print or form in LISTS or thing.group == "vehicles") and not first(Unusable, found):
        yield from _as_no_answer(_what_it_is(bench, pages))


def _look(bench: Workbench, form: Form, thing: Thing, index: int) -> list[Finding]:
    picture = bench.document.page(index, describe.GLANCE_SIDE_PX)
    if problem := bench.problem_of(picture):
        return [problem if bench.document.page_count == 1 else not_found(thing, is_doubtful=True)]
    if not (dialogue := bench.dialogue(picture)):
        return [Note("captions only")]
    if dialogue.view in VIEW_PROBLEMS:
        return [bench.advised(Unusable(VIEW_PROBLEMS[dialogue.view]))]
    if dialogue.view == "scene" or (form == "colour" and thing.group in ("clothes", "others")):
        return list(from_looks(form, thing, dialogue))
    # The model would see whatever the print tells of.
    return [not_found(thing, is_doubtful=True), PrintedView(dialogue.view)]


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
    says="what is this|what did that say",
    rank=6,
    words=Words("question", "Question about the last picture", MAX_CHARACTERS),
    side_px=2560,
    picture="last",
)
