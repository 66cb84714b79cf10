"""Each control, declared once with its keys and its help."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.config import FASTEST_WORDS_PER_MINUTE, MODES, SLOWEST_WORDS_PER_MINUTE, Mode
from assistant.conversation import ambient, pictures, requests, review, turns
from assistant.conversation.effects import Hush, SetMode, SetPace
from assistant.conversation.history import UNITS, Unit
from assistant.conversation.state import LONG_AGO_S, State
from assistant.language.english import status as words

PACE_STEP = 25
RESUMABLE_S = 600.0  # for an answer that another has come after
REMINDER_AFTER_S = 30.0

Handler = Callable[..., None]


@dataclass(frozen=True)
class Control:
    handler: Handler
    label: str
    help: str
    keys: str
    is_once: bool  # quick presses count as one


CONTROLS: dict[str, Control] = {}


def _control(
    label: str, keys: str, help: str, *, is_once: bool = False
) -> Callable[[Handler], Handler]:
    def declare(handler: Handler) -> Handler:
        CONTROLS[handler.__name__.rstrip("_")] = Control(handler, label, help, keys, is_once)
        return handler

    return declare


@_control("Stop", "s", "be silent, and say nothing unasked until you resume")
def stop(state: State, *, or_resume: bool = False) -> None:
    """`or_resume` is for a device that has no control for Resume."""
    if or_resume and state.attention.is_hushed and not state.is_busy:
        resume(state)
        return
    was_unseen = state.is_view_unseen or bool(state.job or state.offer)
    if state.speaking and state.speaking.rank == "failure":  # those not yet begun are still said
        state.speaking = None
        del state.failures[0]
    requests.interrupt(state)
    state.attention.is_hushed, state.is_view_unseen = True, was_unseen
    state.effects.append(Hush())


@_control("Repeat", "a", "say it again", is_once=True)
def repeat(state: State) -> None:
    if answer := review.reviewable(state):
        review.play(state, answer, 0)


@_control("Resume", "g", "go on from where a text was cut", is_once=True)
def resume(state: State) -> None:
    state.attention.is_hushed, state.quiet_until_s = False, LONG_AGO_S
    current, playing = state.history.current, state.playing_answer
    for answer in [] if playing and playing.is_asked else state.history.latest_first:
        silent_s = state.now_s - answer.heard_s
        is_open = answer.is_asked and answer.sentences and not answer.is_finished
        if is_open and (answer is current or silent_s < RESUMABLE_S):
            review.play(state, answer, answer.position, answer.word)
            if answer is not current or silent_s > REMINDER_AFTER_S:
                turns.tell(state, words.going_on(answer.command.name, state.now_s - answer.made_s))
            return
    turns.tell(state, words.RESUMED)


@_control("Previous", "p", "go back by a sentence, paragraph or word")
def previous(state: State, *, unit: Unit | None = None) -> None:
    if answer := review.reviewable(state):
        review.move(state, answer, unit or state.unit, -1)


@_control("Next", "n", "go on by a sentence, paragraph or word")
def next_(state: State, *, unit: Unit | None = None) -> None:
    if answer := review.reviewable(state):
        review.move(state, answer, unit or state.unit, 1)


@_control("Move by", "u", "choose whether to move by sentence, paragraph or word")
def unit(state: State) -> None:
    state.unit = UNITS[(UNITS.index(state.unit) + 1) % len(UNITS)]
    turns.tell(state, words.moving_by(state.unit))


@_control("Spell", "l", "spell the sentence or word, as it was printed", is_once=True)
def spell(state: State) -> None:
    if answer := review.reviewable(state):
        review.spell(state, answer)


@_control("Earlier", "[,", "go to the result before this one")
def earlier(state: State) -> None:
    _change_answer(state, -1)


@_control("Later", "].", "go to the result after this one")
def later(state: State) -> None:
    _change_answer(state, 1)


@_control("Slower", "-", "speak more slowly")
def slower(state: State) -> None:
    _change_pace(state, -PACE_STEP)


@_control("Faster", "+=", "speak faster")
def faster(state: State) -> None:
    _change_pace(state, PACE_STEP)


@_control("Mode", "m", "choose what is said unasked")
def mode(state: State, *, to: Mode | None = None) -> None:
    attention = state.attention
    attention.mode = to or MODES[(MODES.index(attention.mode) + 1) % len(MODES)]
    attention.is_hushed, state.quiet_until_s = False, LONG_AGO_S
    ambient.drop(state)
    if attention.mode != "on-demand":
        pictures.leave_photo(state)
    state.is_view_unseen = True
    state.effects.append(SetMode(attention.mode))
    turns.tell(state, words.MODES[attention.mode])


@_control("Use the camera", "", "leave a chosen photo")
def camera(state: State) -> None:
    pictures.leave_photo(state)
    turns.tell(state, words.BACK_TO_THE_CAMERA if state.has_camera else words.BACK_TO_PHOTOS)


@_control("Status", "i", "say the mode, the pace and any fault", is_once=True)
def status(state: State) -> None:
    attention = state.attention
    troubles = [message for part, message in state.troubles.items() if part != "sound"]
    view = words.view(has_camera=state.has_camera, has_photo=bool(state.photo))
    said = words.status(
        attention.mode, troubles or [view], state.words_per_minute, is_hushed=attention.is_hushed
    )
    turns.tell(state, said)


@_control("Help", "h?", "list the controls", is_once=True)
def help_(state: State) -> None:
    turns.tell(state, *words.controls_help(state.control_names))


def _change_answer(state: State, step: int) -> None:
    if not (current := review.reviewable(state)):
        return
    numbers = [each.number for each in state.history.answers if each.sentences or each is current]
    index = numbers.index(current.number) + step
    if not 0 <= index < len(numbers):
        turns.tell(state, words.NO_EARLIER if step < 0 else words.NO_LATER)
        return
    answer = state.history[numbers[index]]
    review.play(state, answer, 0 if answer.is_finished else answer.position)
    turns.tell(state, words.dated(answer.command.name, state.now_s - answer.made_s))


def _change_pace(state: State, step: int) -> None:
    wanted = state.words_per_minute + step
    state.words_per_minute = min(FASTEST_WORDS_PER_MINUTE, max(SLOWEST_WORDS_PER_MINUTE, wanted))
    state.effects.append(SetPace(state.words_per_minute))
    turns.tell(state, words.pace(state.words_per_minute))
