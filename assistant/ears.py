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
# Pauses. The words are worked out during one, so that they are ready when it proves to be the end.
EARLY_S, END_S, THINKING_S = 0.17, 0.5, 1.6
NO_SPEECH_S = 6.0
UNSURE_BELOW = -1.1  # the mean log-probability of a token


class Ears:
    """Safe to call from any thread. It never waits for a task, so that "stop" is always quick."""

    def __init__(self, settings: Settings | None = None, progress: Report | None = None) -> None:
        self._settings, self._progress = settings or load_settings(), progress or print_progress
        self._thread = ThreadPoolExecutor(1, "ears")
        self._preparing: Future[Any] | None = None
        self._early: Recall[Hearing] = Recall()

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
        return whole(Activity(samples_of(sound)), self.understood)

    def hear_so_far(self, recording: bytes) -> Hearing | None:
        """None while the recording should go on."""
        activity = Activity(samples_of(recording, is_growing=True))
        return ending(activity, self.understood, self._early)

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


def ending(
    activity: Activity, understood: Callable[[np.ndarray], Hearing], early: Recall[Hearing]
) -> Hearing | None:
    """What was said, once the speaker has finished."""
    speech, is_full = activity.speech(), activity.length_s >= MAX_SECONDS
    if speech is None:
        return whole(activity, understood) if activity.length_s > NO_SPEECH_S else None
    if activity.pause_s < EARLY_S and not is_full:
        return None
    hearing = early.of(fingerprint(speech), partial(understood, speech))
    is_open = not hearing.heard or (
        hearing.command in (None, QUESTION_TASK) and seems_unfinished(hearing.heard)
    )
    return hearing if is_full or activity.pause_s >= (THINKING_S if is_open else END_S) else None


def whole(activity: Activity, understood: Callable[[np.ndarray], Hearing]) -> Hearing:
    speech = activity.speech()
    return Hearing(is_muted=activity.is_muted) if speech is None else understood(speech)
