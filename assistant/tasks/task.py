"""What a task declares. Every front end is built from this."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from assistant.config import suggestion
from assistant.errors import RequestError
from assistant.findings import Finding

Arguments = dict[str, str | bool]
# Ways to say it aloud, parted by |. One that ends in ... is followed by the task's words.
# As a mapping, each group of them has its own arguments.
Sayings = str | Mapping[str, Arguments]
# The present view; a chosen photo if there is one; or the picture that was last heard of.
PictureWanted = Literal["view", "chosen", "last"]


@dataclass(frozen=True)
class Command:
    """What a key, a button, a command line and an HTTP request all come to."""

    name: str
    arguments: Arguments = field(default_factory=dict)
    adds_page: bool = False  # its answer goes on the end of the last one of this task


@dataclass(frozen=True)
class Switch:
    """A yes-or-no option: a keyword in Python, and a flag that turns it from its default."""

    keyword: str
    default: bool
    help: str

    @property
    def flag(self) -> str:
        return f"--{'no-' * self.default}{self.keyword}"


@dataclass(frozen=True)
class Words:
    """Text that the user must give."""

    keyword: str
    label: str  # of its field on the page
    max_characters: int


@dataclass(frozen=True)
class Shortcut:
    """The task with some switches set, under a name, key and button of its own."""

    name: str
    label: str
    help: str
    keys: str
    arguments: Arguments
    picture: PictureWanted = "chosen"
    adds_page: bool = False
    says: Sayings = ""


@dataclass(frozen=True)
class Task:
    name: str
    help: str
    run: Callable[..., Iterator[Finding]]  # takes a Workbench, then each parameter by keyword
    keys: str = ""  # each character is one
    says: Sayings = ""  # beside its name
    rank: int = 100  # its place among the buttons and in the help
    words: Words | None = None
    switches: tuple[Switch, ...] = ()
    shortcuts: tuple[Shortcut, ...] = ()
    side_px: int = 1280  # the longer side of a 4 by 3 picture that has pixels enough
    # With a live camera: try again for as long as it yields Guidance, or follow the light by tone.
    seeking: Literal["none", "guided", "tone"] = "none"
    picture: PictureWanted = "chosen"

    def checked(self, given: Mapping[str, object]) -> Arguments:
        """Every parameter's value, with the defaults filled in."""
        arguments: Arguments = {}
        for switch in self.switches:
            arguments[switch.keyword] = bool(given.get(switch.keyword, switch.default))
        if self.words:
            name, limit = self.words.keyword, self.words.max_characters
            text = given.get(name)
            if not (isinstance(text, str) and text.strip()):
                raise RequestError(f"The {name} is empty. Type it, then try again.")
            if len(text) > limit:
                raise RequestError(f"That {name} is over {limit} characters. Make it shorter.")
            arguments[name] = text
        for name in given.keys() - arguments.keys():
            advice = suggestion(name, arguments) if arguments else "It has none."
            raise RequestError(f"{self.name.capitalize()} has no option called {name}. {advice}")
        return arguments
