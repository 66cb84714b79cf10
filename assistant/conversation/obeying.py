"""Act on what was heard, or say why not."""

from dataclasses import replace

from assistant.conversation import listening, turns
from assistant.conversation.actions import ACTIONS
from assistant.conversation.controls import CONTROLS
from assistant.conversation.effects import LISTENED
from assistant.conversation.events import Heard, Hearing
from assistant.conversation.state import State, Unconfirmed
from assistant.language.english import listening as words
from assistant.language.english.sayings import is_echo, yes_or_no
from assistant.tasks import TASKS
from assistant.tasks.task import Command

CONFIRM_WITHIN_S = 30.0


def obey(state: State, event: Heard) -> None:
    hearing = event.hearing
    action = ACTIONS[hearing.command] if hearing.command else None
    command = replace(action.command, arguments=hearing.arguments) if action else None
    awaited, objection = _awaited(state), _objection(state, hearing)
    reply = awaited and (command == awaited or yes_or_no(hearing.heard))
    state.pressed, state.sounded_s = None, state.now_s
    turns.drop_notices(state)
    if hearing.heard:
        state.unconfirmed = None
        state.last_heard = state.last_heard if hearing.command == "heard" else hearing.heard
    if command and command.name in TASKS and reply is None and not objection:
        listening.request(state, command)
    else:
        listening.end(state)
        if event.failure:
            turns.warn(state, event.failure, always=True)
        elif awaited and reply:
            CONTROLS[awaited.name].handler(state, **awaited.arguments)
        elif reply is False:
            turns.tell(state, words.CANCELLED)
        elif objection or not command:
            turns.tell(state, objection or words.unsure(hearing.heard))
        else:
            _control(state, command)
    state.effects.append(LISTENED)


def _control(state: State, command: Command) -> None:
    control, current = CONTROLS[command.name], state.history.current
    if control.is_final and current:
        state.unconfirmed = Unconfirmed(command, current.number, state.now_s)
        state.quiet_until_s = state.now_s + CONFIRM_WITHIN_S  # or news would take its place
        turns.tell(state, words.confirm(control.label))
    else:
        control.handler(state, **command.arguments)


def _awaited(state: State) -> Command | None:
    """What a yes would do."""
    asked, current = state.unconfirmed, state.history.current
    if not (asked and current) or state.now_s - asked.heard_s > CONFIRM_WITHIN_S:
        return None
    return asked.command if asked.answer == current.number else None


def _objection(state: State, hearing: Hearing) -> str | None:
    assert state.listening
    if not hearing.heard:
        return words.MUTED if hearing.is_muted else words.NOTHING
    cut_words = state.listening.cut_words
    own = "" if cut_words.startswith(words.heard(state.last_heard)) else cut_words
    return words.ECHO if is_echo(hearing.heard, [words.BUTTON, own]) else None
