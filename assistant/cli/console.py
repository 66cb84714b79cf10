"""What the user gets: plain lines that suit a screen reader, JSON lines, and speech."""

import io
import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from assistant.config import Settings
from assistant.errors import AssistantError, SpeechError
from assistant.language.english.pronounce import printable
from assistant.progress import Progress
from assistant.speech.outputs import AwaitedDevice, Output, SoundDevice, WavFile
from assistant.speech.speaker import Speaker
from assistant.speech.voices import Voice, open_voice
from assistant.speech.voices.fallback import WithFallback
from assistant.speech.voices.languages import Polyglot

PROGRESS_EVERY_S = 15.0
CLOUD_NOTICE = "The gtts voice sends everything that is spoken to Google."


class Console:
    def __init__(self, *, as_json: bool) -> None:
        self.as_json = as_json
        self.has_failed = False
        self.speaker: Speaker | None = None
        self.device: AwaitedDevice | None = None
        self._is_aloud = False
        self._last_progress_s = time.monotonic()
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace", line_buffering=True)

    def start_speech(
        self, settings: Settings, *, aloud: bool, wav: Path | None, is_live: bool = False
    ) -> None:
        """The live loop waits for a missing sound device, and outlives a voice that fails."""
        outputs: list[Output] = [WavFile(wav)] if wav else []
        if aloud and is_live:
            self.device, self._is_aloud = AwaitedDevice(settings.speech.device), True
            outputs.append(self.device)
        elif aloud:
            try:
                outputs.append(SoundDevice(settings.speech.device))
                self._is_aloud = True
            except SpeechError as error:
                if not wav:
                    raise
                self.fail(str(error))
        if not outputs:
            return
        # eSpeak NG, if it is there, speaks until the chosen voice can: during its download,
        # or to say that it is broken.
        stand_in = None
        with suppress(SpeechError):
            stand_in = open_voice("espeak", settings, self.progress)
        self.speaker = Speaker(stand_in, outputs, settings.speech)
        voice = self.chosen_voice(settings)
        if is_live and stand_in and settings.speech.voice != "espeak":
            voice = WithFallback(voice, stand_in, self._print_aside)
        self.speaker.voice = Polyglot(voice, settings)

    def chosen_voice(self, settings: Settings) -> Voice:
        voice = open_voice(settings.speech.voice, settings, self.progress)
        if settings.speech.voice != "gtts":
            return voice
        spare = open_voice("piper", settings, self.progress)
        if self.speaker:
            self.speaker.voice = spare
        self.progress(Progress(CLOUD_NOTICE))
        return WithFallback(voice, spare, self._print_aside)

    def try_speech(self, settings: Settings) -> None:
        """For when there is a fault to report, which matters more than one in the speech."""
        try:
            self.start_speech(settings, aloud=True, wav=None)
        except AssistantError as error:
            self.fail(str(error))

    def say(self, sentence: str) -> None:
        self.show(sentence)
        self._speak(sentence)

    def show(self, sentence: str) -> None:
        if not self.as_json:
            print(printable(sentence))

    def record(self, fields: dict[str, Any]) -> None:
        if self.as_json:
            print(json.dumps(fields))

    def fail(self, message: str) -> None:
        self.has_failed = True
        self._print_aside(message)
        self._speak(message)

    def progress(self, progress: Progress) -> None:
        message = progress.message
        if progress.fraction is not None:
            if time.monotonic() - self._last_progress_s < PROGRESS_EVERY_S:
                return
            message = f"{message}, {int(100 * progress.fraction)} percent."
        self._last_progress_s = time.monotonic()
        self._print_aside(message)
        if self._is_aloud:
            self._speak(message)

    def wait(self) -> None:
        if self.speaker:
            self.speaker.wait()

    def finish_failing(self) -> None:
        """Let the last message be heard, if speech is not what failed."""
        with suppress(AssistantError):
            self.wait()

    def close(self) -> None:
        if self.speaker:
            self.speaker.close()

    def _speak(self, text: str) -> None:
        if self.speaker:
            self.speaker.say(text)

    def _print_aside(self, message: str) -> None:
        print(printable(message), file=sys.stderr)
