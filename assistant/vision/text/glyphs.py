"""A second reading of a strip, by a small head that sees each glyph's size, height and script.

The recogniser is sure that a raised 99 is a plain one, and that a quarter is a half. The head
knows no letters, so it only mends numbers. `assistant_training.fit_glyphs` trains it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.marks import DASHES, FULL_SIZE, LOWERED, RAISED, TO_RAISED, VULGAR, fraction

LETTER, BAR, MARK = "a", "I", "*"  # any letter; a capital I or a small L; any other mark
GLYPHS = ("", *f"0123456789{RAISED}{LOWERED}⁻-.,/:$£€% ", LETTER, BAR, MARK)
LATIN, FOREIGN, MIRRORED, TURNED = KINDS = range(4)
STEP_PX = 4
SAME_PLACE_PX = 13
SURE_ALONE = 0.9  # for what the recogniser did not see at all
NOTABLY_SMALL, MAYBE_CENTS = 0.3, 0.03
DOUBTFUL, DISPUTED = 0.8, 0.0  # as trust: to be read again, and to be called unclear
LEAST_SURE = 0.6
FOREIGN_WORD_ABOVE = 0.6
LEAST_WORD_STEPS, LEAST_FOREIGN_STEPS = 10, 17  # a logo is about as long as it is high
DENOMINATORS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 32, 64)
_BARS = re.compile(r"(?<=[^\W\d][ :]) ?([VX]*[Il|1]{2,3}|l[VX])(?![\w'/]|[.,:]\d)")
# The space is the font's after a lone zero, which starts no list, and before a price's last cents.
_ADRIFT = re.compile(r"(?<![\w.,:/])0[.,] (?=\d)|[$£€]-?\d+[.,] (?=\d\d-?$)")
_SMALL = [GLYPHS.index(c) for c in RAISED + LOWERED]
_WITH_SMALL_DIGITS = re.compile(
    rf"(?P<whole>[$£€]?[0-9][0-9.,]*)?(?:(?P<raised>⁻?[{RAISED}]+)/?|(?<=[0-9.,])(?=[₀-₉]))"
    r"(?P<lowered>[₀-₉]*)"
)


@dataclass(frozen=True)
class Glyph:
    character: str
    confidence: float
    x_px: float
    trust: float = 1.0  # lower where the two readings differ


def glyph_of(character: str) -> str:
    """The head's name for a character."""
    if character in "Il":
        return BAR
    if character in DASHES:
        return "-"
    return character if character in GLYPHS else LETTER if character.isalpha() else MARK


def decoded(
    classes: np.ndarray, chances: np.ndarray, alphabet: Sequence[str], step_px: int
) -> list[Glyph]:
    """From each step's class and its chance. Class 0 is the blank between characters."""
    starts = np.flatnonzero(np.diff(classes, prepend=-1))
    middles_px = (starts + np.append(starts[1:], len(classes))) / 2 * step_px
    peaks = np.maximum.reduceat(chances, starts)
    runs = zip(classes[starts].tolist(), peaks.tolist(), middles_px.tolist(), strict=True)
    return [Glyph(alphabet[each], peak, x_px) for each, peak, x_px in runs if each]


def mended(read: list[Glyph], chances: np.ndarray) -> list[Glyph]:
    """The recogniser's glyphs, with numbers as the head's `chances`, [steps, GLYPHS], show them."""
    seen = decoded(chances.argmax(1), chances.max(1), GLYPHS, STEP_PX)
    text = "".join(glyph.character for glyph in seen)
    inked = [glyph for glyph in seen if glyph.character != " "]
    read = [_doubted_if_small(glyph, chances) for glyph in read]
    for found in _WITH_SMALL_DIGITS.finditer(text):
        read = _with_small_digits(read, inked, seen[found.start() : found.end()], found)
    for found in re.finditer(r"[$£€]\d+(\d\d)(?![\w.,])", _text(read)):
        cents = slice(*found.span(1))  # if so, the price would be heard a hundred times too high
        if max(_chance_small(glyph, chances) for glyph in read[cents]) > MAYBE_CENTS:
            read[cents] = [replace(glyph, trust=DISPUTED) for glyph in read[cents]]
    for found in re.finditer(r"-(?=[$£€]?[0-9])|(?<=[0-9])-|(?<=[0-9])[.,](?=[0-9])", text):
        if seen[found.start()].confidence > SURE_ALONE:
            read = _with_mark(read, seen[found.start()])
    for found in reversed(list(re.finditer(r"(?<=\d)['\"]?(?=[CF]\b)", _text(read)))):
        left, right = read[found.start() - 1], read[found.end()]
        if any(g.character == MARK and left.x_px < g.x_px < right.x_px for g in inked):
            read[slice(*found.span())] = [replace(right, character="°")]
    return _with_roman_numerals(_without_false_spaces(read), inked)


