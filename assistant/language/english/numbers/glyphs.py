"""One spelling for each thing that print has several ways to write."""

import re
import unicodedata

from assistant.marks import FRACTION_BAR, FULL_SIZE, LOWERED, RAISED

_LOOKALIKES = {
    **dict.fromkeys("\u2010\u2011\u02d7", "-"),
    "\u2012": "\u2013",
    "\u2015": "\u2014",
    "\u2796": "\u2212",
    "\u2215": "/",
    "\u066b": ".",
    "\u066c": ",",
    "\u02da": "°",
    "℃": "°C",
    "℉": "°F",
    "\u03bc": "µ",
}
_SPELLED_OUT = {"+/-": "±", "+/\u2212": "±", "<=": "≤", ">=": "≥"}
_OTHER_FORMS = ("<wide>", "<small>", "<square>", "<font>")
_BUILT_FRACTION = re.compile(f"([{RAISED}]{{1,3}})[/{FRACTION_BAR}]([{LOWERED}]{{1,3}})")
# Leader dots, and rules of stars or dashes.
_LEADER = re.compile(r"[.…]{3,}|\.?…\.?|\.(?: \.){2,}|([^\w\s?]|_)\1{2,}")
_BRACKET_AFTER_CURRENCY = re.compile(r"([$£€]) ?\((?=\d)")
_APART = "\0"  # becomes a space only where digits would otherwise run together


def plain_glyphs(text: str) -> str:
    """Digits in ASCII, fractions with a bar, and no leaders. `text` must be printable."""
    if not text.isascii():
        text = _BUILT_FRACTION.sub(_built_fraction, text)
        text = "".join(map(_plain, text))
        text = re.sub(rf"(?<=[\d.,]){_APART}+(?=\d)", " ", text).replace(_APART, "")
    for spelled, sign in _SPELLED_OUT.items():
        text = text.replace(spelled, sign)
    text = _BRACKET_AFTER_CURRENCY.sub(r"(\1", text)
    return " ".join(_LEADER.sub(" ", text).split())


def _built_fraction(found: re.Match[str]) -> str:
    return f"{_APART}{found[1]}{FRACTION_BAR}{found[2]}{_APART}".translate(FULL_SIZE)


def _plain(glyph: str) -> str:
    if glyph.isascii() or glyph in RAISED + LOWERED:
        return glyph
    if glyph in _LOOKALIKES:
        return _LOOKALIKES[glyph]
    if glyph.isdecimal():
        return str(unicodedata.decimal(glyph))
    form, plain = unicodedata.decomposition(glyph), unicodedata.normalize("NFKC", glyph)
    if form.startswith("<fraction>"):
        return f"{_APART}{plain}{_APART * plain[-1].isdigit()}"
    if form.startswith(_OTHER_FORMS) or (glyph.isnumeric() and plain.isascii() and plain.isalpha()):
        return plain
    if glyph.isnumeric() and not glyph.isalpha():  # circled and the like, which voices skip
        return f" {unicodedata.numeric(glyph):.15g} "
    return glyph
