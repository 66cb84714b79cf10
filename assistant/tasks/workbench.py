"""What a task is given to work with."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

import numpy as np

from assistant.findings import Line, PageStart
from assistant.models.gate import Gate
from assistant.sources.pictures import Document, Source
from assistant.vision.caption import Captioner
from assistant.vision.dialogue import Dialogue
from assistant.vision.text import Larger, Sighting, TextReader
from assistant.vision.trained import TrainedCaptioner


class ModelSource(Protocol):
    """Each is loaded when it is first asked for."""

    def captioner(self) -> Captioner | TrainedCaptioner: ...

    def reader(self) -> TextReader: ...

    def gate(self) -> Gate: ...


@dataclass
class Workbench:
    source: Source
    models: ModelSource
    threads: int
    check_cancel: Callable[[], None]  # call it between steps; it raises Cancelled
    timings_ms: dict[str, int] = field(default_factory=dict)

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
