"""Which picture a task is about: the view, a chosen photo, or the one last heard of."""

from assistant.conversation import turns
from assistant.conversation.history import is_fresh
from assistant.conversation.state import State
from assistant.language.english import status
from assistant.tasks import picture_wanted
from assistant.tasks.task import Command


def picture_for(state: State, command: Command) -> tuple[str | None, str | None]:
    """None for the present view. And a word to say first, where the user might expect another."""
    subject, wanted = state.history.subject(state.playing), picture_wanted(command)
    if wanted == "last" and subject:
        is_left_behind = state.history.is_overtaken and subject.sentences and state.has_camera
        if subject.picture and is_fresh(subject, state.now_s) and not is_left_behind:
            return subject.picture, None
        return None, status.FROM_THE_CAMERA
    if wanted != "view" and state.photo:
        return state.photo, status.IN_THE_PHOTO
    return None, status.FROM_THE_CAMERA if state.photo or state.has_left_photo else None


def leave_photo(state: State) -> None:
    state.photo, state.has_left_photo = None, False


def say_if_photo_was_left(state: State) -> None:
    if state.has_left_photo:
        leave_photo(state)
        turns.tell(state, status.FROM_THE_CAMERA)


def age(state: State) -> None:
    """A picture grows no older while it is being spoken of."""
    if answer := state.playing_answer:
        answer.heard_s = state.now_s
    state.history.forget_old_pictures(state.now_s)
    fresh = {each.picture for each in state.history.answers if is_fresh(each, state.now_s)}
    if state.photo and state.photo not in fresh:
        state.photo, state.has_left_photo = None, True


def needed(state: State) -> set[str]:
    best = state.seeking and state.seeking.best
    look = state.listening and state.listening.look
    holders = [*state.history.answers, state.job, state.offer, best, look]
    untried = state.playing_answer.untried if state.playing_answer else []
    return {*untried, *(each.picture for each in holders if each and each.picture)}
