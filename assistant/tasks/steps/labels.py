"""Allergens, ticks and directions, where one statement is seldom enough."""

from collections.abc import Iterator, Sequence

from assistant.findings import Declined, Finding, Note
from assistant.language.english import allergens, context
from assistant.lexicon import word_count
from assistant.marks import TICKED, UNCLEAR_BOX
from assistant.tasks.steps.pointing import Answer, PrintedPage, answers_to

MOST_DIRECTION_WORDS = 70


def about_allergens(question: str, pages: Sequence[PrintedPage]) -> Iterator[Finding]:
    """Every statement that bears on it, and never a yes or a no."""
    answers, conclusions, is_first = answers_to(question, pages), list[Finding](), True
    for page in pages:
        pointed = [answer.chosen for answer in answers if answer.page is page]
        named = allergens.naming(question, page.statements)
        chosen = sorted({*named, *allergens.lists(page.statements)}.union(*pointed))
        if chosen:
            yield from [Note("only the print")] * is_first
            yield from page.bench.page_start(page.index)
            yield from page.quote(chosen)
            is_first = False
        if pointed or named:
            conclusions += page.conclusion(pointed[0] if pointed else named)
    if is_first:
        yield Declined("allergen")
    yield Note("no allergen proves nothing")
    yield from conclusions[:1]


def ticked(pages: Sequence[PrintedPage]) -> Iterator[Finding]:
    """A box that is unclear may be the answer, so it is given too."""
    for page in pages:
        marked = enumerate(set(each.printed) & {TICKED, UNCLEAR_BOX} for each in page.statements)
        if chosen := [index for index, marks in marked if marks]:
            yield from page.bench.page_start(page.index)
            yield from page.quote(chosen)
            yield from page.conclusion(chosen)


def rest_of_directions(answers: Sequence[Answer], *, with_warnings: bool) -> Iterator[Finding]:
    """What follows a dose or a step may say "do not", or "in 24 hours"."""
    page, run = answers[0].page, answers[0].choice.run
    if page.cut_edges(run):
        return
    own = page.statements
    quoted = {index for answer in answers if answer.page is page for index in answer.chosen}
    warnings = [
        at for at, each in enumerate(own) if with_warnings and context.is_warning_or_dose(each)
    ]
    rest, words = list[int](), 0
    for index in (*context.rest_of_paragraph(own, run[-1]), *warnings):
        if index not in quoted and index not in rest:
            new = [at for at in context.leads(own, index) if index in warnings and at not in quoted]
            new = [at for at in (*new, index) if at not in rest]
            words += sum(word_count(own[at].printed) for at in new)
            rest += new * (words <= MOST_DIRECTION_WORDS)
    if rest:
        yield from page.quote(rest, "further")
    if words > MOST_DIRECTION_WORDS:
        yield Note("more directions")
