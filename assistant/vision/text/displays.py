"""Put what seven-segment displays show on a page, in place of what was guessed of them as print."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from assistant.models.sessions import Hardware
from assistant.vision.crew import Crew
from assistant.vision.text.detect import Detector
from assistant.vision.text.display_find import DisplayFinder
from assistant.vision.text.display_read import Display, DisplayReader
from assistant.vision.text.display_units import with_unit
from assistant.vision.text.page import Page
from assistant.vision.text.recognise import Reading, Recogniser
from assistant.vision.text.strips import Strip

MOST_FOUND_ROWS = 6
MOST_PRINTED_ROWS = 4
LONGEST_PRINTED_ASPECT = 7
TIGHT_CROP_ASPECT = 2.5
STRETCH = 1.1  # parts a point from its neighbours
TIGHT_CROP_STRETCHES = (0.8, STRETCH)  # such a crop may have been squashed to a fixed size
DIGIT_SHARE = 0.75  # of the height of a strip of print, or of a tight crop
SURE_PRINT = 0.9
SURE_NUMBER = 0.97
LIKELY_DISPLAY, SURE_DISPLAY = 0.8, 0.93
MANY_STRIPS = 20


class Displays:
    def __init__(
        self, detector: Detector, recogniser: Recogniser, crew: Crew, hardware: Hardware
    ) -> None:
        hardware = replace(hardware, threads=1)  # the runs are too short to share out
        self._finder, self._reader = DisplayFinder(hardware), DisplayReader(hardware)
        self._detector, self._recogniser, self._crew = detector, recogniser, crew

    def add_to(self, page: Page, picture: np.ndarray, check_cancel: Callable[[], None]) -> None:
        seen = self._seen(page, picture, check_cancel)
        displays = [display for display in seen if self._is_credible(display, page, picture)]
        if not displays:
            return
        largest = max(displays, key=lambda display: display.row.height * display.row.length)
        # The recogniser cannot tell which way up segments are, so they may have misled it.
        if largest.is_sure and math.cos(largest.row.angle - page.angle) < 0.8:
            page.angle = largest.row.angle
            page.quarter_turns = round(page.angle / (math.pi / 2)) % 4
            page.strips = [strip.facing(page.angle) for strip in page.strips]
        known = {}
        for display in displays:
            row, text = with_unit(display, picture, self._detector, self._recogniser, check_cancel)
            page.strips = [
                part for each in page.strips for part in self._beside(each, row, picture)
            ]
            known[_with_margin(row)] = text
        page.strips += known
        page.known |= known

    def _seen(
        self, page: Page, picture: np.ndarray, check_cancel: Callable[[], None]
    ) -> list[Display]:
        candidates = self._candidates(page, picture)
        rows = self._crew.map(lambda c: self._reader.settled(picture, *c), candidates, check_cancel)
        seen: list[Display] = []
        # The longest first, since a part of a number would be read as surely as the whole.
        for row in sorted(filter(None, rows), key=lambda row: -row.length):
            check_cancel()
            rivals = [each for each in seen if _overlap(row, each.row) > 0.3]
            if any(e.row.score > SURE_DISPLAY and _share_under(e.row, row) < 0.9 for e in rivals):
                continue
            if any(each.is_sure for each in rivals):
                continue
            display = self._reader.read(picture, row)
            if display and all(_is_better(display, rival) for rival in rivals):
                seen = [*(each for each in seen if each not in rivals), display]
        return seen

    def _candidates(self, page: Page, picture: np.ndarray) -> Iterator[tuple[Strip, float]]:
        """Each with the stretch at which to look at it."""
        # Words tell which way is up. Without any, the camera is taken to be upright.
        upright = page.angle if page.is_legible and page.quarter_turns else 0.0
        height, width = picture.shape[:2]
        if width > TIGHT_CROP_ASPECT * height:
            whole = Strip(width / 2, height / 2, width, DIGIT_SHARE * height)
            yield from ((whole.facing(upright), stretch) for stretch in TIGHT_CROP_STRETCHES)
        short = [strip for strip in page.strips if strip.aspect < LONGEST_PRINTED_ASPECT]
        for strip in sorted(short, key=lambda strip: -strip.height)[:MOST_PRINTED_ROWS]:
            row = replace(strip, height=DIGIT_SHARE * strip.height)
            yield _facing(row, upright), STRETCH
        for row in self._finder.find(picture)[:MOST_FOUND_ROWS]:
            yield _facing(row, upright), STRETCH

    def _is_credible(self, display: Display, page: Page, picture: np.ndarray) -> bool:
        """Railings look like ones, windows like noughts, and square capitals like any digit."""
        is_plain = display.row.score > SURE_DISPLAY
        shapes = len(re.findall(r"[^1.:°-]", display.guess))
        if is_plain and display.is_sure and len(display.guess) > 1 and display.guess.strip("1"):
            return True
        if _is_among_like_print(display.row, page):
            return False
        is_likely = display.row.score > LIKELY_DISPLAY
        under = [strip for strip in page.strips if _overlap(display.row, strip) > 0.3]
        if not under:
            return (is_likely and shapes > 3) or (is_plain and shapes + display.is_sure > 1)
        printed = [self._recogniser.read(picture, strip) for strip in under]
        if any(map(_is_words, printed)):
            return False
        if is_plain:  # unlit segments are read as eights
            return bool(shapes) or (display.is_sure and any("8" in each.text for each in printed))
        return shapes > 1 and (is_likely or all(each.confidence < SURE_NUMBER for each in printed))

    def _beside(self, strip: Strip, row: Strip, picture: np.ndarray) -> Iterator[Strip]:
        """What is left of a strip without a display's row."""
        if _overlap(strip, row) < 0.3:
            yield strip
            return
        strip = strip.facing(row.angle)
        middle_px = replace(row, x=row.x - strip.x, y=row.y - strip.y).seen_from(strip.angle).x
        start, end = (0.5 + (middle_px + side * row.length / 2) / strip.length for side in (-1, 1))
        for part in (strip.part(0, min(1, start)), strip.part(max(0, end), 1)):
            if part.aspect > 0.35:
                reading = self._recogniser.read(picture, part)
                # Anything else may be a scrap of the frame or an unlit digit.
                is_money = reading.text in ("$", "£", "€") and reading.confidence > SURE_PRINT
                if is_money or _is_words(reading):
                    yield part


