"""The last answers, the listener's place in each, and the picture that each was about."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from assistant.findings import Audible, Finding
from assistant.tasks.task import Command

Unit = Literal["sentence", "paragraph", "word"]
UNITS: tuple[Unit, ...] = get_args(Unit)
KEPT_ANSWERS = 10
KEPT_PICTURE_S = 120.0  # from when it was last heard of


@dataclass
class Answer:
    number: int
    command: Command
    picture: str | None  # None until it is taken, and once it is too old
    made_s: float
    is_live: bool  # its picture is the camera's view when it was asked for
    is_asked: bool = True
    sentences: list[Audible] = field(default_factory=list)
    findings: list[Finding] | None = None  # all of them, once its task has ended
    is_failure: bool = False  # it failed before it said anything
    position: int = 0  # the sentence that is being spoken, or is next
    word: int | None = None  # within that sentence, after a move by word
    awaited: Unit | None = None  # a move onwards, to print that has not been read yet
    heard_s: float = 0.0
    untried: list[str] = field(default_factory=list)  # pictures to ask if this one has no answer

    @property
    def is_complete(self) -> bool:
        return self.findings is not None

    @property
    def is_finished(self) -> bool:
        return self.is_complete and self.position >= len(self.sentences)

    @property
    def place(self) -> int:
        """The sentence that is being heard, or was heard last."""
        return max(0, min(self.position, len(self.sentences) - 1))


@dataclass
class History:
    answers: list[Answer] = field(default_factory=list)  # oldest first
    _attended: list[int] = field(default_factory=list)  # their numbers, the latest last
    is_overtaken: bool = False  # the user knows that the camera has moved on from all of them

    def __getitem__(self, number: int) -> Answer:
        return {answer.number: answer for answer in self.answers}[number]

    @property
    def latest_first(self) -> list[Answer]:
        """By when each was last asked for or heard."""
        return [self[number] for number in reversed(self._attended)]

    @property
    def current(self) -> Answer | None:
        return self[self._attended[-1]] if self._attended else None

    def subject(self, playing: int | None) -> Answer | None:
        """The one whose picture the user last heard of, or is about to."""
        told = (a for a in self.latest_first if a.sentences or (a.picture and a.number == playing))
        return next((answer for answer in told if not answer.is_failure), None)

    def add(self, answer: Answer, now_s: float) -> None:
        """What was said unasked never pushes out what was asked for."""
        answers = [*(each for each in self.answers if each.sentences), answer]
        asked = [each for each in answers if each.is_asked]
        kept = {each.number for each in answers[-KEPT_ANSWERS:] + asked[-KEPT_ANSWERS:]}
        self.answers = [each for each in answers if each.number in kept]
        self._attended = [number for number in self._attended if number in kept]
        self.attend(answer, now_s)

    def remove(self, answer: Answer) -> None:
        self.answers.remove(answer)
        self._attended.remove(answer.number)

    def attend(self, answer: Answer, now_s: float) -> None:
        self._attended = [*(n for n in self._attended if n != answer.number), answer.number]
        answer.heard_s = now_s
        self.is_overtaken &= not answer.sentences

    def forget_old_pictures(self, now_s: float) -> None:
        """A reading that was cut short keeps its picture, so that it can be finished."""
        for answer in self.answers:
            if not is_fresh(answer, now_s) and (answer.is_complete or not answer.sentences):
                answer.picture = None


def is_fresh(answer: Answer, now_s: float) -> bool:
    return now_s - answer.heard_s <= KEPT_PICTURE_S
