"""Text as a voice may be given it: no markup, and in pieces short enough to start at once."""

import re
import unicodedata

MAX_PIECE_CHARACTERS = 160
# Square brackets hold phonemes or commands for eSpeak, Piper and macOS; angles, XML for Windows.
_MARKUP = str.maketrans({"[": "(", "]": ")", "<": " less than ", ">": " greater than "})


def pieces(text: str) -> list[str]:
    printable = "".join(" " if unicodedata.category(c)[0] == "C" else c for c in text)
    rest, found = " ".join(printable.translate(_MARKUP).split()), []
    while len(rest) > MAX_PIECE_CHARACTERS:
        head = rest[:MAX_PIECE_CHARACTERS]
        # At a pause if there is one, and never between a number and its unit.
        gaps = [*re.finditer(r"(?<=[.,;:!?]) ", head)] or [*re.finditer(r"(?<!\d) ", head)]
        end = gaps[-1].end() if gaps else len(head)
        found.append(rest[:end].strip())
        rest = rest[end:].strip()
    return [piece for piece in (*found, rest) if any(c.isalnum() for c in piece)]
