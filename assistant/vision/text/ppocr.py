"""The default reader: the PP-OCR models that RapidOCR ships, driven directly."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from assistant.errors import ModelError
from assistant.findings import Edge, Line
from assistant.models.sessions import Hardware
from assistant.vision.crew import Crew
from assistant.vision.text import Larger, Sighting
from assistant.vision.text.detect import DETECTOR, FIRST_LOOK_PIXELS, Detector
from assistant.vision.text.displays import Displays
from assistant.vision.text.page import Page
from assistant.vision.text.recognise import (
    RECOGNISER,
    Recogniser,
    shipped_model,
)

LEVEL_RADIANS = math.radians(20)
MOST_SHRINK = 3
MOST_FIRST_PIXELS = 1344 * 1008
SMALL_PIXELS = 480 * 360
SECOND_LOOK_PIXELS = 1100 * 825


class PpOcrReader:
    def __init__(self, scripts: tuple[str, ...], hardware: Hardware) -> None:
        self.crew = Crew(hardware.threads, jobs_ahead_each=3)
        try:
            self._detector = Detector(shipped_model(DETECTOR), hardware)
            self.recogniser = Recogniser(shipped_model(RECOGNISER), hardware, scripts)
            self._displays = Displays(self._detector, self.recogniser, self.crew, hardware)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise ModelError(
                "The text models are missing or damaged. "
                "Run: pip install --force-reinstall --no-deps 'rapidocr==3.10.*'"
            ) from error

    def look(
        self,
        picture: np.ndarray,
        check_cancel: Callable[[], None],
        *,
        thorough: bool,
        larger: Larger = None,
    ) -> Sighting:
        return self._look(picture, check_cancel, thorough, larger, is_mirror_image=False)

    def _look(
        self,
        picture: np.ndarray,
        check_cancel: Callable[[], None],
        thorough: bool,
        larger: Larger,
        is_mirror_image: bool,
    ) -> Sighting:
        def page_of(view: np.ndarray, angle: float = 0.0, pixels: int = FIRST_LOOK_PIXELS) -> Page:
            strips = self._detector.find(view, check_cancel, angle, pixels)
            return Page(self.recogniser, self.crew, view, strips, check_cancel)

        # Small print leaves no trace in a copy that is shrunk much more than this.
        least_pixels = min(picture.size // 3 // MOST_SHRINK**2, MOST_FIRST_PIXELS) * thorough
        page = page_of(picture, pixels=max(FIRST_LOOK_PIXELS, least_pixels))
        if not is_mirror_image and page.is_mirrored():
            flipped = partial(_altered, larger, lambda view: cv2.flip(view, 1)) if larger else None
            seen = self._look(cv2.flip(picture, 1), check_cancel, thorough, flipped, True)
            return Sighting(map(_unmirrored, seen.lines), -seen.quarter_turns % 4)
        if not (page.is_legible or page.is_foreign()) and (thorough or page.has_print):
            pixels = SECOND_LOOK_PIXELS if thorough else FIRST_LOOK_PIXELS
            tries = [page, page_of(_with_raised_contrast(picture), pixels=pixels)]
            if thorough and not tries[-1].is_legible and any(each.strips for each in tries):
                # Soft print shows best in a small copy, and only when it is nearly level.
                tries += [page_of(picture, n * math.pi / 4, SMALL_PIXELS) for n in range(1, 8)]
            page = max(tries, key=lambda each: each.promise)
            if larger and page is tries[1]:
                larger = partial(_altered, larger, _with_raised_contrast)
        elif page.is_legible and math.cos(page.angle) < math.cos(LEVEL_RADIANS):
            level = page_of(picture, page.angle, max(FIRST_LOOK_PIXELS, least_pixels))
            page = level if level.promise[1] > 0.8 * page.promise[1] and level.is_legible else page
        self._displays.add_to(page, picture, check_cancel)
        return Sighting(page.lines(larger), page.quarter_turns)


def _unmirrored(line: Line) -> Line:
    """With its edges as the camera has them."""
    across: dict[Edge, Edge] = {"left": "right", "right": "left"}
    edges = frozenset(across.get(edge, edge) for edge in line.cut_by)
    return replace(line, cut_by=edges, is_mirrored=True)


def _altered(
    larger: Callable[[], np.ndarray], alter: Callable[[np.ndarray], np.ndarray]
) -> np.ndarray:
    return alter(larger())


def _with_raised_contrast(picture: np.ndarray) -> np.ndarray:
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    return cv2.cvtColor(cv2.createCLAHE(4.0, (6, 6)).apply(grey), cv2.COLOR_GRAY2RGB)
