"""A task that runs beside the loop, which must never wait for a model."""

import threading
from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np

from assistant.config import Settings
from assistant.conversation.effects import Run
from assistant.conversation.events import Event, Failed, Found, Preempted
from assistant.errors import AssistantError, Cancelled, ServerError
from assistant.findings import Finding
from assistant.language.english.status import FRAME_FAILED
from assistant.tasks.task import Command


class Engine(Protocol):
    """An Assistant, or a server that stands in for one."""

    settings: Settings

    def load(self) -> None: ...

    def failure(self) -> str | None: ...

    def stuck_s(self) -> float: ...

    def findings(
        self, command: Command, picture: np.ndarray, *, cancel: threading.Event, ambient: bool
    ) -> Iterator[Finding | None]: ...


def start_job(
    engine: Engine, run: Run, picture: np.ndarray, post: Callable[[Event], None]
) -> threading.Event:
    """Set what it returns to cancel the job."""
    cancel = threading.Event()

    def work() -> None:
        try:
            findings = engine.findings(run.command, picture, cancel=cancel, ambient=run.is_ambient)
            for finding in filter(None, findings):
                post(Found(run.job, finding))
        except Cancelled:
            post(Preempted(run.job))
        except AssistantError as error:
            post(Failed(run.job, str(error), is_passing=isinstance(error, ServerError)))
        except Exception:  # one bad frame must not end the loop
            post(Failed(run.job, FRAME_FAILED))

    threading.Thread(target=work, name="job", daemon=True).start()
    return cancel
