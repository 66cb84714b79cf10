"""The phone's page, with a button or a field for every action."""

from flask import render_template

from assistant.conversation.actions import ACTIONS
from assistant.conversation.effects import LISTENING, PRESSED
from assistant.engine.wire import FINDINGS
from assistant.language.english.page import LABELS, PHRASES
from assistant.sources.pictures import MAX_BYTES
from assistant.tasks import TASKS, picture_wanted

FIRST_TASKS = 3
_URGENT = ("stop", "repeat")  # in view with the first tasks
_ELSEWHERE = (*_URGENT, "listen", "camera", "help")  # a button is its own help


def rendered() -> str:
    tasks = [
        n for n, action in ACTIONS.items() if action.command.name in TASKS and not action.words
    ]
    typed = [name for name, action in ACTIONS.items() if action.words]
    return render_template(
        "page.html",
        labels=LABELS,
        actions=ACTIONS,
        first=[tasks[0], "listen", *tasks[1:FIRST_TASKS], *_URGENT, *tasks[FIRST_TASKS:]],
        typed=typed,
        review=[n for n, a in ACTIONS.items() if a.command.name not in (*TASKS, *_ELSEWHERE)],
        setup={
            "commands": {name: vars(action.command) for name, action in ACTIONS.items()},
            "pictures": {name: picture_wanted(ACTIONS[name].command) for name in tasks + typed},
            "sides_px": {task.name: task.side_px for task in TASKS.values()},
            "press_tone": [PRESSED.pitch_hz, PRESSED.length_s],
            "listening_tone": [LISTENING.pitch_hz, LISTENING.length_s],
            "phrases": PHRASES,
            "file_stem": LABELS["file"],
            "copy": LABELS["copy"],
            "findings_type": FINDINGS,
            "max_bytes": MAX_BYTES,
        },
    )
