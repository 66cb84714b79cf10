"""One module a task. Any module here that has a `TASK` is found, and needs no other mention."""

from importlib import import_module
from pkgutil import iter_modules

from assistant.config import suggestion
from assistant.errors import RequestError
from assistant.tasks.task import Command, PictureWanted, Task

_MODULES = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
_DECLARED: list[Task] = [module.TASK for module in _MODULES if hasattr(module, "TASK")]
TASKS = {task.name: task for task in sorted(_DECLARED, key=lambda task: task.rank)}


def task_called(name: str) -> Task:
    if name not in TASKS:
        raise RequestError(f"There is no task called {name}. {suggestion(name, TASKS)}")
    return TASKS[name]


def picture_wanted(command: Command) -> PictureWanted:
    task = TASKS[command.name]
    fitting = (
        each
        for each in task.shortcuts
        if each.adds_page == command.adds_page
        and each.arguments.items() <= command.arguments.items()
    )
    return next(fitting, task).picture
