"""A piece of print as one spoken sentence, in its own language."""

import re
from collections.abc import Iterator
from dataclasses import replace

from assistant.findings import Quotation
from assistant.language.english.drawn import row_pieces, text_pieces
from assistant.language.english.pronounce import printable, pronounced
from assistant.language.foreign import foreign_pieces
from assistant.language.identify import ENGLISH
from assistant.speech.script import Part, Script


def quoted(lead: str, quotation: Quotation, printed: str) -> Script:
    cells, language = quotation.cells, quotation.language
    pieces = row_pieces(cells, quotation.role) if cells else text_pieces(printed)
    parts = [
        part
        for text, is_print in pieces
        for part in (_said(text, language) if is_print else [Part(text)])
        if part.text
    ] or [Part("")]
    opening, ending = parts[0].text.lstrip(), parts[-1].text.rstrip(" ,;:")
    parts[0] = replace(parts[0], text=opening[:1].upper() + opening[1:])
    parts[-1] = replace(parts[-1], text=parts[-1].text.rstrip(" ,;:"))
    has_ended = re.search(r"[.!?]\W*$", ending)
    return Script([Part(lead), *parts, Part("" if has_ended else ".")])


def as_sentence(printed: str) -> str:
    return quoted("", Quotation(printed), printed)


def _said(printed: str, language: str | None) -> Iterator[Part]:
    if language in (None, ENGLISH):
        yield Part(pronounced(printed))
        return
    for text, is_native in foreign_pieces(printable(printed), str(language)):
        yield Part(text, language, pronounced(text)) if is_native else Part(pronounced(text))
