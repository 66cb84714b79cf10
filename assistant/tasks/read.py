"""All the text of every page, in reading order."""

from collections.abc import Iterator

from assistant.findings import Audible, Finding, Guidance, Line, Note, NothingRead, Transcript
from assistant.tasks.steps.reading import advice_for, as_printed, kept, read_through
from assistant.tasks.task import Task
from assistant.tasks.workbench import Workbench
from assistant.vision.check import find_problem


def run(bench: Workbench) -> Iterator[Finding]:
    document, pages = bench.document, []
    for index in range(document.page_count):
        picture = document.page(index)
        yield from bench.page_start(index)
        lines: list[Line] = []
        found: list[Audible] = []
        sighting = bench.look_for_print(picture, thorough=True)
        yield from kept(read_through(kept(sighting.lines, lines)), found)
        advice: Audible | None = None
        if found:
            pages.append(as_printed(lines))
            advice = advice_for(lines)
        else:
            problem = find_problem(picture) if document.is_photo else None
            # Soft print can pass for another script, so a search goes on after that too.
            is_foreign = any(line.has_other_script for line in lines)
            advice = Note("other script") if is_foreign else NothingRead(bool(lines), problem)
            yield advice
        if advice and document.is_photo:
            yield Guidance(advice)
    yield Transcript("\n\n".join(pages))


TASK = Task(
    "read",
    "read all the text in a picture or PDF, in order",
    run,
    keys="r",
    rank=2,
    side_px=2560,
    seeking="guided",
)
