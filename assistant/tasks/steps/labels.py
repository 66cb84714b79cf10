"""Allergens, ticks and directions, where one statement is seldom enough."""

from collections.abc import Iterator, Sequence

from assistant.findings import Declined, Finding, Note
from assistant.language.english import allergens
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


def rest_of_directions(answers: Sequence[Answer]) -> Iterator[Finding]:
    """What follows a dose or a step may say "do not", or "in 24 hours"."""
    page, last = answers[0].page, answers[0].choice.run[-1]
    quoted = {index for answer in answers if answer.page is page for index in answer.chosen}
    block = page.statements[last].lines[-1].block
    rest, words = [], 0
    for index, statement in enumerate(page.statements[last + 1 :], last + 1):
        if statement.lines[0].block != block or statement.could_head or statement.lines[0].cells:
            break
        words += word_count(statement.printed)
        rest += [index] * (words <= MOST_DIRECTION_WORDS and index not in quoted)
    if rest:
        yield from page.quote(rest, "further")
    if words > MOST_DIRECTION_WORDS:
        yield Note("more directions")
