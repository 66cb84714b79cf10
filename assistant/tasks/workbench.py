"""What a task is given to work with."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np

from assistant.findings import Audible, Box, Line, Note, PageStart, Unusable
from assistant.lexicon import word_count
from assistant.models.gate import Gate
from assistant.models.pointer import Pointer
from assistant.sources.pictures import Document, Source
from assistant.vision.caption import Captioner
from assistant.vision.check import find_problem
from assistant.vision.dialogue import Dialogue
from assistant.vision.recall import Recall, fingerprint
from assistant.vision.text import Larger, Sighting, TextReader
from assistant.vision.text.pdf_pages import PdfPages
from assistant.vision.trained import TrainedCaptioner

BLANK_LEVELS = 24
PLENTY_OF_WORDS = 12  # with so many found at a glance, a thorough look would add nothing


class Reading(NamedTuple):
    lines: list[Line]
    quarter_turns: int
    is_thorough: bool
    was_ambient: bool  # it was done ahead of any request, so any request may use it


Readings = dict[int, Reading]  # by page


class ModelSource(Protocol):
    """Each is loaded when it is first asked for."""

    readings: Recall[Readings]

    def captioner(self) -> Captioner | TrainedCaptioner: ...

    def reader(self) -> TextReader: ...

    def gate(self) -> Gate: ...

    def pointer(self) -> Pointer: ...


@dataclass
class Workbench:
    source: Source
    models: ModelSource
    threads: int
    check_cancel: Callable[[], None]  # call it between steps; it raises Cancelled
    timings_ms: dict[str, int] = field(default_factory=dict)
    may_recall: bool = False  # whether what was seen a moment ago will do
    is_ambient: bool = False

    @cached_property
    def document(self) -> Document:
        return Document(self.source)

    def page_start(self, index: int = 0) -> Iterator[PageStart]:
        """Nothing, for a document of one page."""
        if self.document.page_count > 1:
            yield PageStart(index, self.document.page_count)

    def look_for_print(
        self, picture: np.ndarray, *, thorough: bool, larger: Larger = None
    ) -> Sighting:
        reader = self.models.reader()
        sighting = reader.look(picture, self.check_cancel, thorough=thorough, larger=larger)
        if self.document.is_photo:
            return sighting
        # No camera can be moved to see more of a PDF.
        return replace(sighting, lines=map(_uncut, sighting.lines))

    def page_print(
        self, index: int, picture: np.ndarray | None = None, *, thorough: bool = True
    ) -> Sighting:
        """Of a whole page. `picture` is a smaller copy to look in first."""
        readings = self._readings
        known = readings.get(index)
        if known and (known.is_thorough or not thorough) and (self.may_recall or known.was_ambient):
            return Sighting(iter(known.lines), known.quarter_turns)
        sighting = self._fresh_print(index, picture, thorough)

        def lines() -> Iterator[Line]:
            read = []
            for line in sighting.lines:
                read.append(line)
                yield line
            is_enough = thorough or sum(word_count(each.text) for each in read) >= PLENTY_OF_WORDS
            readings[index] = Reading(read, sighting.quarter_turns, is_enough, self.is_ambient)

        return replace(sighting, lines=lines())

    @cached_property
    def _readings(self) -> Readings:
        return self.models.readings.of(fingerprint(self.document.content), dict)

    def _fresh_print(self, index: int, picture: np.ndarray | None, thorough: bool) -> Sighting:
        document, notes = self.document, []
        if pdf := document.pdf:
            layer = pdf.text_layer(index)
            notes = [Line(note, -1, Box(0, 0, 0, 0), 1, role="note") for note in layer.notes]
            lines = self._pdf_pages.lines(layer, partial(pdf.text_layer, index, is_fine=True))
            if lines is not None:
                return Sighting(chain(map(_uncut, lines), notes))
        larger = (
            partial(document.page, index) if picture is not None and document.is_reduced else None
        )
        picture = document.page(index) if picture is None else picture
        sighting = self.look_for_print(picture, thorough=thorough, larger=larger)
        return replace(sighting, lines=chain(sighting.lines, notes))

    def problem_of(self, picture: np.ndarray) -> Unusable | Note | None:
        """What keeps a picture from being looked at. Only a photo gets advice."""
        problem = find_problem(picture)
        if self.document.is_photo or problem == "tiny":
            return Unusable(problem) if problem else None
        is_blank = problem and np.ptp(picture[..., 1]) < BLANK_LEVELS
        return Note("blank page") if is_blank else None

    def advised(self, finding: Audible) -> Audible:
        """Without advice on aiming a camera, unless one took the picture."""
        is_advice = isinstance(finding, Unusable) and not self.document.is_photo
        return Note("unclear page") if is_advice else finding

    @cached_property
    def _pdf_pages(self) -> PdfPages:
        return PdfPages(lambda picture: list(self.look_for_print(picture, thorough=False).lines))

    def dialogue(self, picture: np.ndarray) -> Dialogue | None:
        """None with a small trained captioner, which takes no questions."""
        captioner = self.models.captioner()
        if isinstance(captioner, TrainedCaptioner):
            return None
        return Dialogue(captioner, picture, self.check_cancel)

    @contextmanager
    def timed(self, step: str) -> Iterator[None]:
        start_s = time.perf_counter()
        yield
        elapsed_ms = round(1000 * (time.perf_counter() - start_s))
        self.timings_ms[step] = self.timings_ms.get(step, 0) + elapsed_ms


def _uncut(line: Line) -> Line:
    return replace(line, cut_by=frozenset())
