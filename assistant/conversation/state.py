"""All that a conversation remembers. Plain data, so that a phone can carry it between requests."""

from dataclasses import dataclass, field

from assistant.config import Pace
from assistant.conversation.attention import Attention
from assistant.conversation.effects import Effect, Rank
from assistant.conversation.events import Part, Sight
from assistant.conversation.history import Answer, History, Unit
from assistant.conversation.novelty import Novelty
from assistant.conversation.seeking import Seeking
from assistant.findings import Audible, Finding
from assistant.tasks.task import Command

LONG_AGO_S = -1e12


@dataclass
class Job:
    number: int
    picture: str
    answer: int | None  # None for ambient work
    findings: list[Finding] = field(default_factory=list)
    sentence_count: int = 0


@dataclass
class Turn:
    number: int
    rank: Rank
    answer: int | None = None


@dataclass
class Listening:
    number: int
    begun_s: float
    cut_words: str  # of ours, which a screen reader or a slow headset may still be saying
    has_looked: bool = False
    look: Job | None = None  # at the view meanwhile, once it has ended


@dataclass
class Unconfirmed:
    command: Command
    answer: int  # that it is to be done to
    heard_s: float


@dataclass
class State:
    attention: Attention
    words_per_minute: Pace
    seek_s: float
    control_names: dict[str, list[str]] = field(default_factory=dict)  # of each action, for help
    has_voice: bool = True  # without one, a whole answer is printed at once
    now_s: float = LONG_AGO_S
    effects: list[Effect] = field(default_factory=list)  # of the step under way
    count: int = 0

    # Speech. Failures come first, then a notice, then the answer that is playing.
    failures: list[str] = field(default_factory=list)
    notices: list[Audible] = field(default_factory=list)
    playing: int | None = None
    speaking: Turn | None = None
    sounded_s: float = LONG_AGO_S
    history: History = field(default_factory=History)
    unit: Unit = "sentence"

    # Listening
    listening: Listening | None = None
    last_heard: str = ""
    unconfirmed: Unconfirmed | None = None
    last_said: str = ""
    spoken_s: float = LONG_AGO_S  # when that ended

    # Work
    job: Job | None = None
    seeking: Seeking | None = None
    pressed: Command | None = None
    pressed_s: float = LONG_AGO_S
    failed_tries: int = 0
    retry_s: float = LONG_AGO_S

    # The view
    has_camera: bool = True
    sight: Sight | None = None
    is_view_unseen: bool = True  # so it counts as changed, whatever the camera says
    novelty: Novelty = field(default_factory=Novelty)
    offer: Job | None = None  # ambient work that has ended, and waits for the voice
    quiet_until_s: float = LONG_AGO_S
    tone_until_s: float = LONG_AGO_S
    photo: str | None = None  # chosen, and used in place of the view
    has_left_photo: bool = False  # and the user has not yet been told

    # Failures
    troubles: dict[Part, str] = field(default_factory=dict)
    warned_s: dict[str, float] = field(default_factory=dict)
    missed: list[str] = field(default_factory=list)  # warnings given while there was no sound

    def next_number(self) -> int:
        self.count += 1
        return self.count

    @property
    def playing_answer(self) -> Answer | None:
        return None if self.playing is None else self.history[self.playing]

    @property
    def is_busy(self) -> bool:
        waiting = self.failures or self.notices or self.playing or self.offer
        return bool(waiting or self.speaking or self.job or self.seeking or self.listening)
