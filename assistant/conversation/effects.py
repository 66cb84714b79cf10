"""What the conversation asks of its driver, in order."""

from typing import Literal

from msgspec import Struct

from assistant.config import Mode
from assistant.findings import Audible, Finding
from assistant.tasks.task import Command

Form = Literal["html", "txt", "clipboard"]
Rank = Literal["failure", "notice", "answer"]


class _Tagged(Struct, tag=True):
    """Its class's name goes with it over HTTP."""


class Say(_Tagged):
    """Reply with Spoken when it ends. No other comes before that, unless a Hush does."""

    turn: int
    rank: Rank
    spoken: str
    shown: str  # with print as it was printed
    upcoming: str | None = None  # what is likely to be spoken next
    place: tuple[int, int] | None = None  # the answer's number, and the sentence's index


class Hush(_Tagged):
    pass


class Tone(_Tagged):
    pitch_hz: float
    length_s: float


class Run(_Tagged):
    """Reply with Found for each finding, or else with Failed or Preempted."""

    job: int
    command: Command
    picture: str
    is_new: bool  # take the present view, and hold it under that name
    is_ambient: bool
    is_shared: bool = False  # any other task may follow on this picture, so send all its pixels


class Cancel(_Tagged):
    job: int


class Listen(_Tagged):
    """Open the microphone, sound LISTENING, and reply with Heard when the speech has ended."""

    number: int


class StopListening(_Tagged):
    wants_words: bool  # of what has been said so far


class Record(_Tagged):
    """An utterance, for programs. With a whole task's findings, where it is a task's result."""

    said: list[Audible]
    findings: list[Finding] | None = None


class Keep(_Tagged):
    """Save a document, or copy it. Reply with Kept, or else with Warned."""

    content: str
    form: Form


class SetPace(_Tagged):
    words_per_minute: int


class SetMode(_Tagged):
    mode: Mode


Effect = (
    Say | Hush | Tone | Run | Cancel | Record | Keep | SetPace | SetMode | Listen | StopListening
)

PRESSED = Tone(880, 0.025)
LISTENING, LISTENED = Tone(990, 0.08), Tone(660, 0.05)
WORKING = Tone(440, 0.02)
SOUGHT_AND_FOUND = Tone(1320, 0.12)
SOUGHT_IN_VAIN = Tone(330, 0.25)
