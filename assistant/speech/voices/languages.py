"""A voice for each language that print may be in."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from assistant.config import Settings
from assistant.errors import SpeechError
from assistant.speech.voices import Voice
from assistant.speech.voices.programs import EspeakVoice

NO_VOICE = "This is in another language, which needs the program eSpeak NG, or a voice of its own."
_ESPEAK_NAMES = {"no": "nb", "zh": "cmn"}


class Polyglot(Voice):
    """The main voice, with others that are opened when they are first needed."""

    def __init__(self, main: Voice, settings: Settings) -> None:
        self._main, self._settings = main, settings
        self._others: dict[str, Voice | None] = {}

    def synthesize(self, text: str, words_per_minute: int) -> np.ndarray:
        return self._main.synthesize(text, words_per_minute)

    def stream(self, text: str, words_per_minute: int) -> Iterator[np.ndarray]:
        return self._main.stream(text, words_per_minute)

    def for_language(self, language: str) -> tuple[Voice | None, str]:
        if language in self._others:
            return self._others[language], ""
        voice, notice = None, ""
        try:
            voice = self._piper(language)
        except SpeechError as error:
            notice = str(error)
        try:
            voice = voice or EspeakVoice(_ESPEAK_NAMES.get(language, language))
        except SpeechError:
            notice = notice or NO_VOICE
        self._others[language] = voice
        return voice, notice

    def _piper(self, language: str) -> Voice | None:
        if not (file := self._settings.speech.languages.get(language)):
            return None
        from assistant.models.sessions import Hardware
        from assistant.speech.voices.piper import Piper

        return Piper(Path(file), [Path(file)], Hardware.of(self._settings.model))
