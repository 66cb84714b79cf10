"""Whose turn it is to be heard: failures, then what the user asked for, then ambient speech."""

from collections import deque
from dataclasses import dataclass, field
from enum import IntEnum


class Priority(IntEnum):
    AMBIENT = 0
    ANSWER = 1
    NOTICE = 2  # a word in reply to a control, after which an answer goes on
    FAILURE = 3


@dataclass
class Utterance:
    priority: Priority
    sentences: list[str] = field(default_factory=list)
    position: int = 0  # the sentence that is being spoken, or is next
    is_complete: bool = True  # False while a task is still adding to it

    @property
    def is_waiting(self) -> bool:
        return self.position < len(self.sentences)


class Turns:
    """Hands out one sentence at a time. The caller cuts the sound whenever `speaking` is None."""

    def __init__(self) -> None:
        self.speaking: Utterance | None = None
        self.last: Utterance | None = None  # what repeat, next, previous and spell work on
        self._failures: deque[Utterance] = deque(maxlen=4)
        self._slots: dict[Priority, Utterance] = {}
        self._answer: Utterance | None = None

    def add(self, utterance: Utterance) -> None:
        """It replaces whatever of its own priority is waiting. Only failures queue up."""
        priority, speaking = utterance.priority, self.speaking
        if priority == Priority.FAILURE:
            self._failures.append(utterance)
        else:
            self._slots[priority] = utterance
        if priority == Priority.ANSWER:
            self.last = self._answer = utterance
        if priority == Priority.AMBIENT:
            return
        if priority == Priority.ANSWER:
            self.drop_ambient()
            self._slots.pop(Priority.NOTICE, None)
        # A sentence that is cut is said again from its start: half of one may mislead.
        if speaking and speaking.priority != Priority.FAILURE:
            self.speaking = None

    def next_sentence(self) -> tuple[Utterance, str] | None:
        """Call when the voice is free."""
        if self.speaking:
            self.speaking.position += 1
        while self._failures and not self._failures[0].is_waiting:
            self._failures.popleft()
        ranked = [*self._failures, *(self._slots[p] for p in sorted(self._slots, reverse=True))]
        self.speaking = turn = next((each for each in ranked if each.is_waiting), None)
        if turn and turn.priority == Priority.AMBIENT:
            self.last = turn
        return (turn, turn.sentences[turn.position]) if turn else None

    @property
    def is_busy(self) -> bool:
        held = [*self._failures, *self._slots.values()]
        return bool(self.speaking) or any(each.is_waiting for each in held)

    @property
    def is_answering(self) -> bool:
        answer = self._slots.get(Priority.ANSWER)
        return bool(answer and (answer.is_waiting or not answer.is_complete))

    def drop_ambient(self) -> None:
        """A sentence that has begun is finished."""
        self._slots.pop(Priority.AMBIENT, None)

    def stop(self) -> None:
        self.speaking = None
        self._failures.clear()
        self._slots.clear()

    def resume(self) -> bool:
        """Go on with the last answer from the sentence that was cut. False if none is left."""
        if not (self._answer and self._answer.is_waiting):
            return False
        self.add(self._answer)
        return True

    def replay(self, position: int) -> None:
        """Say `last` again from that sentence on."""
        if self.last:
            self.last.priority, self.last.position = Priority.ANSWER, position
            self.add(self.last)

    @property
    def place(self) -> int:
        """The sentence of `last` that is being heard, or was heard last."""
        return min(self.last.position, len(self.last.sentences) - 1) if self.last else 0
