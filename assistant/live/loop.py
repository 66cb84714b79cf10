"""The live loop. One thread owns all of its state; the others only wake it."""

import queue
import time
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from assistant.camera.frames import Camera
from assistant.config import WORDS_PER_MINUTE_LIMITS
from assistant.errors import CameraError, ModelError
from assistant.live.announcer import Announcer, Listener
from assistant.live.controls import control_names, listening
from assistant.live.job import Engine, Job
from assistant.live.memory import remember_mode, remembered_mode
from assistant.live.view import View
from assistant.narration import status
from assistant.policy.attention import Attention
from assistant.policy.novelty import Novelty
from assistant.policy.seeking import Seeking
from assistant.policy.turns import Priority, Turns, Utterance
from assistant.results import MODES, Mode, Result
from assistant.vision.colour import measure_light

TICK_S = 0.03
IMPATIENT_S = 1.5  # presses of one request closer together than this are one request
HUNG_AFTER_S = 15.0  # for one step, such as one token; none takes a second on a laptop
SAME_FAILURE_EVERY_S = 60.0
SEEK_EVERY_S = 1.0  # in a view that has not changed
PACE_STEP = 25
LIGHT_TONE_S = 20.0
_SEEKING = ("read", "scan")
_REQUESTS = (*_SEEKING, "describe", "detail", "colour", "light")


