"""What a driver tells the conversation."""

from typing import Literal

from msgspec import Struct

from assistant.findings import Change, Finding, Motion
from assistant.tasks.task import Arguments, Command

Part = Literal["camera", "server", "sound"]


class _Tagged(Struct, tag=True):
    """Its class's name goes with it over HTTP."""


class Started(_Tagged):
    without_camera: str = ""  # why there is no live view, if there is none


class Pressed(_Tagged):
    command: Command


class Typing(_Tagged):
    """The user is writing a question, about a picture that must not change under them."""

    prompt: str = ""  # to be said, in place of whatever was being said
    has_ended: bool = False


class Hearing(Struct, frozen=True):
    """What was made of a sound."""

    heard: str = ""
    command: str | None = None  # an action's name; None if there were no words, or no sure sense
    arguments: Arguments = {}
    is_muted: bool = False


class Heard(_Tagged):
    """The microphone has closed."""

    number: int
    hearing: Hearing = Hearing()
    failure: str | None = None


class PhotoGiven(_Tagged):
    """A file that the driver holds under this name. A chosen one stays for further tasks."""

    picture: str
    command: Command
    is_chosen: bool


class Sight(_Tagged):
    """A new frame. Its change counts from the last one that a Run took."""

    change: Change
    motion: Motion
    light_level: float = 0


class Found(_Tagged):
    job: int
    finding: Finding


class Failed(_Tagged):
    job: int
    message: str
    is_passing: bool = False  # another try may well work
    has_picture: bool = True  # False if the view could not be taken


class Preempted(_Tagged):
    """Ambient work gave way to someone's request."""

    job: int


class Spoken(_Tagged):
    turn: int


class Kept(_Tagged):
    file_name: str = ""  # empty for the clipboard


class Trouble(_Tagged):
    """A part has failed or, with no message, is back."""

    part: Part
    message: str | None


class Warned(_Tagged):
    """A failure that belongs to no job."""

    message: str
    is_asked_for: bool = False  # it answers a press, so it is said however often it comes


Event = (
    Started | Pressed | Typing | PhotoGiven | Sight | Found | Failed | Preempted | Spoken | Trouble
    | Warned | Kept | Heard
)  # fmt: skip
