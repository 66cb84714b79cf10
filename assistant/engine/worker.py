"""One thread runs every task, so the models and their in-place cache need no other lock."""

import queue
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from assistant.errors import Cancelled
from assistant.progress import CancelToken

POLL_S = 0.02
PULSE_EVERY_S = 0.2
STUCK_AFTER_S = 15.0  # for one step, such as one token; none takes a second on a laptop
LOADING_ALLOWANCE_S = 300.0  # between two words of progress; an export is slow on a small board
_END = object()


class Worker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "assistant")
        self._lock = threading.Lock()
        self._ambient: set[threading.Event] = set()
        self._running: tuple[CancelToken, ...] = ()
        self._heartbeat_s: float | None = None
        self._allowance_s = 0.0

    def stuck_s(self) -> float:
        """How long the running task has been in one step. 0 when there is none."""
        heartbeat_s = self._heartbeat_s
        if heartbeat_s is None:
            return 0.0
        return max(0.0, time.monotonic() - heartbeat_s - self._allowance_s)

    @contextmanager
    def loading(self) -> Iterator[None]:
        """A model that is being fetched or opened is slow, and not stuck."""
        self._allowance_s = LOADING_ALLOWANCE_S
        try:
            yield
        finally:
            self._heartbeat_s = self._heartbeat_s and time.monotonic()
            self._allowance_s = 0.0

    def check_cancel(self) -> None:
        """For the running task to call between steps."""
        self._heartbeat_s = time.monotonic()
        if any(token.is_set() for token in self._running):
            raise Cancelled

    def stream[T](
        self, task: Callable[[], Iterator[T]], cancel: CancelToken | None, ambient: bool
    ) -> Generator[T | None]:
        """The task's items as they come, and None as a pulse. It runs on without its caller."""
        dropped = threading.Event()  # our own, since the caller may use its token again
        tokens = (dropped, cancel) if cancel else (dropped,)
        items: queue.SimpleQueue[Any] = queue.SimpleQueue()

        def work() -> None:
            self._running = tokens
            try:
                self.check_cancel()
                for item in task():
                    items.put(item)
                    self.check_cancel()
            finally:
                self._heartbeat_s, self._running = None, ()
                items.put(_END)

        with self._lock:
            if ambient:
                self._ambient.add(dropped)
            else:
                for token in self._ambient:
                    token.set()
            outcome = self._thread.submit(work)
        try:
            idle_polls = 0
            while not any(token.is_set() for token in tokens):
                try:
                    item = items.get(timeout=POLL_S)
                except queue.Empty:
                    idle_polls += 1
                    if idle_polls % round(PULSE_EVERY_S / POLL_S) == 0:
                        yield None
                    continue
                if item is _END:
                    return outcome.result()
                yield item
            raise Cancelled
        finally:
            dropped.set()
            with self._lock:
                self._ambient.discard(dropped)