def _without_false_spaces(read: list[Glyph]) -> list[Glyph]:
    """In type of even pitch, a point can leave most of its cell blank."""
    text = _text(read)
    false = {found.end() - 1 for found in _ADRIFT.finditer(text)}

    def spans_px(pattern: str) -> list[float]:
        return [read[f.end(1) - 1].x_px - read[f.start(1)].x_px for f in re.finditer(pattern, text)]

    for found in re.finditer(r"\d[.,] \d(?!\d{3})", text):
        pitches_px, gaps_px = spans_px(r"(?=(\w\w))"), spans_px(r"(?=(\w \S))")
        if len(pitches_px) > 3 and gaps_px:
            pitch_px = float(np.mean(pitches_px))
            is_even = 1.75 < np.median(gaps_px) / pitch_px < 2.4
            if is_even and read[found.end() - 1].x_px - read[found.start()].x_px < 2.5 * pitch_px:
                false.add(found.end() - 2)
    return [glyph for index, glyph in enumerate(read) if index not in false]


def foreign_span(chances: np.ndarray, foreign: np.ndarray) -> tuple[float, float] | None:
    """From the first foreign word to the last, as shares of the strip, if print stands beside."""
    spaces = np.flatnonzero(chances.argmax(1) == GLYPHS.index(" "))
    words = [w for w in np.split(np.arange(len(foreign)), spaces) if len(w) >= LEAST_WORD_STEPS]
    flagged = [word for word in words if foreign[word].mean() > FOREIGN_WORD_ABOVE]
    if sum(map(len, flagged)) < LEAST_FOREIGN_STEPS or len(flagged) == len(words):
        return None
    return int(flagged[0][0]) / len(foreign), int(flagged[-1][-1] + 1) / len(foreign)


def _doubted_if_small(glyph: Glyph, chances: np.ndarray) -> Glyph:
    """Until the head's own reading replaces it, if it does."""
    if glyph.character in VULGAR:
        return replace(glyph, trust=DISPUTED)
    if glyph.character.isdecimal() and _chance_small(glyph, chances) > NOTABLY_SMALL:
        return replace(glyph, trust=DOUBTFUL)
    return glyph


def _chance_small(glyph: Glyph, chances: np.ndarray) -> float:
    step = int(glyph.x_px / STEP_PX)
    return float(chances[max(0, step - 2) : step + 3, _SMALL].sum(1).max())


