"""Assistant: the one path from a picture to findings and words, which every front end calls."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from inspect import Parameter, Signature
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.config import Settings, load_settings
from assistant.engine.models import Models
from assistant.engine.result import Result, result_of
from assistant.engine.worker import Worker
from assistant.findings import Finding, Silent, Timings
from assistant.language.english.sentences import spoken
from assistant.progress import CancelToken, Report, print_progress
from assistant.sources.pictures import Source
from assistant.tasks import TASKS, task_called
from assistant.tasks.task import Command, Task
from assistant.tasks.workbench import Workbench


class Assistant:
    """Every task is a method. Safe to call from any thread."""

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
        self._worker = Worker()
        self._models = Models(settings, self._worker, progress or print_progress)

    if TYPE_CHECKING:

        def __getattr__(self, task: str) -> Callable[..., Result]: ...

    def stream(
        self,
        task: str,
        picture: Source,
        *,
        cancel: CancelToken | None = None,
        ambient: bool = False,
        **options: Any,
    ) -> Generator[str | Result]:
        """Each sentence as soon as it is known, then the Result.

        Raises Cancelled once `cancel` is set or, if `ambient`, once a task that is not arrives.
        """
        findings = self.findings(Command(task, options), picture, cancel=cancel, ambient=ambient)
        source = os.fspath(picture) if isinstance(picture, str | os.PathLike) else None
        return _worded(findings, source)

    def findings(
        self,
        command: Command,
        picture: Source,
        *,
        cancel: CancelToken | None = None,
        ambient: bool = False,
    ) -> Generator[Finding | None]:
        """As `stream`, but unworded. None comes whenever there has been nothing for a while."""
        task = task_called(command.name)
        arguments = task.checked(command.arguments)

        def run() -> Iterator[Finding]:
            self._models.begin_task()
            bench = Workbench(
                picture, self._models, self.settings.model.threads, self._worker.check_cancel
            )
            bench.is_ambient = ambient
            with bench.timed("total"):
                yield from task.run(bench, **arguments)
            yield Timings(bench.timings_ms)

        return self._worker.stream(run, cancel, ambient)

    def load(self, *, caption: bool = True, text: bool = True) -> None:
        """Load the models now, so that the first picture is as quick as the rest."""
        loads = [self._models.captioner] * caption + [self._models.reader] * text
        list(self._worker.stream(lambda: (load() for load in loads), None, False))

    def failure(self) -> str | None:
        """Why no task can run at present. Models on this machine have no such spells."""
        return None

    def stuck_s(self) -> float:
        """How long the running task has gone without finishing a step."""
        return self._worker.stuck_s()


def _worded(findings: Generator[Finding | None], source: str | None) -> Generator[str | Result]:
    found, sentences = [], []
    with closing(findings):
        for finding in filter(None, findings):
            found.append(finding)
            if not isinstance(finding, Silent):
                sentences.append(spoken(finding))
                yield sentences[-1]
    yield replace(result_of(found, sentences), source=source)


def _method(task: Task) -> Callable[..., Result]:
    names = ["self", "picture", *([task.words.keyword] if task.words else [])]
    signature = Signature(
        [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in names]
        + [Parameter(s.keyword, Parameter.KEYWORD_ONLY, default=s.default) for s in task.switches],
        return_annotation=Result,
    )

    def method(*arguments: Any, **keywords: Any) -> Result:
        given = signature.bind(*arguments, **keywords).arguments
        *_, result = given.pop("self").stream(task.name, **given)
        return result

    method.__name__, method.__doc__ = task.name, f"{task.help[0].upper()}{task.help[1:]}."
    method.__signature__ = signature  # type: ignore[attr-defined]
    return method


for _task in TASKS.values():
    setattr(Assistant, _task.name, _method(_task))
