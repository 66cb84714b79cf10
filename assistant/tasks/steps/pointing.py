"""Find the print that answers a question. The model only points: the print is quoted whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from assistant.findings import (
    UNCLEAR,
    Conclusion,
    CutOff,
    Finding,
    Line,
    Note,
    Quotation,
    QuotationKind,
    Transcript,
)
from assistant.language.english.fields import is_left_of
from assistant.language.english.relevance import favours, heading_of, is_named
from assistant.language.english.statements import Statement, statements
from assistant.lexicon import word_count
from assistant.models.pointer import Choice, Pointing
from assistant.tasks.steps.reading import as_printed, transcript_of
from assistant.tasks.workbench import Workbench

# Chances, set with benchmarks/answers.py.
ANSWER_ABOVE = 0.5
SECOND_ABOVE = 0.25


@dataclass(frozen=True, eq=False)
class PrintedPage:
    bench: Workbench
    index: int
    lines: list[Line]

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
        own = [self.statements[index] for index in chosen]
        if edges := frozenset(edge for each in own for line in each.lines for edge in line.cut_by):
            yield CutOff(edges)
        for statement in own:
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

    def is_whole(self, chosen: Sequence[int]) -> bool:
        own = [self.statements[index] for index in chosen]
        return not any(UNCLEAR in s.printed or any(line.cut_by for line in s.lines) for s in own)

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
    def chosen(self) -> list[int]:
        """With its heading, and any label far to its left, such as whom a dose is for."""
        own, heading = self.page.statements, self.choice.heading
        above = heading_of(own, self.choice.run[0])
        if above is not None and (self.is_direction or is_named(own[above], self.question)):
            heading = above
        line = own[self.choice.run[0]].lines[0]
        beside = [
            index
            for index, each in enumerate(own)
            if is_left_of(each.lines[0], line)
            and self.is_direction
            and not each.printed.endswith(".")
        ]
        leads = [*([] if heading is None else [heading]), *beside[-1:]]
        return list(dict.fromkeys([*leads, *self.choice.run]))

    @property
    def printed(self) -> str:
        return " ".join(self.page.statements[index].printed for index in self.choice.run)

    @property
    def is_whole(self) -> bool:
        return self.page.is_whole(self.choice.run)


def printed_pages(bench: Workbench, *, thorough: bool = True) -> list[PrintedPage]:
    with bench.timed("text"):
        return [
            PrintedPage(bench, index, list(bench.page_print(index, thorough=thorough).lines))
            for index in range(bench.document.page_count)
        ]


def answers_to(
    question: str, pages: Sequence[PrintedPage], *, is_direction: bool = False
) -> list[Answer]:
    """The best, and a second if it is close. None unless an answer is likelier than not."""
    found = [
        Answer(page, choice, question, is_direction)
        for page in pages
        for choice in page.pointed(question).choices
    ]
    found.sort(key=lambda each: -each.choice.chance)
    # A total that is printed twice splits its chance.
    if not found or sum(each.choice.chance for each in found[:2]) < ANSWER_ABOVE:
        return []
    best, *others = found
    close = [e for e in others if e.choice.chance > SECOND_ABOVE and e.printed != best.printed]
    return sorted([best, *close[:1]], key=lambda each: not each.is_whole)


def said(answers: Sequence[Answer]) -> Iterator[Finding]:
    best, *others = answers
    yield from best.page.bench.page_start(best.page.index)
    yield from best.page.quote(best.chosen)
    for other in others:
        if other.page is not best.page:
            yield from other.page.bench.page_start(other.page.index)
        yield from other.page.quote(other.chosen, "further")
    if best.is_whole:
        whole = best.page.is_whole(best.chosen)
        yield from best.page.conclusion(best.chosen if whole else best.choice.run)
    else:
        yield Note("doubtful answer")
