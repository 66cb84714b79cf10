"""The one state machine behind the wearable and the phone."""

from dataclasses import dataclass
from typing import assert_never

from assistant.config import Mode, Settings
from assistant.conversation import (
    ambient,
    events,
    listening,
    obeying,
    pictures,
    requests,
    review,
    turns,
)
from assistant.conversation.attention import Attention
from assistant.conversation.controls import CONTROLS
from assistant.conversation.effects import PRESSED, Effect
from assistant.conversation.events import Event, Part
from assistant.conversation.state import Job, State
from assistant.findings import Finding, Silent, Timings
from assistant.language.english import status
from assistant.tasks import TASKS
from assistant.tasks.task import Command

IMPATIENT_S = 1.5  # presses of one control closer together than this are one press
RETRY_AFTER_S = 1.5
MOST_TRIES = 4


@dataclass
class Conversation:
    state: State

    @classmethod
    def new(
        cls, settings: Settings, mode: Mode, control_names: dict[str, list[str]] | None = None
    ) -> Conversation:
        attention, pace = Attention(mode, settings.live.pace_s), settings.speech.words_per_minute
        return cls(State(attention, pace, settings.live.seek_s, control_names or {}))

    def step(self, now_s: float, *happened: Event) -> list[Effect]:
        """Call it with no event too, a few times a second, for as long as it is busy."""
        state = self.state
        state.now_s = max(state.now_s, now_s)
        pictures.age(state)
        for event in happened:
            _take(state, event)
            _go_on(state)
        if not happened:
            _go_on(state)
        effects, state.effects = state.effects, []
        return effects

    @property
    def pictures(self) -> set[str]:
        """The driver lets go of every other."""
        return pictures.needed(self.state)

    @property
    def is_busy(self) -> bool:
        return self.state.is_busy

    @property
    def is_working(self) -> bool:
        """On something that was asked for."""
        answer = self.state.playing_answer
        return bool(answer and not answer.is_complete)

    @property
    def is_continuous(self) -> bool:
        return self.state.attention.mode == "continuous" and not self.state.attention.is_hushed

    @property
    def wants_frames(self) -> bool:
        """For a driver that pays for each."""
        state = self.state
        is_following = state.seeking or (state.listening and state.has_camera)
        return bool(ambient.is_wanted(state) or is_following or state.now_s < state.tone_until_s)


def _go_on(state: State) -> None:
    review.finish_move(state)
    requests.proceed(state)
    turns.advance(state)
    listening.look_meanwhile(state)
    ambient.attend(state)
    if state.offer:
        ambient.offer_news(state)
        turns.advance(state)


def _take(state: State, event: Event) -> None:
    match event:
        case events.Started(without_camera):
            state.has_camera, mode = not without_camera, state.attention.mode
            turns.tell(state, *status.greeting(mode, without_camera))
        case events.Pressed(command):
            _press(state, command)
        case events.Typing(prompt, has_ended):
            ambient.drop(state)
            state.quiet_until_s = state.now_s + review.QUIET_S * (not has_ended)
            if prompt:
                listening.abandon(state)
                requests.interrupt(state)
                turns.tell(state, prompt)
        case events.PhotoGiven(picture, command, is_chosen):
            listening.abandon(state)
            requests.request_of_photo(state, command, picture, is_chosen=is_chosen)
            state.sounded_s = state.now_s
        case events.Heard(number):
            if state.listening and state.listening.number == number:
                obeying.obey(state, event)
        case events.Sight():
            ambient.see(state, event)
        case events.Spoken(turn):
            turns.spoken_to_its_end(state, turn)
        case events.Trouble(part, message):
            _note_trouble(state, part, message)
        case events.Warned(message, is_asked_for):
            turns.warn(state, message, always=is_asked_for)
        case events.Kept(file_name):
            turns.tell(state, status.kept(file_name))
        case events.Found() | events.Failed() | events.Preempted():
            if state.job and state.job.number == event.job:  # any other has been cancelled
                _follow(state, state.job, event)
        case _:
            assert_never(event)


def _press(state: State, command: Command) -> None:
    is_repeated = command == state.pressed and state.now_s - state.pressed_s < IMPATIENT_S
    state.pressed, state.pressed_s, state.sounded_s = command, state.now_s, state.now_s
    if command.name == "listen":  # it has tones of its own
        listening.press(state)
        return
    listening.abandon(state)
    state.unconfirmed = None
    if command.name in TASKS:
        requests.request(state, command, is_repeated=is_repeated)
    elif not (is_repeated and CONTROLS[command.name].is_once and state.is_busy):
        # A second press for silence must not be taken for Resume.
        arguments = {} if is_repeated and command.name == "stop" else command.arguments
        CONTROLS[command.name].handler(state, **arguments)
    state.effects.append(PRESSED)  # last, since a Hush would cut it


def _follow(state: State, job: Job, event: events.Found | events.Failed | events.Preempted) -> None:
    if isinstance(event, events.Found):
        _add(state, job, event.finding)
        return
    state.job, state.retry_s = None, state.now_s + RETRY_AFTER_S
    if isinstance(event, events.Failed):
        if job.answer is not None and not event.has_picture:
            state.history[job.answer].picture = None
        state.failed_tries += 1
        if not event.is_passing or state.failed_tries >= MOST_TRIES:
            state.failed_tries = 0
            if job.answer is None:
                turns.warn(state, event.message)
            else:
                requests.fail(state, state.history[job.answer], event.message)
            return
    state.is_view_unseen |= job.answer is None


def _add(state: State, job: Job, finding: Finding) -> None:
    job.findings.append(finding)
    answer = None if job.answer is None else state.history[job.answer]
    if isinstance(finding, Timings):
        state.job, state.failed_tries = None, 0
        if answer:
            requests.complete(state, job, answer)
        elif state.listening:
            state.listening.look = job
        else:
            state.attention.answered(state.now_s)
            state.offer = job
    elif answer and not state.seeking and not isinstance(finding, Silent):
        requests.add_sentence(state, job, answer, finding)


def _note_trouble(state: State, part: Part, message: str | None) -> None:
    if message and part not in state.troubles:
        if part == "sound":
            requests.interrupt(state)  # a reading keeps its place, to be resumed
            state.missed = list(state.failures)
        ambient.drop(state)
        state.troubles[part] = message
        turns.announce(state, message)
    elif not message and part in state.troubles:
        del state.troubles[part]
        state.is_view_unseen, state.failed_tries = True, 0
        unheard = [*state.missed, *state.troubles.values()] if part == "sound" else []
        for each in (status.BACK[part], *unheard):
            turns.announce(state, each)
