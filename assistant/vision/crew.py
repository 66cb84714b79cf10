"""Small jobs on all the cores, with their results in order."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from assistant.models.cores import usable_cores


class Crew:
    def __init__(self, threads: int, jobs_ahead_each: int) -> None:
        """It works only so far ahead of its caller, so that a cancel wastes little."""
        threads = threads or usable_cores()
        self._pool, self._ahead = ThreadPoolExecutor(threads, "crew"), jobs_ahead_each * threads

    def map[S, T](
        self, job: Callable[[S], T], items: Iterable[S], check_cancel: Callable[[], None]
    ) -> Iterator[T]:
        waiting = iter(items)
        ahead = [self._pool.submit(job, item) for item in islice(waiting, self._ahead)]
        while ahead:
            check_cancel()
            ahead += [self._pool.submit(job, item) for item in islice(waiting, 1)]
            yield ahead.pop(0).result()
