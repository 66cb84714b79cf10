"""All that a key or a button can do, gathered from the tasks and the controls."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.conversation.controls import CONTROLS
from assistant.tasks import TASKS
from assistant.tasks.task import Command, Words


@dataclass(frozen=True)
class Action:
    label: str
    help: str
    keys: str
    command: Command
    words: Words | None = None  # to be typed before the command is whole


def _actions() -> Iterator[tuple[str, Action]]:
    for name, task in TASKS.items():
        yield name, Action(name.capitalize(), task.help, task.keys, Command(name), task.words)
    for name, task in TASKS.items():
        for each in task.shortcuts:
            command = Command(name, each.arguments, each.adds_page)
            yield each.name, Action(each.label, each.help, each.keys, command, task.words)
    for name, control in CONTROLS.items():
        yield name, Action(control.label, control.help, control.keys, Command(name))


ACTIONS = dict(_actions())
KEYBOARD = {key: action for action in ACTIONS.values() for key in action.keys}
