"""The wearable's driver of the conversation. One thread owns its state; others only post events."""

import queue
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from typing import assert_never

import numpy as np

from assistant.config import Mode
from assistant.conversation import effects
from assistant.conversation.actions import ACTIONS
from assistant.conversation.conversation import Conversation
from assistant.conversation.events import (
    Event,
    Failed,
    Kept,
    Part,
    Pressed,
    Sight,
    Spoken,
    Started,
    Trouble,
    Warned,
)
from assistant.engine.worker import STUCK_AFTER_S
from assistant.errors import CameraError, ModelError, StoreError
from assistant.language.english import status
from assistant.live import buttons, keyboard
from assistant.live.job import Engine, start_job
from assistant.live.listening import MicrophoneTurn, Understander
from assistant.live.voice import Listener, Voice
from assistant.sources.camera import Camera, Frame
from assistant.store import documents
from assistant.store.mode import remember_mode, remembered_mode
from assistant.vision.watch import Watch

TICK_S = 0.03


class Loop:
    def __init__(
        self, engine: Engine, ears: Understander, listener: Listener, mode: Mode | None = None
    ) -> None:
        self._engine, self._voice, settings = engine, Voice(listener), engine.settings
        self._ears = ears
        self._turn_at_microphone: MicrophoneTurn | None = None
        self._inbox: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._camera = Camera(settings.camera, partial(self._inbox.put, None))
        self._watch = Watch()
        self._frame: Frame | None = None
        self._pictures: dict[str, np.ndarray] = {}
        self._cancel = threading.Event()
        self._troubles: dict[Part, str | None] = {"sound": None, "camera": None, "server": None}
        self._is_ending = False
        names = buttons.control_names(settings.controls)
        self._conversation = Conversation.new(settings, mode or remembered_mode(), names)
        self._conversation.state.has_voice = listener.speaker is not None
        if mode:
            with suppress(StoreError):  # a service gives it at every start, on any disk
                remember_mode(mode)

    def post(self, event: Event) -> None:
        """From any thread."""
        self._inbox.put(event)

    def press(self, action: str) -> None:
        self.post(Pressed(ACTIONS[action].command))

    def end(self) -> None:
        """From any thread."""
        self._is_ending = True

    def run(self) -> None:
        """Until `end`, or the end of a video file."""
        self._engine.load()
        with (
            closing(self._camera.start()),
            keyboard.listening(self.post),
            buttons.listening(self._engine.settings.controls, self.post),
        ):
            try:
                self._troubles["sound"] = silence = self._voice.failure()
                self._step(Trouble("sound", silence), Started())
                while not self._is_over():
                    self._step(*self._events())
            finally:
                self._cancel.set()

    def _is_over(self) -> bool:
        has_seen_all = self._camera.has_ended and self._camera.newest is self._frame
        return self._is_ending or (has_seen_all and not self._conversation.is_busy)

    def _events(self) -> Iterator[Event]:
        turn, event = self._voice.ended_turn(), None
        with suppress(queue.Empty):
            event = self._inbox.get(timeout=0 if turn else TICK_S)
        # First, since its change counts from a picture that a later event may replace.
        if (frame := self._camera.newest) and frame is not self._frame:
            self._frame, watch = frame, self._watch
            watch.add(frame.pixels, frame.time_s)
            self._camera.is_hurried = watch.is_moving
            yield Sight(watch.change, watch.motion, watch.light_level)
        if turn:
            yield Spoken(turn)
        yield from self._new_troubles()
        if event:
            yield event
        # A thread cannot be killed, so if it stays stuck, only a restart helps.
        if (stuck_s := self._engine.stuck_s()) > 3 * STUCK_AFTER_S:
            raise ModelError(status.MODEL_HUNG)
        if stuck_s > STUCK_AFTER_S:
            yield Warned(status.MODEL_SLOW)

    def _new_troubles(self) -> Iterator[Trouble]:
        present: dict[Part, str | None] = {
            "sound": self._voice.failure(),
            "camera": self._camera.failure(),
            "server": self._engine.failure(),
        }
        if present["camera"] and self._camera.is_file:
            raise CameraError(present["camera"])
        yield from (Trouble(p, now) for p, now in present.items() if now != self._troubles[p])
        self._troubles = present

    def _step(self, *events: Event) -> None:
        for effect in self._conversation.step(time.monotonic(), *events):
            self._carry_out(effect)
        for name in self._pictures.keys() - self._conversation.pictures:
            del self._pictures[name]

    def _carry_out(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Say():
                self._voice.say(effect)
            case effects.Hush():
                self._voice.hush()
            case effects.Tone():
                self._voice.tone(effect)
            case effects.Record():
                self._voice.record(effect)
            case effects.SetPace(words_per_minute):
                self._voice.set_pace(words_per_minute)
            case effects.SetMode(mode):
                try:
                    remember_mode(mode)
                except StoreError:
                    self.post(Warned(status.MODE_NOT_SAVED))
            case effects.Keep():
                self.post(_kept(effect))
            case effects.Listen(number):
                microphone = self._engine.settings.hearing.microphone
                on_open = partial(self._voice.tone, effects.LISTENING)
                self._turn_at_microphone = MicrophoneTurn(
                    number, self._ears, microphone, on_open, self.post
                )
            case effects.StopListening(wants_words):
                assert self._turn_at_microphone
                self._turn_at_microphone.stop(wants_words=wants_words)
            case effects.Cancel():
                self._cancel.set()
            case effects.Run() if not self._frame:
                message = status.NO_PICTURE_YET
                self.post(Failed(effect.job, message, is_passing=True, has_picture=False))
            case effects.Run():
                if effect.is_new:
                    self._pictures[effect.picture] = self._watch.take()
                picture = self._pictures[effect.picture]
                self._cancel = start_job(self._engine, effect, picture, self.post)
            case _:
                assert_never(effect)


def _kept(keep: effects.Keep) -> Event:
    try:
        if keep.form == "clipboard":
            documents.copy(keep.content)
            return Kept()
        file = documents.save_in_documents(keep.content, f".{keep.form}")
    except StoreError as error:
        return Warned(str(error), is_asked_for=True)
    return Kept(status.in_folder(file.name, file.parent.name))
