"""A caption, then the most prominent text, then how much more there is to read."""

from collections.abc import Iterator
from functools import cache
from itertools import tee

import numpy as np

from assistant.findings import Caption, CodesInView, Finding, Line, Note, Transcript, Unusable
from assistant.tasks.steps.captioning import Captioning
from assistant.tasks.steps.quoting import text_in_view
from assistant.tasks.steps.reading import as_printed
from assistant.tasks.task import Shortcut, Switch, Task
from assistant.tasks.workbench import Workbench
from assistant.vision.check import find_problem
from assistant.vision.codes import glance_for_codes

CAPTION_SIDE_PX = 800  # all that a caption without text needs of a large JPEG
GLANCE_SIDE_PX = 1700  # enough to find print; small print is then read from the full picture


def run(
    bench: Workbench, *, text: bool = True, caption: bool = True, detail: bool = False
) -> Iterator[Finding]:
    document, text = bench.document, text or not caption
    picture = document.page(needed_side_px=GLANCE_SIDE_PX if text else CAPTION_SIDE_PX)
    yield from bench.page_start()
    problem = find_problem(picture)
    sighting = None
    if text:
        with bench.timed("text"):
            larger = document.page if document.is_reduced else None
            sighting = bench.look_for_print(picture, thorough=False, larger=larger)
    early, unread = tee(sighting.lines if sighting else ())
    if problem:
        yield Unusable(problem)
    elif caption:
        with bench.timed("caption"):
            captioning = captioning_of(bench, picture, early if sighting else None)
            found, upright = captioning.of(picture, sighting.quarter_turns if sighting else 0)
        yield found
        if detail and not isinstance(found, Unusable):
            so_far = found.text if isinstance(found, Caption) else ""
            yield from captioning.more_detail(so_far, bench.dialogue(upright))
    if not sighting:
        return
    with bench.timed("text"):
        lines = list(unread)
    about_text = list(text_in_view(lines))
    yield from about_text if caption or about_text else [Note("no text")]
    if codes := glance_for_codes(picture):
        yield CodesInView(codes)
    yield Transcript(as_printed(lines))


def captioning_of(
    bench: Workbench, picture: np.ndarray, lines: Iterator[Line] | None
) -> Captioning:
    @cache
    def says_stop() -> bool:
        found = lines or bench.look_for_print(picture, thorough=False).lines
        texts = [line.text.lower().strip(".!") for line in found]
        return "stop" in texts and "bus" not in texts

    return Captioning(bench.models.captioner(), bench.check_cancel, says_stop)


TASK = Task(
    "describe",
    "say what is in a picture, with its most prominent text",
    run,
    keys=" d",
    rank=1,
    switches=(
        Switch("text", True, "give the caption alone"),
        Switch("caption", True, "give the most prominent text alone"),
        Switch("detail", False, "give three or four sentences"),
    ),
    shortcuts=(
        Shortcut("detail", "More detail", "give a longer description", "e", {"detail": True}),
    ),
    picture="view",
)
