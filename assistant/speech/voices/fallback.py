"""A voice with another behind it."""

import time
from collections.abc import Callable, Iterator

import numpy as np

from assistant.errors import SpeechError
from assistant.speech.audio import joined
from assistant.speech.voices import Voice, audible


class WithFallback(Voice):
    """Speaks with `spare` once `first` has failed, and says so. Tries `first` again later."""

    RETRY_AFTER_S = 60.0

    def __init__(self, first: Voice, spare: Voice, warn: Callable[[str], None]) -> None:
        self._first, self._spare, self._warn = first, spare, warn
        self._failed_at_s: float | None = None

    def synthesize(self, text: str, words_per_minute: int) -> np.ndarray:
        return joined(self.stream(text, words_per_minute))

    def stream(self, text: str, words_per_minute: int) -> Iterator[np.ndarray]:
        if self._failed_at_s is None or time.monotonic() - self._failed_at_s > self.RETRY_AFTER_S:
            try:
                yield from audible(self._first.stream(text, words_per_minute))
                self._failed_at_s = None
                return
            except SpeechError as error:
                if self._failed_at_s is None:
                    notice = f"{error} Using another voice, offline."
                    self._warn(notice)
                    text = f"{notice} {text}"
                self._failed_at_s = time.monotonic()
        yield from self._spare.stream(text, words_per_minute)
