"""All that a key, a button or a voice can do, gathered from the tasks and the controls."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.conversation.controls import CONTROLS
from assistant.language.english.sayings import SLOT
from assistant.tasks import TASKS
from assistant.tasks.task import Command, Sayings, Words


@dataclass(frozen=True)
class Action:
    label: str
    help: str
    keys: str
    command: Command
    says: Sayings
    words: Words | None = None  # to be typed before the command is whole


def _actions() -> Iterator[tuple[str, Action]]:
    for name, task in TASKS.items():
        yield (
            name,
            Action(name.capitalize(), task.help, task.keys, Command(name), task.says, task.words),
        )
    for name, task in TASKS.items():
        for each in task.shortcuts:
            command = Command(name, each.arguments, each.adds_page)
            yield (
                each.name,
                Action(each.label, each.help, each.keys, command, each.says, task.words),
            )
    for name, control in CONTROLS.items():
        yield name, Action(control.label, control.help, control.keys, Command(name), control.says)


def _sayings() -> Iterator[tuple[str, Command]]:
    for action in ACTIONS.values():
        if action.command.name != "listen":
            yield f"{action.label} {SLOT}" if action.words else action.label, action.command
        groups = {action.says: {}} if isinstance(action.says, str) else action.says
        for group, arguments in groups.items():
            command = replace(action.command, arguments=action.command.arguments | arguments)
            yield from ((saying, command) for saying in group.split("|") if saying)


def action_name(command: Command) -> str:
    """A shortcut's, where it is one."""
    return next((name for name, each in ACTIONS.items() if each.command == command), command.name)


ACTIONS = dict(_actions())
SAYINGS = dict(_sayings())
KEYBOARD = {key: action for action in ACTIONS.values() for key in action.keys}
