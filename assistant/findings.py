"""What the product finds. Plain frozen data, with no wording of ours in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

Problem = Literal["dark", "bright", "blurry", "covered", "blank", "noisy", "tiny", "unclear"]
Certainty = Literal["sure", "unsure"]
# What fills a picture. "print" is print of no sure kind, and the last three are ruined photos.
View = Literal[
    "scene", "page", "label", "sign", "screen", "display", "print", "blurry", "bright", "covered"
]
Edge = Literal["left", "right", "top", "bottom"]  # of the picture as the camera took it
# "columns" is the row of a table that names them, and "note" is one stuck on a PDF.
Role = Literal["text", "heading", "columns", "row", "note"]
# A chat's side; a dialog and the rest; a watermark.
Region = Literal["left", "right", "dialog", "behind", "across"]
Change = Literal["none", "detail", "scene"]
# Drifting: still from one frame to the next, but not over the last half second.
Motion = Literal["still", "drifting", "moving"]
NoteKind = Literal[
    "no text", "unreadable", "more unreadable", "partly unclear", "other script", "mirrored", "gap",
    "move closer", "new text", "captions only", "no more detail", "only describing",
    "not an answer", "search ended", "rest missing", "blank page", "unclear page", "no code",
    "no answer in print", "no answer in little print", "no print to answer", "doubtful answer",
    "only the print", "no allergen proves nothing", "more directions", "several values", "no value",
    "cut direction",
]  # fmt: skip

# A passage is part of a whole reading. The others were picked out.
QuotationKind = Literal["passage", "extract", "further", "number"]

UNCLEAR = "[?]"  # stands in the text for print that could not be read
UNSAYABLE = "0"  # stands in a caption for what must be cut out, as any number is

# What vision gives a task


@dataclass(frozen=True)
class Draft:
    """A caption as the model wrote it, before what it may not claim is taken out."""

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
class Cell:
    column: str  # its name, if it has one
    text: str


@dataclass(frozen=True)
class Piece:
    """Part of a line that stands apart from the rest of it."""

    text: str
    box: Box
    height_px: float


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
    role: Role = "text"
    cells: tuple[Cell, ...] = ()  # of a table's row, with one for each column
    region: Region | None = None
    pieces: tuple[Piece, ...] = ()  # left to right, where it has several


@dataclass(frozen=True)
class Code:
    format: str
    value: str
    printed: str | None = None  # the digits under a UPC, whose value is padded to 13
    is_gs1: bool = False  # whether it marks its value as GS1 element strings


# What a task yields for the listener. Each becomes one turn of speech.


class _Tagged(Struct, frozen=True, tag=True):
    """Its class's name goes with it over HTTP."""


class PageStart(_Tagged, frozen=True):
    index: int
    count: int | None  # None while pages are still being added


class Caption(_Tagged, frozen=True):
    text: str
    certainty: Certainty


class PrintedView(_Tagged, frozen=True):
    """In place of a caption, since the model would see whatever the print tells of."""

    view: View


class Unusable(_Tagged, frozen=True):
    problem: Problem


class Quotation(_Tagged, frozen=True):
    printed: str
    kind: QuotationKind = "extract"
    starts_paragraph: bool = False
    upside_down: str | None = None
    role: Role = "text"
    cells: tuple[Cell, ...] = ()
    language: str | None = None  # an ISO 639-1 code


class RegionStart(_Tagged, frozen=True):
    region: Region


class MorePages(_Tagged, frozen=True):
    count: int
    words: int | None  # None where they are scans, which would be slow to count


class CutOff(_Tagged, frozen=True):
    edges: frozenset[Edge]


class MoreToRead(_Tagged, frozen=True):
    words: int
    follows_quotation: bool


class NothingRead(_Tagged, frozen=True):
    has_print: bool
    problem: Problem | None


class CodeRead(_Tagged, frozen=True):
    code: Code


class CodesInView(_Tagged, frozen=True):
    codes: tuple[Code, ...]


class NoCode(_Tagged, frozen=True):
    problem: Problem | None


class Colours(_Tagged, frozen=True):
    names: tuple[str, ...]  # up to three, the commonest first; none if it is too dark to tell
    is_dim: bool = False  # nothing in view is bright, so a pale thing may look dark
    is_mixed: bool = False  # the named colours cover only a small part
    accent: str | None = None  # a little of a second colour on plain cloth, as in a pinstripe
    is_reply: bool = False  # to a question, which may have meant something off the centre


class Light(_Tagged, frozen=True):
    level: float  # the mean grey level, 0 to 255
    side: Edge | None  # None where it is even


class Observation(_Tagged, frozen=True):
    """The model's reply to a question about looks, checked and made whole."""

    text: str
    certainty: Certainty


class Seen(_Tagged, frozen=True):
    thing: str
    leaves_question_open: bool = False


class NotFound(_Tagged, frozen=True):
    thing: str
    is_doubtful: bool
    is_traffic: bool


class KindOfPrint(_Tagged, frozen=True):
    kind: str  # such as "bill", judged from its words


class Banknote(_Tagged, frozen=True):
    value: int
    currency: str | None


class Declined(_Tagged, frozen=True):
    intent: str


class Note(_Tagged, frozen=True):
    kind: NoteKind


class Remark(_Tagged, frozen=True):
    """Words that were chosen already, such as an error's."""

    words: str


Audible = (
    PageStart | Caption | PrintedView | Unusable | Quotation | CutOff | MoreToRead | NothingRead
    | CodeRead | CodesInView | NoCode | Colours | Light | Observation | Seen | NotFound
    | KindOfPrint | Banknote | Declined | Note | Remark | RegionStart | MorePages
)  # fmt: skip

# What a task yields for programs, and for the conversation to judge by.


class Transcript(_Tagged, frozen=True):
    """All that was read, as printed."""

    text: str
    language: str | None = None


class Guidance(_Tagged, frozen=True):
    """What would get a better picture. A search goes on for as long as there is some."""

    advice: Audible


class Conclusion(_Tagged, frozen=True):
    """Which finding answers what was asked."""

    finding: Audible | Transcript


class Timings(_Tagged, frozen=True):
    """Always last, and so the sign that nothing was lost on the way."""

    steps_ms: dict[str, int]


Silent = Transcript | Guidance | Conclusion | Timings
Finding = Audible | Silent


def first[F: Finding](kind: type[F], findings: Iterable[Finding]) -> F | None:
    return next((each for each in findings if isinstance(each, kind)), None)


def is_no_answer(opening: Audible) -> bool:
    """Whether a reply that begins so has found nothing to the point."""
    misses = (
        "no answer in print",
        "no answer in little print",
        "no print to answer",
        "only describing",
        "not an answer",
    )
    is_miss = isinstance(opening, Note) and opening.kind in misses
    return is_miss or isinstance(opening, Unusable | NothingRead | NotFound | Declined)


def codes_in(findings: Iterable[Finding]) -> list[Code]:
    codes: list[Code] = []
    for each in findings:
        if isinstance(each, CodeRead):
            codes.append(each.code)
        elif isinstance(each, CodesInView):
            codes += each.codes
    return codes
