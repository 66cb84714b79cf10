"""What the product finds, and what it hands back. Plain frozen data."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Protocol, get_args

Problem = Literal["dark", "bright", "blurry", "covered", "blank", "noisy", "tiny", "unclear"]
Certainty = Literal["sure", "unsure"]
# What fills a picture. "print" is print of no sure kind, and the last three are ruined photos.
View = Literal[
    "scene", "page", "label", "sign", "screen", "display", "print", "blurry", "bright", "covered"
]
Edge = Literal["left", "right", "top", "bottom"]  # of the picture as the camera took it

Change = Literal["none", "detail", "scene"]
Mode = Literal["continuous", "text", "on-demand"]
MODES: tuple[Mode, ...] = get_args(Mode)

UNCLEAR = "[?]"  # stands in the text for print that could not be read
UNSAYABLE = "0"  # stands in a caption for what must be cut out, as any number is


@dataclass(frozen=True)
class Progress:
    """A whole sentence, or with `fraction`, the name of a step that is under way."""

    message: str
    fraction: float | None = None


Report = Callable[[Progress], None]


class CancelToken(Protocol):
    """Such as a threading.Event."""

    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class Caption:
    """As the model wrote it, before narration takes out what it may not claim."""

    text: str
    finished: bool
    confidence: float
    certainty: Certainty | None  # None: too doubtful to say at all
    view: View = "scene"  # any other gets no text


@dataclass(frozen=True)
class Box:
    """In pixels, with the picture turned so that its text is upright."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Line:
    """One row of print. Lines come in reading order, and those of a block share its number."""

    text: str
    block: int
    box: Box
    height_px: float
    cut_by: frozenset[Edge] = frozenset()
    upside_down: str | None = None  # what a lone number such as 16 reads as, the other way up
    has_other_script: bool = False  # some of what is UNCLEAR is in a script that we cannot read
    is_mirrored: bool = False
    shaky_words: frozenset[str] = frozenset()  # read alike twice, but with little confidence


@dataclass(frozen=True)
class Code:
    format: str
    value: str
    printed: str | None = None  # the digits under a UPC, whose value is padded to 13
    is_gs1: bool = False  # whether it marks its value as GS1 element strings


@dataclass(frozen=True)
class Light:
    level: float  # the mean grey level, 0 to 255
    side: Edge | None  # None where it is even


@dataclass(frozen=True)
class Result:
    spoken: str = ""
    caption: str | None = None
    text: str = ""
    problem: Problem | None = None
    certainty: Certainty | None = None
    answer: str | None = None  # from ask, colour and light; None when declined
    advice: str | None = None  # from read and scan: how to get a better picture, if one would help
    codes: tuple[Code, ...] = ()
    timings_ms: dict[str, int] = field(default_factory=dict)
    source: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {"source": self.source} | asdict(self) | {"codes": list(map(asdict, self.codes))}
