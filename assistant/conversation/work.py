"""Start and end the one job that may run at a time."""

from msgspec.structs import replace

from assistant.conversation.effects import Cancel, Record, Run
from assistant.conversation.state import Job, State
from assistant.tasks.task import Command

AMBIENT_TASK = "describe"


def start(state: State, command: Command, picture: str | None, answer: int | None) -> Job:
    """With no picture, it takes the present view."""
    cancel(state)
    number = state.next_number()
    state.job = job = Job(number, picture or f"frame {number}", answer)
    is_shared = answer is None and bool(state.listening)
    state.effects.append(Run(number, command, job.picture, not picture, answer is None, is_shared))
    if not picture:
        state.sight = state.sight and replace(state.sight, change="none")
        state.is_view_unseen &= command.name != AMBIENT_TASK
    return job


def cancel(state: State) -> None:
    job, state.job = state.job, None
    if not job:
        return
    state.effects.append(Cancel(job.number))
    if job.answer is not None and job.sentence_count:
        state.effects.append(Record(list(state.history[job.answer].sentences)))
