"""Text as a voice may be given it: no markup, and in pieces short enough to start at once."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

MAX_PIECE_CHARACTERS = 160
# Square brackets hold phonemes or commands for eSpeak, Piper and macOS; angles, XML for Windows.
_MARKUP = str.maketrans({"[": "(", "]": ")", "<": " less than ", ">": " greater than "})

# Best first. A break inside "minus 4 dollars and 99 cents" would make two amounts of it.
_BREAKS = (
    re.compile(r"(?<=[.,;:!?]) "),
    re.compile(r"(?<=\D{20}) (?=\D{20})"),
    re.compile(r"(?<!\d) (?!\d)"),
    re.compile(r"(?<!\d) "),
    re.compile(r" "),
    re.compile(r"(?<=[^\d.,])(?=[^\d.,])"),
)
_LOOK_AHEAD_CHARACTERS = 21


@dataclass(frozen=True)
class Part:
    text: str
    language: str | None = None  # None for the main voice
    in_english: str = ""  # for when there is no voice for that language


class Script(str):
    """A sentence that knows which of its parts are in another language."""

    parts: tuple[Part, ...]

    def __new__(cls, parts: Iterable[Part]) -> Script:
        joined: list[Part] = []
        for part in parts:
            last = joined[-1] if joined else None
            # A pause belongs to whichever voice is speaking.
            if last and (part.language == last.language or not any(map(str.isalnum, part.text))):
                in_english = last.in_english + (part.in_english or part.text)
                joined[-1] = Part(last.text + part.text, last.language, in_english)
            elif part.text:
                joined.append(part)
        script = super().__new__(cls, "".join(part.text for part in joined))
        script.parts = tuple(joined)
        return script


def parts_of(sentence: str) -> tuple[Part, ...]:
    return sentence.parts if isinstance(sentence, Script) else (Part(sentence),)


def pieces(text: str) -> list[str]:
    printable = "".join(" " if unicodedata.category(c)[0] == "C" else c for c in text)
    script = " ".join(printable.translate(_MARKUP).split())
    found, start = [], 0
    while len(script) - start > MAX_PIECE_CHARACTERS:
        end = _best_break(script, start)
        found.append(script[start:end].strip())
        start = end
    return [piece for piece in (*found, script[start:].strip()) if any(map(str.isalnum, piece))]


def _best_break(script: str, start: int) -> int:
    limit = start + MAX_PIECE_CHARACTERS
    for pattern in _BREAKS:
        gaps = pattern.finditer(script, start + 1, limit + _LOOK_AHEAD_CHARACTERS)
        if ends := [gap.end() for gap in gaps if gap.end() <= limit]:
            return ends[-1]
    return limit