def _with_small_digits(
    read: list[Glyph], inked: list[Glyph], span: list[Glyph], found: re.Match[str]
) -> list[Glyph]:
    start, end = _same_place(read, inked, span)
    whole = found["whole"] or ""
    raised, lowered = ((found[name] or "").translate(FULL_SIZE) for name in ("raised", "lowered"))
    before, theirs = _text(read[:start]), _text(read[start:end]).translate(FULL_SIZE)
    confidence = min(glyph.confidence for glyph in span)
    if raised and lowered:
        small = fraction(raised, lowered)
        small = " " * bool(whole and small not in VULGAR) + small
        is_usual = "-" not in raised and int(raised) < int(lowered) and int(lowered) in DENOMINATORS
        agrees = bool(theirs) and _digits(theirs).startswith(_digits(whole))
    else:
        small = (raised or lowered).translate(TO_RAISED)  # small cents are cents at any height
        agrees = _digits(theirs) == _digits(whole + raised + lowered)
        if not (whole or _digits(theirs)) and (theirs or confidence < SURE_ALONE):
            return read  # a quotation mark or a star stands where a footnote's digit does
        if agrees and re.search(r"\.\d\d$", theirs) and (whole.endswith(".") or raised == "0"):
            # After a point, cents are the same at any size.
            return read[:start] + [replace(g, trust=1.0) for g in read[start:end]] + read[end:]
        # A last decimal may be badly printed, and old-style numerals stand at three heights.
        is_last_decimal = len(raised) == 1 and re.search(r"[.,]\d$", before + whole)
        may_be_old_style = whole.isdigit() and len(whole) > 2 and confidence < SURE_ALONE
        is_usual = (
            len(lowered) in (0, 2) and bool(theirs) and not (is_last_decimal or may_be_old_style)
        )
    # The recogniser often gives nothing for a stacked fraction, which is not to dispute it.
    needed = LEAST_SURE if agrees or not theirs else SURE_ALONE
    trust = (confidence if agrees else DOUBTFUL) if is_usual and confidence >= needed else DISPUTED
    places_px = np.linspace(span[0].x_px, span[-1].x_px, len(whole + small)).tolist()
    # The head finds digits in any smudge, so whether this is print at all is the recogniser's say.
    legible = max((glyph.confidence for glyph in read[start:end] or read), default=0.0)
    number = [Glyph(c, legible, x, trust) for c, x in zip(whole + small, places_px, strict=True)]
    return read[:start] + number + read[end:]


def _same_place(read: list[Glyph], inked: list[Glyph], span: list[Glyph]) -> tuple[int, int]:
    """The start and end of the recogniser's glyphs that lie where the head's `span` does."""
    inside = [
        index
        for index, glyph in enumerate(read)
        if glyph.character != " " and _nearest(inked, glyph.x_px) in span
    ]
    start = inside[0] if inside else sum(glyph.x_px < span[0].x_px for glyph in read)
    end = inside[-1] + 1 if inside else start
    while end < len(read) and read[end].character != " " and not _nearest(inked, read[end].x_px):
        end += 1  # the recogniser places the last of a wide fraction late
    return start, end


def _with_mark(read: list[Glyph], mark: Glyph) -> list[Glyph]:
    """A minus or a point that was lost, or a point that was parted from its decimals."""
    near = [glyph for glyph in read if abs(glyph.x_px - mark.x_px) < 1.5 * SAME_PLACE_PX]
    if mark.character != "-" and re.search(r"[.,] ", _text(near)):
        return [glyph for glyph in read if glyph.character != " " or glyph not in near]
    if not set(_text(near)) <= set(" $£€0123456789"):
        return read
    place = sum(glyph.x_px < mark.x_px for glyph in read)
    return [*read[:place], replace(mark, trust=DOUBTFUL), *read[place:]]


def _with_roman_numerals(read: list[Glyph], inked: list[Glyph]) -> list[Glyph]:
    """A word of upright bars alone. Ill is a word too, unless a name such as Stage precedes it."""
    for found in _BARS.finditer(_text(read)):
        if found[1] == "Ill" and not re.search(
            r"\b[A-Z][a-z]+:? +$", found.string[: found.start(1)]
        ):
            continue
        word = read[found.start(1) : found.end(1)]
        bars = [glyph for glyph in word if glyph.character not in "VX"]
        shapes = [_nearest(inked, glyph.x_px) for glyph in bars]
        is_sure = "1" not in found[1]
        if is_sure or all(shape and shape.character == BAR for shape in shapes):
            span_px = bars[0].x_px - SAME_PLACE_PX, bars[-1].x_px + SAME_PLACE_PX
            counted = sum(g.character in "I1" and span_px[0] < g.x_px < span_px[1] for g in inked)
            trust = DISPUTED if 0 < counted != len(bars) else 1.0
            word = [Glyph("I", 1.0, g.x_px, trust) if g in bars else g for g in word]
            read = read[: found.start(1)] + word + read[found.end(1) :]
    return read


def _nearest(glyphs: list[Glyph], x_px: float) -> Glyph | None:
    near = [glyph for glyph in glyphs if abs(glyph.x_px - x_px) < SAME_PLACE_PX]
    return min(near, key=lambda glyph: abs(glyph.x_px - x_px), default=None)


def _text(glyphs: list[Glyph]) -> str:
    return "".join(glyph.character for glyph in glyphs)


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))
