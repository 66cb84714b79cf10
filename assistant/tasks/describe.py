"""A caption, then the most prominent text, then how much more there is to read."""

from collections.abc import Iterator
from functools import cache
from itertools import tee

import numpy as np

from assistant.findings import (
    Caption,
    CodesInView,
    Finding,
    Line,
    MorePages,
    Note,
    Quotation,
    Unusable,
)
from assistant.language.english.subjects import is_of_goods
from assistant.tasks.steps.captioning import Captioning
from assistant.tasks.steps.detailing import more_detail
from assistant.tasks.steps.quoting import text_in_view
from assistant.tasks.steps.reading import as_printed, transcript_of
from assistant.tasks.task import Shortcut, Switch, Task
from assistant.tasks.workbench import Workbench
from assistant.vision.codes import glance_for_codes

CAPTION_SIDE_PX = 800  # all that a caption without text needs of a large JPEG
GLANCE_SIDE_PX = 1700  # enough to find print; small print is then read from the full picture


def run(
    bench: Workbench, *, text: bool = True, caption: bool = True, detail: bool = False
) -> Iterator[Finding]:
    text = text or not caption
    side_px = GLANCE_SIDE_PX if text else CAPTION_SIDE_PX
    index, picture = _first_page_in_use(bench, side_px)
    yield from bench.page_start(index)
    problem = bench.problem_of(picture)
    sighting = None
    if text:
        with bench.timed("text"):
            sighting = bench.page_print(index, picture, thorough=False)
    early, unread = tee(sighting.lines if sighting else ())
    on_goods = False
    if problem:
        yield problem
    elif caption:
        with bench.timed("caption"):
            captioning = captioning_of(bench, picture, early if sighting else None)
            found, upright = captioning.of(picture, sighting.quarter_turns if sighting else 0)
        on_goods = isinstance(found, Caption) and is_of_goods(found.text)
        # A code that can be read looks like nothing else, and is sharp enough.
        if not (isinstance(found, Unusable) and text and glance_for_codes(picture)):
            yield bench.advised(found)
        if detail and not isinstance(found, Unusable):
            so_far = found.text if isinstance(found, Caption) else ""
            yield from more_detail(so_far, upright, bench.dialogue)
    if not sighting:
        yield from _other_pages(bench, index)
        return
    with bench.timed("text"):
        lines = list(unread)
    printed = [line for line in lines if line.role != "note"]
    about_text = list(text_in_view(printed, on_goods=on_goods))
    about_text += [Quotation(line.text, role="note") for line in lines if line.role == "note"]
    yield from about_text if caption or about_text else [Note("no text")]
    if codes := glance_for_codes(picture):
        yield CodesInView(codes)
    yield from _other_pages(bench, index)
    yield transcript_of(as_printed(lines))


def _first_page_in_use(bench: Workbench, side_px: int) -> tuple[int, np.ndarray]:
    """A scan often begins with a blank one."""
    last = bench.document.page_count - 1
    for index in range(last):
        bench.check_cancel()
        if not bench.problem_of(picture := bench.document.page(index, side_px)):
            return index, picture
    return last, bench.document.page(last, side_px)


def _other_pages(bench: Workbench, described: int) -> Iterator[MorePages]:
    pdf, later = bench.document.pdf, range(described + 1, bench.document.page_count)
    counts = []
    for index in later:
        bench.check_cancel()
        counts.append(pdf.word_count(index) if pdf else 0)
    if later:
        yield MorePages(len(later), sum(counts) if all(counts) else None)


def captioning_of(
    bench: Workbench, picture: np.ndarray, lines: Iterator[Line] | None
) -> Captioning:
    @cache
    def read() -> list[Line]:
        return list(lines or bench.look_for_print(picture, thorough=False).lines)

    return Captioning(bench.models.captioner(), bench.check_cancel, read, bench.may_recall)


TASK = Task(
    "describe",
    "say what is in a picture, with its most prominent text",
    run,
    keys=" d",
    says="describe the scene|describe the room|describe the picture|what do you see|"
    "what can you see|"
    "what is in front of me|what is around me|what am I looking at|have a look|description",
    rank=1,
    switches=(
        Switch("text", True, "give the caption alone"),
        Switch("caption", True, "give the most prominent text alone"),
        Switch("detail", False, "give a few more sentences"),
    ),
    shortcuts=(
        Shortcut(
            "detail",
            "More detail",
            "give a longer description",
            "e",
            {"detail": True},
            says="detail|elaborate|be more specific|what else|the long version|"
            "describe everything|more details|tell me more|describe it in detail|"
            "longer description|"
            "describe more",
        ),
    ),
    picture="view",
)
