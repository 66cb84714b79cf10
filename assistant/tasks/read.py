"""All the text of every page, in reading order."""

from collections.abc import Iterator

from assistant.findings import Audible, Finding, Guidance, Line, Note, NothingRead
from assistant.tasks.steps.reading import advice_for, as_printed, kept, read_through, transcript_of
from assistant.tasks.task import Shortcut, Task
from assistant.tasks.workbench import Workbench
from assistant.vision.check import find_problem


def run(bench: Workbench) -> Iterator[Finding]:
    document, pages = bench.document, []
    for index in range(document.page_count):
        yield from bench.page_start(index)
        lines: list[Line] = []
        found: list[Audible] = []
        yield from kept(read_through(kept(bench.page_print(index).lines, lines)), found)
        if found:
            pages.append(as_printed(lines))
        else:
            yield (nothing := _nothing_read(bench, index, lines))
        # Soft print can pass for another script, so a search goes on after that too.
        if document.is_photo and (advice := advice_for(lines) if found else nothing):
            yield Guidance(advice)
    yield transcript_of("\n\n".join(pages))


def _nothing_read(bench: Workbench, index: int, lines: list[Line]) -> Audible:
    if any(line.has_other_script for line in lines):
        return Note("other script")
    picture = bench.document.page(index)
    if bench.document.is_photo:
        return NothingRead(bool(lines), find_problem(picture))
    return Note("unreadable") if lines else bench.problem_of(picture) or Note("no text")


TASK = Task(
    "read",
    "read all the text in a picture or PDF, in order",
    run,
    keys="r",
    says="read it all|read the whole thing|read the text|read the page|read the letter|"
    "read the label|read it aloud|"
    "read everything|start reading|what does it say|what is written here",
    rank=2,
    shortcuts=(
        Shortcut(
            "add_page",
            "Add a page",
            "read another page of the same document",
            "k",
            {},
            "view",
            adds_page=True,
            says="add page|read this page too|read the other side|add this sheet|"
            "I have turned the page|another page|add another page|next page|read the next page|"
            "here is page two",
        ),
    ),
    side_px=2560,
    seeking="guided",
)