def _is_better(display: Display, rival: Display) -> bool:
    """A second try may confirm a likely reading, but not overrule it."""
    if display.guess != rival.guess and rival.row.score > SURE_DISPLAY:
        return False
    return (display.is_sure, display.row.score) > (rival.is_sure, rival.row.score)


def _is_among_like_print(row: Strip, page: Page) -> bool:
    """As on a receipt, whose printer also makes digits of broken strokes."""
    return sum(0.8 < strip.height / row.height < 2 for strip in page.strips) > MANY_STRIPS


def _is_words(reading: Reading) -> bool:
    letters, digits = (sum(map(test, reading.text)) for test in (str.isalpha, str.isdigit))
    return reading.confidence > SURE_PRINT and letters > max(1, digits)


def _facing(row: Strip, angle: float) -> Strip:
    return row if math.cos(row.angle - angle) > -0.2 else row.flipped()


def _overlap(one: Strip, other: Strip) -> float:
    return max(_share_under(one, other), _share_under(other, one))


def _with_margin(row: Strip) -> Strip:
    return replace(row, length=row.length + 0.2 * row.height, height=1.2 * row.height)


def _share_under(strip: Strip, cover: Strip) -> float:
    """Of the points along the middle of `strip`."""
    xs, ys = strip.point(np.linspace(-0.45, 0.45, 10) * strip.length, 0)
    along, down = Strip(0, 0, 1, 1, -cover.angle).point(xs - cover.x, ys - cover.y)
    return float(np.mean((abs(along) < cover.length / 2) & (abs(down) < cover.height / 2)))
