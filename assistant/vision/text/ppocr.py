"""The default reader: the PP-OCR models that RapidOCR ships, driven directly."""

import importlib.util
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from assistant.errors import ModelError
from assistant.models.sessions import Hardware
from assistant.results import Line
from assistant.vision.crew import Crew
from assistant.vision.text import Larger, Sighting
from assistant.vision.text.detect import FIRST_LOOK_PIXELS, Detector
from assistant.vision.text.gaps import missed_lines
from assistant.vision.text.layout import lines_in_order
from assistant.vision.text.legibility import is_plainly_print, legible_text
from assistant.vision.text.orientation import lone_number_upside_down, reading_angle
from assistant.vision.text.recognise import HEIGHT_PX, Reading, Recogniser
from assistant.vision.text.strips import Strip

T = TypeVar("T")
LEVEL_RADIANS = math.radians(20)
SURE_ALONE = 0.99  # for one character with no other print, which is more often a mere shape
MOST_SHRINK = 3
MOST_FIRST_PIXELS = 1344 * 1008
SMALL_PIXELS = 480 * 360
SECOND_LOOK_PIXELS = 1100 * 825


class PpOcrReader:
    def __init__(self, scripts: tuple[str, ...], hardware: Hardware) -> None:
        try:
            package = importlib.util.find_spec("rapidocr")
            folder = Path(str(package and package.origin)).with_name("models")
            self._detector = Detector(folder / "PP-OCRv6_det_small.onnx", hardware)
            self.recogniser = Recogniser(folder / "PP-OCRv6_rec_small.onnx", hardware, scripts)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise ModelError(
                "The text models are missing or damaged. "
                "Run: pip install --force-reinstall --no-deps 'rapidocr==3.10.*'"
            ) from error
        self.crew = Crew(hardware.threads, jobs_ahead_each=3)

    def look(
        self,
        picture: np.ndarray,
        check_cancel: Callable[[], None],
        *,
        thorough: bool,
        larger: Larger = None,
    ) -> Sighting:
        def page_of(view: np.ndarray, angle: float = 0.0, pixels: int = FIRST_LOOK_PIXELS) -> _Page:
            strips = self._detector.find(view, check_cancel, angle, pixels)
            return _Page(self, view, strips, check_cancel)

        # Small print leaves no trace in a copy that is shrunk much more than this.
        least_pixels = min(picture.size // 3 // MOST_SHRINK**2, MOST_FIRST_PIXELS) * thorough
        page = page_of(picture, pixels=max(FIRST_LOOK_PIXELS, least_pixels))
        if not page.is_legible and (thorough or page.has_print):
            pixels = SECOND_LOOK_PIXELS if thorough else FIRST_LOOK_PIXELS
            tries = [page, page_of(_with_raised_contrast(picture), pixels=pixels)]
            if thorough and not tries[-1].is_legible and any(each.strips for each in tries):
                # Soft print shows best in a small copy, and only when it is nearly level.
                tries += [page_of(picture, n * math.pi / 4, SMALL_PIXELS) for n in range(1, 8)]
            page = max(tries, key=lambda each: each.promise)
            if larger and page is tries[1]:
                raised = page.lines(lambda: _with_raised_contrast(larger()))
                return Sighting(raised, page.quarter_turns)
        elif page.is_legible and math.cos(page.angle) < math.cos(LEVEL_RADIANS):
            level = page_of(picture, page.angle, max(FIRST_LOOK_PIXELS, least_pixels))
            page = level if level.promise[1] > 0.8 * page.promise[1] and level.is_legible else page
        return Sighting(page.lines(larger), page.quarter_turns)


class _Page:
    """The print found in one picture, and which way it runs."""

    def __init__(
        self,
        reader: PpOcrReader,
        picture: np.ndarray,
        strips: list[Strip],
        check_cancel: Callable[[], None],
    ) -> None:
        self._reader, self._picture, self._check_cancel = reader, picture, check_cancel
        self._readings: dict[tuple[Strip, float], Reading] = {}
        self.angle, lead = reading_angle(strips, lambda each: list(self._map(self._read, each)))
        self.strips = [strip.facing(self.angle) for strip in strips]
        self.is_legible = any(
            reading.confidence > 0.8
            and reading.evidence > 2
            and re.search(r"[^\W\d]", reading.text)
            for reading in self._readings.values()
        )
        printed = [strip for strip in self.strips if is_plainly_print(strip)]
        self.has_print = bool(printed)
        best = max((reading.evidence for reading in self._readings.values()), default=0)
        self._best_confidence = max((r.confidence for r in self._readings.values()), default=0)
        self.promise = self.is_legible, sum(strip.aspect for strip in printed) + max(0, best)
        self.quarter_turns = round(self.angle / (math.pi / 2)) % 4 if lead > 3 else 0

    def lines(self, larger: Larger) -> Iterator[Line]:
        if larger and any(strip.height < HEIGHT_PX for strip in self.strips):
            small, self._picture = self._picture, larger()
            factor = max(self._picture.shape) / max(small.shape)
            self.strips = [strip.enlarged(factor) for strip in self.strips]
        size = self._picture.shape[1], self._picture.shape[0]
        strips = self.strips + missed_lines(self._picture, self.strips, self.angle)
        lines = lines_in_order(strips, self.angle, size, lambda s: self._map(self._text, s))
        if len(self.strips) > 2:
            yield from lines
            return
        found = list(lines)
        if len(found) == 1 and len(found[0].text) == 1 and self._best_confidence < SURE_ALONE:
            return
        if len(found) == 1 and found[0].text.isdigit():
            longest = max(self.strips, key=lambda strip: strip.length)
            other = lone_number_upside_down(found[0].text, self._read(longest.flipped()))
            found = [replace(found[0], upside_down=other)]
        yield from found

    def _map(self, function: Callable[[Strip], T], strips: Iterable[Strip]) -> Iterator[T]:
        return self._reader.crew.map(function, strips, self._check_cancel)

    def _read(self, strip: Strip, stretch: float = 1.0) -> Reading:
        if (strip, stretch) not in self._readings:
            reading = self._reader.recogniser.read(self._picture, strip, stretch)
            self._readings[strip, stretch] = reading
        return self._readings[strip, stretch]

    def _text(self, strip: Strip) -> str:
        # A label may carry print that runs another way than the rest.
        runs_across = abs(math.cos(strip.angle - self.angle)) < 0.5
        if runs_across or (self._read(strip).confidence < 0.8 and strip.aspect > 2):
            lead = self._read(strip.flipped()).evidence - self._read(strip).evidence
            if lead > (0 if runs_across else 2) and self._read(strip.flipped()).confidence > 0.85:
                strip = strip.flipped()
        wider = replace(strip, height=strip.height * 1.15, length=strip.length + strip.height * 0.2)
        return legible_text(strip, self._read(strip), lambda: self._read(wider, 1.4))


def _with_raised_contrast(picture: np.ndarray) -> np.ndarray:
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    return cv2.cvtColor(cv2.createCLAHE(4.0, (6, 6)).apply(grey), cv2.COLOR_GRAY2RGB)
