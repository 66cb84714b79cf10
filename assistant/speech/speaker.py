"""The speech queue: sentences are spoken in order, as they come, and can be stopped at once."""

import io
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from assistant.config import SpeechSettings
from assistant.errors import Cancelled
from assistant.progress import CancelToken
from assistant.speech.audio import SAMPLE_RATE_HZ, to_pcm, tone
from assistant.speech.outputs import Output, wav_writer
from assistant.speech.script import parts_of, pieces
from assistant.speech.voices import Voice, audible

PAUSE_WORDS = 0.6  # between sentences
LOOK_AHEAD_S = 5.0
POLL_S = 0.005
_ONE_AT_A_TIME = threading.Lock()  # a neural voice takes much memory for each piece in hand


class Speaker:
    def __init__(
        self, voice: Voice | None, outputs: Sequence[Output], settings: SpeechSettings
    ) -> None:
        self.voice = voice
        self.words_per_minute = settings.words_per_minute
        self._outputs, self._gain = outputs, settings.volume_percent / 100
        self._worker = ThreadPoolExecutor(1, "speech")
        self._pending: list[Future[None]] = []
        # Held to stop and to write, or a piece made during a stop would be played after it.
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def say(self, text: str) -> None:
        """Returns at once. `wait` raises whatever went wrong."""
        with self._lock:
            if self.voice:
                job = self._worker.submit(self._speak, self.voice, text, self._stopped)
                self._pending.append(job)

    def stop(self) -> None:
        """Silence, and forget what was queued. Later calls of `say` are spoken."""
        with self._lock:
            self._stopped.set()
            self._stopped = threading.Event()
            self._pending.clear()
            for output in self._outputs:
                output.clear()

    def wait(self) -> None:
        """Until all has been heard, or stopped."""
        while self.is_speaking():
            time.sleep(POLL_S)

    def tone(self, pitch_hz: float, length_s: float) -> None:
        """A short sound, ahead of any speech."""
        samples = tone(pitch_hz, length_s)
        for output in self._outputs:
            output.interject(to_pcm(samples * self._gain))

    def is_speaking(self, lead_s: float = 0.0) -> bool:
        """False from `lead_s` before the end."""
        with self._lock:
            while self._pending and self._pending[0].done():
                self._pending.pop(0).result()
            return bool(self._pending) or self._backlog_s() > lead_s

    def close(self) -> None:
        self.stop()
        self._worker.shutdown(wait=False, cancel_futures=True)
        for output in self._outputs:
            output.close()

    def _backlog_s(self) -> float:
        return max(output.backlog_s() for output in self._outputs)

    def _speak(self, voice: Voice, text: str, stopped: threading.Event) -> None:
        for own_voice, piece in _voiced(voice, text):
            while self._backlog_s() > LOOK_AHEAD_S and not stopped.wait(0.05):
                pass
            if stopped.is_set():
                return
            pace = self.words_per_minute
            for pcm in _with_pause(own_voice.stream(piece, pace), pace, self._gain):
                with self._lock:
                    if stopped.is_set():
                        return
                    for output in self._outputs:
                        output.write(pcm)


def as_wav(
    voice: Voice, sentences: Iterable[str], settings: SpeechSettings, cancel: CancelToken | None
) -> bytes:
    file = io.BytesIO()
    with wav_writer(file) as wav:
        for own_voice, piece in (each for text in sentences for each in _voiced(voice, text)):
            with _ONE_AT_A_TIME:
                if cancel and cancel.is_set():
                    raise Cancelled
                pace, gain = settings.words_per_minute, settings.volume_percent / 100
                wav.writeframes(
                    b"".join(_with_pause([own_voice.synthesize(piece, pace)], pace, gain))
                )
    return file.getvalue()


def _voiced(voice: Voice, sentence: str) -> Iterator[tuple[Voice, str]]:
    """Each piece, with the voice for its language."""
    for part in parts_of(sentence):
        other, notice = voice.for_language(part.language) if part.language else (voice, "")
        yield from ((voice, piece) for piece in pieces(notice))
        yield from ((other or voice, p) for p in pieces(part.text if other else part.in_english))


def _with_pause(
    chunks: Iterable[np.ndarray], words_per_minute: int, gain: float
) -> Iterator[bytes]:
    for chunk in audible(chunks):
        yield to_pcm(chunk * gain)
    # The pause also outlasts the device's buffer, so that closing never clips the last word.
    yield to_pcm(np.zeros(round(PAUSE_WORDS * 60 / words_per_minute * SAMPLE_RATE_HZ)))
