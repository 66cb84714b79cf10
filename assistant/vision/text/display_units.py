"""The unit beside a display's digits, which is lost when it shares a strip with their height."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from assistant.vision.text.detect import Detector
from assistant.vision.text.display_read import Display
from assistant.vision.text.recognise import Recogniser
from assistant.vision.text.strips import Strip, cut_out

# In heights of the digits.
REACH, BAND, WIDEST_GAP = 3.0, 1.4, 1.0
BAND_PX = 96
SURE_UNIT = 0.9
_UNIT = re.compile(r"°[CF]|[gVAWL%]|(?i:kg|lbs?|oz|ml|kwh?|m[VA]|hz|mmhg|bpm|mg/dl|mmol/l|[ap]m)")


def with_unit(
    display: Display,
    picture: np.ndarray,
    detector: Detector,
    recogniser: Recogniser,
    check_cancel: Callable[[], None],
) -> tuple[Strip, str]:
    """The row and its text, both lengthened by a unit if there is just one."""
    row = display.row
    if not display.text[-1].isdigit():
        return row, display.text
    x, y = row.point((row.length + REACH * row.height) / 2, 0)
    band = cut_out(picture, Strip(x, y, REACH * row.height, BAND * row.height, row.angle), BAND_PX)
    found = [each.facing(0) for each in detector.find(band, check_cancel, 0, band.size // 3)]
    near = [each for each in found if each.left < WIDEST_GAP * BAND_PX / BAND]
    # A scale may print several units, and point at the one that it means.
    if len(near) != 1:
        return row, display.text
    unit = recogniser.read(band, replace(near[0], angle=0))
    if unit.confidence < SURE_UNIT or not _UNIT.fullmatch(unit.text):
        return row, display.text
    space = "" if unit.text.startswith("°") else " "
    more_px = near[0].right / BAND_PX * BAND * row.height
    return row.part(0, 1 + more_px / row.length), f"{display.text}{space}{unit.text}"
