"""A banknote's value, from its print alone."""

from collections.abc import Iterator

import cv2
import numpy as np

from assistant.findings import Conclusion, Finding, Line, Note
from assistant.language.english.banknotes import (
    IS_A_BANKNOTE,
    banknotes_in,
    has_a_rival,
    is_a_voucher,
)
from assistant.tasks.steps.pointing import PrintedPage
from assistant.tasks.workbench import Workbench
from assistant.vision.resize import resized

BANKNOTE_ABOVE = 0.45
MOST_WORDS = 90
SIDES_PX = (900, 400)  # its large figures are only found when they are made small


def banknote(bench: Workbench, page: PrintedPage, picture: np.ndarray) -> Iterator[Finding]:
    """Nothing unless it looks like one: a voucher or a price tag has such print too."""
    if page.words > MOST_WORDS or not (dialogue := bench.dialogue(picture)):
        return
    if is_a_voucher(page.lines) or dialogue.chance_of_yes(IS_A_BANKNOTE) < BANKNOTE_ABOVE:
        return
    readings = [page.lines]
    further = _further_readings(bench, picture)
    while not any(note.currency for note in banknotes_in(readings)):
        if (lines := next(further, None)) is None:
            break
        readings.append(lines)
    notes = banknotes_in(readings)
    if len(notes) > 1:
        yield Note("several values")
    elif notes and not has_a_rival(notes[0], readings):
        yield notes[0]
        yield Conclusion(notes[0])
    else:
        yield Note("no value")


def _further_readings(bench: Workbench, picture: np.ndarray) -> Iterator[list[Line]]:
    """Its ink is pale, and of much the same colour as its paper."""
    darkest = cv2.createCLAHE(2, (4, 4)).apply(picture.min(axis=2))
    for version in (picture, cv2.cvtColor(darkest, cv2.COLOR_GRAY2RGB)):
        for side_px in SIDES_PX:
            height, width = (max(1, side * side_px // max(darkest.shape)) for side in darkest.shape)
            sighting = bench.look_for_print(resized(version, width, height), thorough=False)
            yield list(sighting.lines)
