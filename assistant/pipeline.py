"""Assistant: the one path from a picture to words, which every front end calls."""

import os
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property
from itertools import tee
from pathlib import Path
from typing import Any

import numpy as np

from assistant import asking
from assistant.asking import Steps
from assistant.camera.pictures import Document, Source
from assistant.captioning import VIEW_PROBLEMS, Captioning
from assistant.config import Settings, load_settings, suggestion
from assistant.errors import AssistantError
from assistant.models.bundle import open_bundle
from assistant.models.catalogue import find_checkpoint
from assistant.models.gate import Gate, current_gate
from assistant.models.store import bundle_folder, gate_folder, is_outdated
from assistant.narration import answers, colours, describing, reading
from assistant.narration import codes as code_words
from assistant.narration.aiming import ADVICE
from assistant.narration.forms import Form
from assistant.narration.intents import DECLINED
from assistant.narration.mentions import mentions
from assistant.narration.questions import understood
from assistant.narration.things import Thing
from assistant.results import CancelToken, Code, Line, Problem, Progress, Report, Result
from assistant.tasks import TASKS
from assistant.vision.caption import Captioner
from assistant.vision.captioners import open_captioner
from assistant.vision.check import find_problem
from assistant.vision.codes import glance_for_codes, search_for_codes
from assistant.vision.colour import is_too_dark, main_colours, measure_light
from assistant.vision.dialogue import Dialogue
from assistant.vision.text import TextReader, open_reader
from assistant.vision.trained import TrainedCaptioner
from assistant.worker import Worker

MEASURE_SIDE_PX = 480
CAPTION_SIDE_PX = 800  # all that a caption without text needs of a large JPEG
GLANCE_SIDE_PX = 1700  # enough to find print; small print is then read from the full picture


