"""One turn at the microphone, beside the loop, which must never wait for it."""

import threading
from collections.abc import Callable
from typing import Protocol

import numpy as np

from assistant.conversation.events import Event, Heard, Hearing
from assistant.ears import Ending
from assistant.errors import AssistantError
from assistant.language.english import listening as words
from assistant.speech.hearing.activity import Activity
from assistant.speech.hearing.microphone import recording


class Understander(Protocol):
    """Ears, or a server that stands in for them."""

    def prepare(self) -> None: ...

    def understood(self, speech: np.ndarray) -> Hearing: ...


class MicrophoneTurn:
    def __init__(
        self,
        number: int,
        ears: Understander,
        microphone: str,
        on_open: Callable[[], None],
        post: Callable[[Event], None],
    ) -> None:
        self._number, self._ears, self._microphone = number, ears, microphone
        self._on_open, self._post = on_open, post
        self._is_over, self._wants_words = False, True
        threading.Thread(target=self._run, name="microphone", daemon=True).start()

    def stop(self, *, wants_words: bool) -> None:
        self._wants_words, self._is_over = wants_words, True

    def _run(self) -> None:
        try:
            if hearing := self._listen():
                self._post(Heard(self._number, hearing))
        except AssistantError as error:
            self._post(Heard(self._number, failure=str(error)))
        except Exception:  # or the conversation would wait in silence
            self._post(Heard(self._number, failure=words.FAILED))

    def _listen(self) -> Hearing | None:
        self._ears.prepare()
        activity, ending = Activity(), Ending(self._ears.understood)
        with recording(self._microphone) as chunks:  # nothing in here waits for a model
            self._on_open()
            for chunk in chunks:
                activity.add(chunk)
                if self._is_over or ending.must_end(activity):
                    break
                if hearing := ending.finished(activity, may_wait=False):
                    return hearing
        return ending.whole(activity) if self._wants_words else None
