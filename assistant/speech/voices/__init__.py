"""The voices. Each turns a short piece of plain text into samples, at a given pace."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

import numpy as np

from assistant.config import Settings
from assistant.errors import SpeechError
from assistant.progress import Report


class Voice(ABC):
    @abstractmethod
    def synthesize(self, text: str, words_per_minute: int) -> np.ndarray:
        """Mono float32 at `audio.SAMPLE_RATE_HZ`. Raises SpeechError."""

    def stream(self, text: str, words_per_minute: int) -> Iterator[np.ndarray]:
        """The same in chunks, from a voice that can give the first one sooner."""
        yield self.synthesize(text, words_per_minute)

    def for_language(self, language: str) -> tuple[Voice | None, str]:
        """The voice for it, if there is one, and anything that must first be said about that."""
        return None, ""


def audible(chunks: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
    """Some engines report success and give silence."""
    has_sounded = False
    for chunk in chunks:
        if has_sounded := has_sounded or bool(chunk.any()):
            yield chunk
    if not has_sounded:
        raise SpeechError("The voice made no sound. Run assistant doctor, or choose another voice.")


def open_voice(name: str, settings: Settings, report: Report) -> Voice:
    """Each is imported only when chosen: they are slow to load, and two are optional."""
    if name == "piper":
        from assistant.speech.voices.piper import open_piper

        return open_piper(settings, report)
    if name == "gtts":
        from assistant.speech.voices.google import GoogleVoice

        return GoogleVoice()
    from assistant.speech.voices.programs import EspeakVoice, SystemVoice

    return EspeakVoice() if name == "espeak" else SystemVoice()
