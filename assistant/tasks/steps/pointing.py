"""Find the print that answers a question. The model only points: the print is quoted whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.findings import (
    UNCLEAR,
    Conclusion,
    CutOff,
    Edge,
    Finding,
    Line,
    Note,
    Quotation,
    QuotationKind,
    Transcript,
)
from assistant.language.english import context
from assistant.language.english.relevance import favours, heading_of, is_named, named_section
from assistant.language.english.statements import Statement, statements
from assistant.lexicon import word_count
from assistant.models.pointer import Choice, Pointing
from assistant.tasks.steps.reading import as_printed, transcript_of
from assistant.tasks.workbench import Workbench

# Chances, set on made-up documents that the pointer was not trained on.
ANSWER_ABOVE, PAIR_ABOVE = 0.4, 0.72
SECOND_ABOVE = 0.25
_LEADS: tuple[QuotationKind, QuotationKind] = ("extract", "further")


@dataclass(frozen=True, eq=False)
class PrintedPage:
    bench: Workbench
    index: int
    lines: list[Line]
    before: PrintedPage | None = None

    @cached_property
    def statements(self) -> list[Statement]:
        return statements(self.lines)

    @cached_property
    def transcript(self) -> Transcript:
        return transcript_of(as_printed(self.lines))

    @property
    def words(self) -> int:
        return sum(word_count(line.text) for line in self.lines)

    def pointed(self, question: str) -> Pointing:
        if not self.words:
            return Pointing([], {})
        page = [(each.printed, each.is_large) for each in self.statements]
        pointer = self.bench.models.pointer()
        with self.bench.timed("answer"):
            return pointer.point(
                question, page, self.bench.check_cancel, favours(question, self.statements)
            )

    def quote(self, chosen: Sequence[int], kind: QuotationKind = "extract") -> Iterator[Finding]:
        """Only the first is led into. A warning comes before any that may have lost a word."""
        if edges := self.cut_edges(chosen):
            yield CutOff(edges)
        for statement in (self.statements[index] for index in chosen):
            line = statement.lines[0]
            yield Quotation(
                statement.printed,
                kind,
                upside_down=line.upside_down,
                role="note" if line.role == "note" else "text",
                cells=line.cells,
                language=self.transcript.language,
            )
            kind = "passage"

    def cut_edges(self, chosen: Sequence[int]) -> frozenset[Edge]:
        lines = (line for index in chosen for line in self.statements[index].lines)
        return frozenset(edge for line in lines for edge in line.cut_by)

    def is_whole(self, chosen: Sequence[int]) -> bool:
        is_unclear = any(UNCLEAR in self.statements[index].printed for index in chosen)
        return not (is_unclear or self.cut_edges(chosen))

    def conclusion(self, chosen: Sequence[int]) -> Iterator[Conclusion]:
        """None of print that is cut off or partly unclear."""
        if self.is_whole(chosen):
            yield Conclusion(Quotation("\n".join(self.statements[i].printed for i in chosen)))


@dataclass(frozen=True)
class Answer:
    page: PrintedPage
    choice: Choice
    question: str = ""
    is_direction: bool = False  # such as a dose

    @property
    def core(self) -> list[int]:
        """The answer, after any heading that was asked for or that turns its sense."""
        own, run = self.page.statements, self.choice.run
        above = [heading_of(own, run[0]), *context.leads(own, run[0])]
        needed = [
            at
            for at in above
            if at is not None and (is_named(own[at], self.question) or context.forbids(own[at]))
        ]
        is_label = len(run) == 1 and own[run[0]].could_head
        value = [at for at in context.sequels(own, run[0]) if is_label and not own[at].could_head]
        return sorted({*needed, *run, *value})

    @property
    def chosen(self) -> list[int]:
        """All that is spoken of it."""
        own, run, heading = self.page.statements, self.choice.run, self.choice.heading
        beside = context.label_beside(own, run[0]) if self.is_direction else []
        around = {*context.leads(own, run[0]), *context.sequels(own, run[-1]), *self.core}
        return list(
            dict.fromkeys([*beside, *sorted(around if heading is None else around | {heading})])
        )

    @property
    def printed(self) -> str:
        return " ".join(self.page.statements[index].printed for index in self.choice.run)

    @property
    def is_whole(self) -> bool:
        return self.page.is_whole(self.choice.run)


def printed_pages(bench: Workbench, *, thorough: bool = True) -> list[PrintedPage]:
    pages: list[PrintedPage] = []
    with bench.timed("text"):
        for index in range(bench.document.page_count):
            lines = list(bench.page_print(index, thorough=thorough).lines)
            pages.append(PrintedPage(bench, index, lines, pages[-1] if pages else None))
    return pages


def answers_to(
    question: str, pages: Sequence[PrintedPage], *, is_direction: bool = False
) -> list[Answer]:
    """The best, and a second if it is close. None if no answer is likely."""
    found = [
        Answer(page, choice, question, is_direction)
        for page in pages
        for choice in page.pointed(question).choices
    ]
    found.sort(key=lambda each: -each.choice.chance)
    # A total that is printed twice splits its chance.
    chances = [each.choice.chance for each in found[:2]]
    if not found or (chances[0] < ANSWER_ABOVE and sum(chances) < PAIR_ABOVE):
        # Where it cannot choose among the steps under "Microwave", they are all given.
        sections = ((page, named_section(question, page.statements)) for page in pages)
        return [Answer(p, Choice(s, 0, None), question, is_direction) for p, s in sections if s][:1]
    best, *others = found
    close = [e for e in others if e.choice.chance > SECOND_ABOVE and e.printed != best.printed]
    return sorted([best, *close[:1]], key=lambda each: not each.is_whole)


def said(answers: Sequence[Answer]) -> Iterator[Finding]:
    best, heard = answers[0], set[tuple[int, int]]()
    if best.is_direction and (edges := best.page.cut_edges(best.choice.run)):
        yield from (Note("cut direction"), CutOff(edges))  # what is lost may be "Do not"
        return
    for answer in answers:
        page, kind = answer.page, _LEADS[answer is not best]
        if all((page.index, at) in heard for at in answer.choice.run):
            continue
        if not any(index == page.index for index, _ in heard):
            yield from page.bench.page_start(page.index)
        before = page.before.statements if page.before else []
        lead = context.carried_lead(before, page.statements, answer.choice.run[0])
        if page.before and lead is not None:
            yield from page.before.quote([lead], kind)
            kind = "passage"
        own = page.statements
        new = (
            at for at in answer.chosen if (page.index, at) not in heard or context.forbids(own[at])
        )
        yield from page.quote(list(new), kind)
        heard |= {(page.index, at) for at in answer.chosen}
    if best.is_whole:
        yield from best.page.conclusion(
            best.core if best.page.is_whole(best.core) else best.choice.run
        )
    else:
        yield Note("doubtful answer")
