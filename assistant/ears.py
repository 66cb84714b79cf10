"""Ears: a sound in, and out the words in it and the command that they give."""

import io
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import msgspec
import numpy as np

from assistant.config import Settings, load_settings
from assistant.conversation.actions import SAYINGS, action_name
from assistant.conversation.events import Hearing
from assistant.engine.remote import RemoteAssistant
from assistant.errors import ModelError
from assistant.language.english.listening import being_fetched
from assistant.language.english.sayings import Phrasebook, seems_unfinished
from assistant.models.catalogue import WHISPERS
from assistant.models.folders import hearing_folder
from assistant.models.hearing import QUESTIONS, current_hearing
from assistant.models.meanings import Meanings
from assistant.progress import Report, print_progress
from assistant.sources.sound import MAX_SECONDS, RATE_HZ, Sound, samples_of
from assistant.speech.audio import to_pcm
from assistant.speech.hearing.activity import Activity
from assistant.speech.hearing.whisper import Whisper
from assistant.speech.outputs import wav_writer
from assistant.tasks import TASKS
from assistant.tasks.task import Command
from assistant.vision.recall import Recall, fingerprint

QUESTION_TASK = "ask"
# Pauses.
EARLY_S, END_S, THINKING_S = 0.17, 0.5, 1.6
NO_SPEECH_S = 6.0
UNSURE_BELOW = -1.1  # the mean log-probability of a token


class Ears:
    """Safe to call from any thread. It never waits for a task, so that "stop" is always quick."""

    def __init__(self, settings: Settings | None = None, progress: Report | None = None) -> None:
        self._settings, self._progress = settings or load_settings(), progress or print_progress
        self._thread = ThreadPoolExecutor(1, "ears")
        self._preparing: Future[Any] | None = None
        self._ending = Ending(self.understood)

    def prepare(self) -> None:
        """Load the models while the user speaks. It raises if they must be fetched first."""
        last = self._preparing
        if not last or last.done():
            self._preparing = self._thread.submit(lambda: self._models)
        if not hearing_folder(self._settings).exists():
            failure = last.exception() if last and last.done() else None
            files = WHISPERS[self._settings.hearing.whisper].files
            raise failure or ModelError(being_fetched(sum(file.size_bytes for file in files)))

    def hear(self, sound: Sound) -> Hearing:
        """A path, a file's bytes, or mono samples at 16 kHz."""
        return _whole(Activity(samples_of(sound)), self.understood)

    def hear_so_far(self, recording: bytes) -> Hearing | None:
        """None while the recording should go on."""
        activity = Activity(samples_of(recording, is_growing=True))
        if self._ending.must_end(activity):
            return self._ending.whole(activity)
        return self._ending.finished(activity, may_wait=True)

    def understood(self, speech: np.ndarray) -> Hearing:
        return self._thread.submit(self._understood, speech).result()

    @cached_property
    def _models(self) -> tuple[Whisper, Phrasebook[Command]]:
        if not (bundle := current_hearing(hearing_folder(self._settings))):
            from assistant_export.provision import provide_hearing

            bundle = provide_hearing(self._settings, self._progress)
        phrasebook = Phrasebook(
            SAYINGS, Meanings(bundle.folder).of, np.load(bundle.folder / QUESTIONS)
        )
        return Whisper(bundle, self._settings.model.threads), phrasebook

    def _understood(self, speech: np.ndarray) -> Hearing:
        whisper, phrasebook = self._models
        words = whisper.words(speech)
        if not (words.has_ended and any(map(str.isalnum, words.text))):
            return Hearing()
        meant = phrasebook.meant(words.text)
        command = meant.command if meant else Command(QUESTION_TASK)
        if not command or words.confidence < UNSURE_BELOW:
            return Hearing(words.text)
        if command.name in TASKS and (taken := TASKS[command.name].words):
            filled = {taken.keyword: meant.words if meant and meant.words else words.text}
            command = replace(command, arguments=command.arguments | filled)
        return Hearing(words.text, action_name(command), command.arguments)


class RemoteEars:
    """A paired server's. The end of speech is still found here."""

    def __init__(self, server: RemoteAssistant) -> None:
        self._server = server

    def prepare(self) -> None:
        self._server.reply("POST", "/v1/ears")

    def understood(self, speech: np.ndarray) -> Hearing:
        with wav_writer(file := io.BytesIO(), RATE_HZ) as wav:
            wav.writeframes(to_pcm(speech))
        reply = self._server.reply("POST", "/v1/hear", file.getvalue())
        return msgspec.json.decode(reply, type=Hearing)


class Ending:
    """Finds the end of speech. The words are worked out early in a pause, without waiting."""

    def __init__(self, understood: Callable[[np.ndarray], Hearing]) -> None:
        self._understood, self._thread = understood, ThreadPoolExecutor(1, "ending")
        self._begun: Recall[Future[Hearing]] = Recall()

    def must_end(self, activity: Activity) -> bool:
        """Whatever the words turn out to be."""
        patience_s = NO_SPEECH_S if activity.speech() is None else THINKING_S
        return activity.pause_s >= patience_s or activity.length_s >= MAX_SECONDS

    def finished(self, activity: Activity, *, may_wait: bool) -> Hearing | None:
        """None while the speaker may go on."""
        if (speech := activity.speech()) is None or activity.pause_s < EARLY_S:
            return None
        words = self._words(speech)
        if activity.pause_s < END_S or not (may_wait or words.done()):
            return None
        hearing = words.result()
        is_open = hearing.command in (None, QUESTION_TASK) and seems_unfinished(hearing.heard)
        return None if is_open else hearing

    def whole(self, activity: Activity) -> Hearing:
        return _whole(activity, lambda speech: self._words(speech).result())

    def _words(self, speech: np.ndarray) -> Future[Hearing]:
        begin = partial(self._thread.submit, self._understood, speech)
        return self._begun.of(fingerprint(speech), begin)


def _whole(activity: Activity, understood: Callable[[np.ndarray], Hearing]) -> Hearing:
    speech = activity.speech()
    return Hearing(is_muted=activity.is_muted) if speech is None else understood(speech)
