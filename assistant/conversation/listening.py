"""From the press of Talk until what was said is acted on. Nothing is heard from us meanwhile."""

from assistant.conversation import ambient, requests, turns, work
from assistant.conversation.effects import Hush, Listen, StopListening
from assistant.conversation.history import is_fresh
from assistant.conversation.state import Listening, State
from assistant.findings import is_no_answer
from assistant.language.english import listening as words
from assistant.tasks import picture_wanted
from assistant.tasks.task import Command

BOUNCE_S = 0.5
OWN_WORDS_LINGER_S = 3.0  # a screen reader may be behind
LOST_AFTER_S = 90.0


def press(state: State) -> None:
    """A second press says that the user has finished."""
    if not (listening := state.listening):
        is_recent = state.speaking or state.now_s - state.spoken_s < OWN_WORDS_LINGER_S
        cut_words = state.last_said if is_recent else ""
        state.speaking = None  # even a failure, which is said again afterwards
        state.effects.append(Hush())
        turns.drop_notices(state)
        ambient.drop(state)
        state.listening = Listening(state.next_number(), state.now_s, cut_words)
        state.effects.append(Listen(state.listening.number))
    elif state.now_s - listening.begun_s >= BOUNCE_S:
        state.effects.append(StopListening(wants_words=True))


def abandon(state: State) -> None:
    if state.listening:
        end(state)
        state.effects.append(StopListening(wants_words=False))


def end(state: State) -> None:
    ambient.drop(state)
    state.listening, state.is_view_unseen = None, True


def look_meanwhile(state: State) -> None:
    """So that the picture is already known when the question comes."""
    listening, sight = state.listening, state.sight
    if not listening:
        return
    is_needed = not listening.has_looked or _has_changed(state)
    is_free = not (state.job or state.seeking or (sight and sight.motion == "moving"))
    if state.now_s - listening.begun_s > LOST_AFTER_S:
        abandon(state)
        turns.warn(state, words.FAILED, always=True)
    elif is_needed and is_free and _has_view(state):
        listening.has_looked, listening.look = True, None
        work.start(state, Command(work.AMBIENT_TASK), None, None)


def request(state: State, command: Command) -> None:
    """Of the present view, even a question: the user may have picked up something else."""
    assert state.listening
    look = state.job if state.job and state.job.answer is None else state.listening.look
    state.listening, wants_last = None, picture_wanted(command) == "last"
    if _has_view(state):
        look = None if _has_changed(state) else look
        requests.request_of_view(
            state, command, look, _picture_before(state) if wants_last else None
        )
        return
    requests.request(state, command, is_repeated=False)
    answer = state.playing_answer
    if (
        wants_last
        and answer
        and not answer.is_live
        and "camera" in state.troubles
        and not state.photo
    ):
        turns.tell(state, words.NO_VIEW)


def _picture_before(state: State) -> str | None:
    """The last that was asked about to some purpose, or else the last that was heard of."""
    told = [
        answer
        for answer in state.history.latest_first
        if answer.picture and answer.sentences and is_fresh(answer, state.now_s)
        if not (answer.is_failure or is_no_answer(answer.sentences[0]))
    ]
    return next((answer.picture for answer in sorted(told, key=lambda a: not a.is_asked)), None)


def _has_view(state: State) -> bool:
    return state.has_camera and not state.photo and not state.troubles.keys() - {"sound"}


def _has_changed(state: State) -> bool:
    return bool(state.sight and state.sight.change != "none")
