"""A task that runs beside the loop, which must never wait for a model."""

import threading
from collections.abc import Callable, Iterator
from typing import Any, Protocol

import numpy as np

from assistant.config import Settings
from assistant.errors import AssistantError, Cancelled
from assistant.narration.status import FRAME_FAILED
from assistant.results import Result


class Engine(Protocol):
    """An Assistant, or a server that stands in for one."""

    settings: Settings

    def load(self) -> None: ...

    def failure(self) -> str | None: ...

    def stuck_s(self) -> float: ...

    def stream(
        self,
        task: str,
        picture: np.ndarray,
        *,
        cancel: threading.Event,
        ambient: bool,
        **switches: Any,
    ) -> Iterator[str | Result]: ...


class Job:
    def __init__(
        self,
        assistant: Engine,
        task: str,
        picture: np.ndarray,
        wake: Callable[[], None],
        *,
        ambient: bool,
        **options: Any,
    ) -> None:
        self.is_ambient = ambient
        self.sentences: list[str] = []
        self.result: Result | None = None
        self.failure: str | None = None
        self.cancel = threading.Event()

        def run() -> None:
            try:
                for item in assistant.stream(
                    task, picture, cancel=self.cancel, ambient=ambient, **options
                ):
                    if isinstance(item, Result):
                        self.result = item
                    else:
                        self.sentences.append(item)
                    wake()
            except Cancelled:
                pass
            except Exception as error:  # one bad frame must not end the loop
                self.failure = str(error) if isinstance(error, AssistantError) else FRAME_FAILED
                wake()

        threading.Thread(target=run, name="job", daemon=True).start()