class Loop:
    def __init__(self, assistant: Engine, listener: Listener, mode: Mode | None = None) -> None:
        self._assistant, self._listener = assistant, listener
        self._settings = settings = assistant.settings
        self._inbox: queue.SimpleQueue[partial[None] | None] = queue.SimpleQueue()
        self._wake = partial(self._inbox.put, None)
        self._camera = Camera(settings.camera, self._wake)
        self._view, self._novelty, self._announcer = View(), Novelty(), Announcer(listener)
        self._attention = Attention(mode or remembered_mode(), settings.live.pace_s)
        if mode:
            remember_mode(mode)
        self._words_per_minute = settings.speech.words_per_minute
        self._job: Job | None = None
        self._answer: Utterance | None = None  # while a request is adding to it
        self._seeking: Seeking | None = None
        self._sought_s = self._tone_until_s = 0.0
        self._requested = ""
        self._outage: str | None = None
        self._recovery = ""  # what to say when the outage ends
        self._last_press = "", 0.0
        self._last_failure = "", 0.0
        self._is_ending = False

    def press(self, action: str) -> None:
        """From any thread."""
        self._inbox.put(partial(self._act, action))

    def end(self) -> None:
        """From any thread."""
        self._is_ending = True

    def run(self) -> None:
        """Until `end`, or the end of a video file."""
        self._assistant.load()

        def fail(message: str) -> None:
            self._inbox.put(partial(self._fail, message))

        with closing(self._camera.start()), listening(self._settings.controls, self.press, fail):
            mode = self._attention.mode
            greeting = [status.READY] + [status.MODES[mode]] * (mode != "continuous")
            self._announcer.advance()
            self._announcer.tell(Priority.NOTICE, *greeting)
            try:
                while not self._is_over():
                    if self._announcer.advance():
                        self._outage = None  # it may have gone unheard
                    with suppress(queue.Empty):
                        if event := self._inbox.get(timeout=TICK_S):
                            event()
                    self._step(time.monotonic())
            finally:
                self._cancel()

    def _is_over(self) -> bool:
        is_idle = not (self._job or self._seeking or self._turns.is_busy)
        has_seen_all = self._camera.has_ended and self._camera.newest is self._view.newest
        return self._is_ending or (has_seen_all and is_idle)

    @property
    def _turns(self) -> Turns:
        return self._announcer.turns

    def _step(self, now_s: float) -> None:
        self._watch_outage()
        self._watch_model()
        self._follow_job(now_s)
        frame = self._camera.newest
        is_new = frame is not None and frame is not self._view.newest
        if frame and is_new:
            self._view.add(frame)
            self._camera.is_hurried = self._view.is_moving
        if self._seeking:
            self._seek(self._seeking, now_s)
        elif now_s < self._tone_until_s:
            if frame and is_new and not (self._job or self._turns.is_busy):
                self._announcer.light_tone(measure_light(frame.pixels).level)
        elif frame and not self._outage and (is_new or not self._camera.has_ended):
            self._attend(now_s)

    def _watch_outage(self) -> None:
        camera_failure = self._camera.failure()
        if camera_failure and self._camera.is_file:
            raise CameraError(camera_failure)
        failure = camera_failure or self._assistant.failure()
        recovery = status.CAMERA_BACK if camera_failure else status.SERVER_BACK
        if failure and (not self._outage or recovery != self._recovery):
            self._recovery = recovery
            if self._job and self._job.is_ambient:
                self._cancel()
            self._announcer.tell(Priority.FAILURE, failure)
        elif self._outage and not failure:
            self._announcer.tell(Priority.FAILURE, self._recovery)
            self._view.forget()
        self._outage = failure

    # Ambient description

    def _attend(self, now_s: float) -> None:
        view, attention = self._view, self._attention
        is_busy = bool(self._job) or self._turns.is_busy
        look = attention.wants(now_s, view.change, view.motion, busy=is_busy)
        if self._turns.is_answering:  # a short notice need not hold up the model
            return
        if look:
            self._cancel()
            self._turns.drop_ambient()
            attention.looked(now_s, view.motion)
            self._start("describe", ambient=True, caption=look == "describe")
        elif attention.is_stale(now_s):
            self._cancel()
            self._turns.drop_ambient()
            if is_busy:
                view.forget()  # it went unsaid, so it is news if it comes back

    def _offer(self, sentences: list[str], result: Result, now_s: float) -> None:
        self._attention.answered(now_s)
        if news := self._novelty.news(now_s, sentences, result):

            def on_heard() -> None:
                self._novelty.heard(time.monotonic(), sentences, result)
                self._listener.record(replace(result, spoken=" ".join(news)).as_json())

            self._announcer.offer(news, on_heard)

    # Jobs

    def _start(self, task: str, *, ambient: bool, **options: bool) -> Job:
        picture = self._view.take()
        self._job = Job(self._assistant, task, picture, self._wake, ambient=ambient, **options)
        return self._job

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel.set()
        if self._answer:
            self._answer.is_complete = True
            if self._answer.sentences and not (self._job and self._job.result):
                self._listener.record({"spoken": " ".join(self._answer.sentences)})
        self._job = self._answer = None

    def _follow_job(self, now_s: float) -> None:
        job = self._job
        if job is None:
            return
        if result := job.result:
            was_answering = self._answer is not None
            self._cancel()
            if self._seeking:
                if advice := self._seeking.consider(now_s, job.sentences, result):
                    self._announcer.tell(Priority.NOTICE, advice)
            elif was_answering:
                self._novelty.heard(now_s, job.sentences, result)
                self._listener.record(result.as_json())
            else:
                self._offer(job.sentences, result, now_s)
        elif job.failure:
            self._cancel()
            self._seeking = None
            self._fail(job.failure, always=not job.is_ambient)

    def _watch_model(self) -> None:
        """A thread cannot be killed, so if it stays stuck, only a restart helps."""
        stuck_s = self._assistant.stuck_s()
        if stuck_s > 3 * HUNG_AFTER_S:
            raise ModelError(status.MODEL_HUNG)
        if stuck_s > HUNG_AFTER_S:
            self._fail(status.MODEL_SLOW)

    def _fail(self, message: str, *, always: bool = False) -> None:
        now_s, (last, last_s) = time.monotonic(), self._last_failure
        if always or message != last or now_s - last_s > SAME_FAILURE_EVERY_S:
            self._last_failure = message, now_s
            self._announcer.tell(Priority.FAILURE, message)

    # Requests

    def _act(self, action: str) -> None:
        now_s, (last, last_s) = time.monotonic(), self._last_press
        self._last_press = action, now_s
        is_repeated = action == last and now_s - last_s < IMPATIENT_S
        if action in _REQUESTS:
            self._request(action, now_s, is_repeated=is_repeated)
        elif not (is_repeated and action in ("repeat", "status", "help", "spell", "resume")):
            getattr(self, f"_on_{action}")()
        self._announcer.tone()  # last, since an action may clear the sound

    def _request(self, task: str, now_s: float, *, is_repeated: bool) -> None:
        if is_repeated or (self._answer and task == self._requested):
            return
        if self._seeking and self._seeking.task == task:
            self._seeking.deadline_s = now_s  # a second press takes what there is
            return
        self._cancel()
        self._seeking, self._requested, self._tone_until_s = None, task, 0.0
        self._announcer.stop()
        if self._outage or not self._view.newest:
            self._announcer.tell(Priority.FAILURE, self._outage or status.NO_PICTURE_YET)
        elif task not in _SEEKING:
            name, options = ("describe", {"detail": True}) if task == "detail" else (task, {})
            sentences = self._start(name, ambient=False, **options).sentences
            self._tone_until_s = now_s + LIGHT_TONE_S * (task == "light")
            self._answer = Utterance(Priority.ANSWER, sentences, is_complete=False)
            self._announcer.add(self._answer)
        else:
            self._seeking, self._sought_s = Seeking(task, now_s + self._settings.live.seek_s), 0

    def _seek(self, seeking: Seeking, now_s: float) -> None:
        if self._job:
            return
        if seeking.is_over(now_s) or self._outage or self._camera.has_ended:
            self._seeking = None
            if seeking.best:
                sentences, result = seeking.best
                self._novelty.heard(now_s, [], replace(result, problem=None))
                self._listener.record(result.as_json())
                self._announcer.add(Utterance(Priority.ANSWER, sentences))
        elif self._view.change != "none" or now_s - self._sought_s > SEEK_EVERY_S:
            self._sought_s = now_s
            self._start(seeking.task, ambient=False)

    # The other controls

    def _on_stop(self) -> None:
        self._announcer.stop()
        self._cancel()
        self._seeking, self._attention.is_hushed, self._tone_until_s = None, True, 0.0

    def _on_resume(self) -> None:
        self._attention.is_hushed = False
        if not self._announcer.steer(Turns.resume):
            self._announcer.tell(Priority.NOTICE, status.RESUMED)

    def _on_repeat(self) -> None:
        self._replay(0)

    def _on_next(self) -> None:
        self._replay(self._turns.place + 1)

    def _on_previous(self) -> None:
        self._replay(max(0, self._turns.place - 1))

    def _replay(self, position: int) -> None:
        last = self._turns.last
        if not (last and last.sentences):
            self._announcer.tell(Priority.NOTICE, status.NOTHING_SAID)
        elif position >= len(last.sentences):
            self._announcer.stop()
            self._announcer.tell(Priority.NOTICE, status.AT_THE_END)
        else:
            self._listener.record({"spoken": " ".join(last.sentences[position:])})
            self._announcer.steer(lambda turns: turns.replay(position))

    def _on_spell(self) -> None:
        last = self._turns.last
        sentence = last.sentences[self._turns.place] if last and last.sentences else None
        self._announcer.stop()
        words = status.spelled(sentence) if sentence else [status.NOTHING_SAID]
        self._announcer.tell(Priority.NOTICE, *words)

    def _on_faster(self) -> None:
        self._change_pace(PACE_STEP)

    def _on_slower(self) -> None:
        self._change_pace(-PACE_STEP)

    def _change_pace(self, step: int) -> None:
        low, high = WORDS_PER_MINUTE_LIMITS
        self._words_per_minute = min(high, max(low, self._words_per_minute + step))
        if self._listener.speaker:
            self._listener.speaker.words_per_minute = self._words_per_minute
        self._announcer.tell(Priority.NOTICE, status.pace(self._words_per_minute))

    def _on_mode(self) -> None:
        attention = self._attention
        attention.mode = mode = MODES[(MODES.index(attention.mode) + 1) % len(MODES)]
        attention.is_hushed = False
        if self._job and self._job.is_ambient:
            self._cancel()
        self._view.forget()
        unsaved = [] if remember_mode(mode) else [status.MODE_NOT_SAVED]
        self._announcer.tell(Priority.NOTICE, status.MODES[mode], *unsaved)

    def _on_status(self) -> None:
        mode, hushed = self._attention.mode, self._attention.is_hushed
        words = status.status(mode, self._outage, self._words_per_minute, hushed=hushed)
        self._announcer.tell(Priority.NOTICE, words)

    def _on_help(self) -> None:
        names = control_names(self._settings.controls)
        self._announcer.tell(Priority.NOTICE, *status.controls_help(names))
