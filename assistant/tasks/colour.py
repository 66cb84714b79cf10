"""The main colours at the centre."""

from collections.abc import Iterator

from msgspec.structs import replace

from assistant.findings import Colours, Conclusion, Finding
from assistant.tasks.task import Task
from assistant.tasks.workbench import Workbench
from assistant.vision.colour import is_too_dark, main_colours


def run(bench: Workbench, *, is_reply: bool = False) -> Iterator[Finding]:
    picture = bench.document.page()  # shrinking would blend fine stripes
    colours = Colours(()) if is_too_dark(picture) else main_colours(picture)
    colours = replace(colours, is_reply=is_reply)
    yield colours
    if colours.names:
        yield Conclusion(colours)


TASK = Task(
    "colour",
    "name the main colours at the centre",
    run,
    keys="o",
    says="what colour|what colour is it|what is the colour|tell me the colour|"
    "which colour is this|main colour",
    rank=4,
    side_px=2560,
)
