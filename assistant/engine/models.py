"""The one owner of the models: it loads them, shares them, and unloads them to make room."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from assistant.config import Settings
from assistant.engine.worker import Worker
from assistant.models.adapted import GATE, POINTER, Adapted, current
from assistant.models.bundle import Bundle, open_bundle
from assistant.models.catalogue import find_checkpoint
from assistant.models.folders import bundle_folder, is_outdated
from assistant.models.gate import Gate
from assistant.models.pointer import Pointer
from assistant.progress import Progress, Report
from assistant.tasks.workbench import Readings
from assistant.vision.caption import Captioner
from assistant.vision.captioners import open_captioner
from assistant.vision.recall import Recall
from assistant.vision.text import TextReader, open_reader
from assistant.vision.trained import TrainedCaptioner

READER_MB = 100  # its weights are in another package, and small beside its working memory


@dataclass(frozen=True)
class _Plan[M]:
    """A model whose files are in place."""

    size_mb: float
    load: Callable[[], M]


class Models:
    """For the worker's thread alone."""

    def __init__(self, settings: Settings, worker: Worker, report: Report) -> None:
        self._settings, self._worker, self._progress = settings, worker, report
        self._loaded: dict[str, tuple[Any, float]] = {}  # with its size; least recently used first
        self._in_use: set[str] = set()
        self.readings: Recall[Readings] = Recall()

    @property
    def loaded(self) -> list[str]:
        return list(self._loaded)

    def captioner(self) -> Captioner | TrainedCaptioner:
        return self._model("captioner", self._plan_captioner)

    def reader(self) -> TextReader:
        return self._model("reader", lambda: _Plan(READER_MB, partial(open_reader, self._settings)))

    def gate(self) -> Gate:
        return self._model("gate", partial(self._plan_adapted, GATE, Gate))

    def pointer(self) -> Pointer:
        load = partial(Pointer, threads=self._settings.model.threads)
        return self._model("pointer", partial(self._plan_adapted, POINTER, load))

    def begin_task(self) -> None:
        """What a task has used stays until it ends, even over the budget."""
        self._in_use.clear()

    def _model[M](self, name: str, plan: Callable[[], _Plan[M]]) -> M:
        if name not in self._loaded:
            with self._worker.loading():
                planned = plan()
                self._make_room(planned.size_mb)
                self._loaded[name] = planned.load(), planned.size_mb
        self._in_use.add(name)
        self._loaded[name] = self._loaded.pop(name)
        return self._loaded[name][0]

    def _make_room(self, needed_mb: float) -> None:
        for name in [name for name in self._loaded if name not in self._in_use]:
            held_mb = sum(size_mb for _, size_mb in self._loaded.values())
            if held_mb + needed_mb <= self._settings.model.memory_mb:
                return
            del self._loaded[name]
            gc.collect()  # now, before the next one comes

    def _plan_captioner(self) -> _Plan[Captioner | TrainedCaptioner]:
        settings = self._settings.model
        folder, checkpoint = bundle_folder(settings), find_checkpoint(settings.name)
        if checkpoint and (not folder.exists() or is_outdated(open_bundle(folder))):
            from assistant_export.provision import provide

            provide(checkpoint, folder, self._report)
        bundle = open_bundle(folder)
        return _Plan(_size_mb(folder), partial(open_captioner, bundle, settings))

    def _plan_adapted[M](self, model: Adapted, load: Callable[[Bundle], M]) -> _Plan[M]:
        home = self._settings.model.home
        if not (bundle := current(model, model.folder(home))):
            from assistant_export.provision import provide_adapted

            bundle = provide_adapted(model, home, self._report)
        return _Plan(_size_mb(bundle.folder), partial(load, bundle))

    def _report(self, progress: Progress) -> None:
        self._worker.check_cancel()  # so that a download can be cancelled too
        self._progress(progress)


def _size_mb(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.iterdir() if file.is_file()) / 1e6