class Assistant:
    """Loads each model when it is first needed. Safe to call from any thread."""

    def __init__(
        self,
        config: Settings | str | Path | None = None,
        *,
        model: str | Path | None = None,
        progress: Report | None = None,
    ) -> None:
        settings = config if isinstance(config, Settings) else load_settings(config)
        if model:
            settings = replace(settings, model=replace(settings.model, name=str(model)))
        self.settings = settings
        self._progress = progress or _print_progress
        self._worker = Worker()
        self._timings_ms: dict[str, int] = {}

    def describe(
        self, picture: Source, *, text: bool = True, caption: bool = True, detail: bool = False
    ) -> Result:
        """A caption, then the most prominent text, then how much more there is to read."""
        return self._drained("describe", picture, text=text, caption=caption, detail=detail)

    def read(self, picture: Source) -> Result:
        """All the text of every page, in reading order."""
        return self._drained("read", picture)

    def scan(self, picture: Source) -> Result:
        """The barcodes and QR codes of every page."""
        return self._drained("scan", picture)

    def ask(self, picture: Source, question: str) -> Result:
        """A sentence that answers, or a plain word that there is none."""
        return self._drained("ask", picture, question=question)

    def colour(self, picture: Source) -> Result:
        """The main colours at the centre."""
        return self._drained("colour", picture)

    def light(self, picture: Source) -> Result:
        """How bright the picture is, and on which side."""
        return self._drained("light", picture)

    def stream(
        self,
        task: str,
        picture: Source,
        *,
        cancel: CancelToken | None = None,
        ambient: bool = False,
        **options: Any,
    ) -> Generator[str | Result, None, None]:
        """Each sentence as soon as it is known, then the Result.

        Raises Cancelled once `cancel` is set or, if `ambient`, once a task that is not arrives.
        """
        if task not in TASKS:
            raise AssistantError(f"There is no task called {task}. {suggestion(task, TASKS)}")
        return self._worker.stream(lambda: self._run(task, picture, options), cancel, ambient)

    def load(self, *, caption: bool = True, text: bool = True) -> None:
        """Load the models now, so that the first picture is as quick as the rest."""
        names = [name for name, wanted in (("_captioner", caption), ("_reader", text)) if wanted]
        list(self._worker.stream(lambda: (getattr(self, name) for name in names), None, False))

    def failure(self) -> str | None:
        """Why no task can run at present. Models on this machine have no such spells."""
        return None

    def stuck_s(self) -> float:
        """How long the running task has gone without finishing a step."""
        return self._worker.stuck_s()

    def _drained(self, task: str, picture: Source, **options: Any) -> Result:
        *_, result = self.stream(task, picture, **options)
        assert isinstance(result, Result)
        return result

    def _run(self, task: str, picture: Source, options: dict[str, Any]) -> Iterator[str | Result]:
        self._timings_ms, sentences = {}, []
        with self._timed("total"):
            steps: Steps = getattr(self, f"_{task}")(Document(picture), **options)
            try:
                while True:
                    sentences.append(next(steps))
                    yield sentences[-1]
            except StopIteration as end:
                findings: Result = end.value
        source = os.fspath(picture) if isinstance(picture, str | os.PathLike) else None
        yield replace(
            findings, spoken=" ".join(sentences), timings_ms=self._timings_ms, source=source
        )

    def _describe(
        self, document: Document, *, text: bool = True, caption: bool = True, detail: bool = False
    ) -> Steps:
        text = text or not caption
        picture = document.page(needed_side_px=GLANCE_SIDE_PX if text else CAPTION_SIDE_PX)
        if document.page_count > 1:
            yield reading.page_heading(0, document.page_count)
        problem = find_problem(picture)
        sighting = None
        if text:
            with self._timed("text"):
                larger = document.page if document.is_reduced else None
                sighting = self._reader.look(
                    picture, self._worker.check_cancel, thorough=False, larger=larger
                )
        found = Result(problem=problem)
        early, unread = tee(sighting.lines if sighting else ())
        if caption and not problem:
            with self._timed("caption"):
                captioning = self._captioning(picture, early if sighting else None)
                found, upright = captioning.of(picture, sighting.quarter_turns if sighting else 0)
        if found.caption and found.certainty:
            yield describing.caption_sentence(found.caption, found.certainty)
            if detail:
                yield from captioning.more_detail(found.caption, self._dialogue(upright))
        elif found.problem:
            yield ADVICE[found.problem]
        if not sighting:
            return found
        with self._timed("text"):
            lines = list(_framed(unread, document))
        about_text = list(describing.text_in_view(lines))
        yield from about_text if caption or about_text else [reading.NO_TEXT]
        if codes := glance_for_codes(picture):
            yield code_words.codes_in_view(codes)
        return replace(found, text=reading.as_printed(lines), codes=codes)

    def _captioning(self, picture: np.ndarray, lines: Iterator[Line] | None) -> Captioning:
        check_cancel = self._worker.check_cancel

        @cache
        def says_stop() -> bool:
            found = lines or self._reader.look(picture, check_cancel, thorough=False).lines
            texts = [line.text.lower().strip(".!") for line in found]
            return "stop" in texts and "bus" not in texts

        return Captioning(self._captioner, check_cancel, says_stop)

    def _read(self, document: Document) -> Steps:
        pages: list[str] = []
        problem: Problem | None = None
        advice = None
        for index in range(document.page_count):
            picture = document.page(index)
            if document.page_count > 1:
                yield reading.page_heading(index, document.page_count)
            sighting = self._reader.look(picture, self._worker.check_cancel, thorough=True)
            lines: list[Line] = []
            sentence = None
            for sentence in reading.read_aloud(
                reading.kept(_framed(sighting.lines, document), lines)
            ):
                yield sentence
            if sentence:
                pages.append(reading.as_printed(lines))
                advice = reading.advice_for(lines)
            else:
                problem = find_problem(picture) if document.is_photo else None
                advice = reading.nothing_read(lines, problem)
                yield advice
        return Result(
            text="\n\n".join(pages), problem=problem, advice=advice if document.is_photo else None
        )

    def _scan(self, document: Document) -> Steps:
        codes: list[Code] = []
        threads = self.settings.model.threads
        for index in range(document.page_count):
            picture = document.page(index)
            for code in search_for_codes(picture, threads, self._worker.check_cancel):
                if code not in codes:
                    codes.append(code)
                    yield code_words.code_sentence(code)
        if codes:
            return Result(codes=tuple(codes))
        problem = find_problem(picture) if document.is_photo else None
        advice = f"{code_words.NO_CODE} {ADVICE[problem] if problem else code_words.CODE_ADVICE}"
        yield advice
        return Result(problem=problem, advice=advice)

    def _ask(self, document: Document, *, question: str) -> Steps:
        asked = understood(question, lambda part: self._gate.chances(part))
        if asked.declined or asked.kind == "other":
            yield DECLINED[asked.declined] if asked.declined else answers.ONLY_DESCRIBING
            rest = self._quote(document, asked.topic) if asked.topic else self._describe(document)
            return replace((yield from rest), answer=None)
        if asked.topic:
            return (yield from self._quote(document, asked.topic))
        if not asked.look:
            if asked.is_specific:
                yield answers.NOT_AN_ANSWER
            found = yield from self._describe(document)
            # After a person's description, it would be heard as their skin's.
            if asked.wants_colour and not any(m.is_being for m in mentions(found.caption or "")):
                yield from asking.main_colour(self._colour(document))
            return replace(found, answer=None if asked.is_specific else found.caption)
        form, thing = asked.look.form, asked.look.thing
        if not thing:
            return (yield from asking.main_colour(self._colour(document)))
        found = yield from self._look(document, form, thing)
        # Cloth that fills the view shows no shirt, but it does show a colour.
        if form == "colour" and thing.group == "clothes" and not found.answer:
            yield from asking.main_colour(self._colour(document))
        # Where no car is found, there may well be a bus.
        elif (form in answers.LISTS or thing.group == "vehicles") and not (
            found.answer or found.problem or found.caption
        ):
            return replace((yield from self._describe(document)), answer=None)
        return found

    def _look(self, document: Document, form: Form, thing: Thing) -> Steps:
        picture = document.page(0, GLANCE_SIDE_PX)
        if problem := (yield from _first_page_problem(document, picture)):
            return Result(problem=problem)
        dialogue = self._dialogue(picture)
        view = dialogue.view if dialogue else "scene"
        if problem := VIEW_PROBLEMS.get(view):
            yield ADVICE[problem]
            return Result(problem=problem)
        if view != "scene" and (form != "colour" or thing.group not in ("clothes", "others")):
            # The model would see whatever the print tells of.
            yield answers.not_found(thing, is_doubtful=True)
            return (yield from self._describe(document))
        return (yield from asking.from_looks(form, thing, dialogue))

    def _quote(self, document: Document, topic: str) -> Steps:
        if topic == "text":
            found = yield from self._read(document)
            return replace(found, answer=found.text or None)
        picture = document.page()
        if problem := (yield from _first_page_problem(document, picture)):
            return Result(problem=problem)
        sighting = self._reader.look(picture, self._worker.check_cancel, thorough=True)
        return (yield from asking.from_print(topic, list(_framed(sighting.lines, document))))

    def _colour(self, document: Document) -> Steps:
        picture = document.page()  # shrinking would blend fine stripes
        if is_too_dark(picture):
            yield colours.NO_COLOUR
            return Result(problem="dark")
        answer = colours.colour_sentence(main_colours(picture))
        yield answer
        return Result(answer=answer)

    def _light(self, document: Document) -> Steps:
        answer = colours.light_sentence(
            measure_light(document.page(needed_side_px=MEASURE_SIDE_PX))
        )
        yield answer
        return Result(answer=answer)

    def _dialogue(self, picture: np.ndarray) -> Dialogue | None:
        if isinstance(self._captioner, TrainedCaptioner):
            return None
        return Dialogue(self._captioner, picture, self._worker.check_cancel)

    @cached_property
    def _captioner(self) -> Captioner | TrainedCaptioner:
        settings = self.settings.model
        folder, checkpoint = bundle_folder(settings), find_checkpoint(settings.name)
        if checkpoint and (not folder.exists() or is_outdated(open_bundle(folder))):
            from assistant_export.provision import provide

            provide(checkpoint, folder, self._report)
        return open_captioner(open_bundle(folder), settings)

    @cached_property
    def _gate(self) -> Gate:
        folder = gate_folder(self.settings.model)
        if bundle := current_gate(folder):
            return Gate(bundle)
        from assistant_export.provision import provide_gate

        return Gate(provide_gate(folder, self._report))

    @cached_property
    def _reader(self) -> TextReader:
        return open_reader(self.settings)

    def _report(self, progress: Progress) -> None:
        self._worker.check_cancel()  # so that a download can be cancelled too
        self._progress(progress)

    @contextmanager
    def _timed(self, step: str) -> Iterator[None]:
        start_s = time.perf_counter()
        yield
        elapsed_ms = round(1000 * (time.perf_counter() - start_s))
        self._timings_ms[step] = self._timings_ms.get(step, 0) + elapsed_ms


def _first_page_problem(
    document: Document, picture: np.ndarray
) -> Generator[str, None, Problem | None]:
    if document.page_count > 1:
        yield reading.page_heading(0, document.page_count)
    if problem := find_problem(picture):
        yield ADVICE[problem]
    return problem


def _framed(lines: Iterator[Line], document: Document) -> Iterator[Line]:
    """No camera can be moved to see more of a PDF."""
    return lines if document.is_photo else (replace(line, cut_by=frozenset()) for line in lines)


def _print_progress(progress: Progress) -> None:
    if progress.fraction is None:
        print(progress.message, file=sys.stderr)
