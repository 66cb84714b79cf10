"""The fail-safe: a mark within or against a number is named, unless it is plain punctuation.

Voices drop most marks in silence, so that 5^2, 5|2 and 5 2 all sound alike.
"""

import re
import unicodedata

from assistant.language.english.numbers.number import Kind, Number

_NAMES = {
    **dict.fromkeys("-\u2013\u2014", "dash"),
    **dict.fromkeys("/\u2044", "slash"),
    **dict.fromkeys(".·\u2219\u22c5", "dot"),
    **dict.fromkeys("'\u2018\u2019", "apostrophe"),
    **dict.fromkeys('"\u201c\u201d', "quote"),
    **dict.fromkeys("([{", "open bracket"),
    **dict.fromkeys(")]}", "close bracket"),
    "+": "plus",
    "\u2212": "minus",
    "±": "plus or minus",
    "\u00d7": "times",
    "÷": "divided by",
    "<": "less than",
    ">": "greater than",
    "≤": "at most",
    "≥": "at least",
    "≈": "about",
    "*": "star",
    "#": "hash",
    "@": "at",
    "^": "caret",
    "|": "bar",
    "_": "underscore",
    "\\": "backslash",
    "%": "percent",
    "°": "degrees",
    "&": "and",
    "=": "equals",
    "§": "section",
    "`": "backtick",
    "⁻": "raised minus",
    "⁺": "raised plus",
}
_BEFORE_A_NUMBER = {"#": "number", "~": "about"}
_CLOSERS = ".,;:!?)]}\"'\u2019\u201d»"
_OPENERS = "([{\"'\u2018\u201c«"
_MEANINGFUL_APART = "+\u2212±\u00d7÷<>≤≥≈≠~%‰^\u2044/"
_LETTER = re.compile(r"[^\W\d_]")
_NUMBER_SIGN = re.compile(r"\b(?:NO|No)\. ?$|№ ?$")


def settle_brackets(numbers: list[Number], gaps: list[str]) -> None:
    """Brackets round an amount of money are said, since accounts write a loss that way."""
    for index, number in enumerate(numbers):
        is_sum = number.is_money or ("," in number.digits and not number.unit)
        if is_sum and gaps[index].endswith("(") and gaps[index + 1].startswith(")"):
            number.is_bracketed = True
            gaps[index], gaps[index + 1] = f"{gaps[index][:-1]} ", f" {gaps[index + 1][1:]}"


def gap_words(left: Number | None, gap: str, right: Number | None) -> str:
    if right and right.kind is Kind.SMALL and _LETTER.search(gap) and gap[-1] in _CLOSERS:
        right = None  # a footnote mark follows the punctuation of its sentence
    if right:
        gap = _NUMBER_SIGN.sub("number ", gap)
    letters = [found.start() for found in _LETTER.finditer(gap)]
    if letters:
        first, last = letters[0], letters[-1] + 1
        tail = _tail(gap[:first], meets_word=True) if left else gap[:first]
        head = _head(gap[last:], meets_word=True) if right else gap[last:]
        return tail + gap[first:last] + head
    if left and right:
        return _joint(left, gap, right)
    return _tail(gap, meets_word=False) if left else _head(gap, meets_word=False) if right else gap


def _tail(marks: str, *, meets_word: bool) -> str:
    touching, space, apart = marks.partition(" ")
    if meets_word and not space and touching in ("-", "'", "\u2019", "("):  # 10-year, 1990's
        return touching
    named = touching.rstrip(_CLOSERS)
    is_run_on = meets_word and not space and touching[-1:] in (",", ";", ":")
    return _all_named(named) + touching[len(named) :] + " " * is_run_on + space + _apart(apart)


def _head(marks: str, *, meets_word: bool) -> str:
    apart, space, touching = marks.rpartition(" ")
    if meets_word and not space:
        if touching == "-":  # COVID-19
            return touching
        if touching[:1] in (",", ";", ":", ")"):
            apart, space, touching = touching[0], " ", touching[1:]
    elif meets_word and touching == ":":
        return ": "
    named = touching.lstrip(_OPENERS)
    said = f" {_BEFORE_A_NUMBER[named]} " if named in _BEFORE_A_NUMBER else _all_named(named)
    return _apart(apart) + space + touching[: len(touching) - len(named)] + said


def _joint(left: Number, marks: str, right: Number) -> str:
    """Between two numbers, with no word to keep them apart."""
    if marks.strip() == "/" and _is_rate(left, right):
        return " per "
    may_be_decimals = (
        marks == ", " and left.digits.isdigit() and right.is_measured and not left.is_measured
    )
    if may_be_decimals or (marks.strip() in (".", ",") and (marks[0] == " " or left.digits == "0")):
        return _all_named(marks.strip())  # a decimal point that has come adrift
    if marks and " " not in marks:
        return _all_named(marks)
    tail, _, head = marks.partition(" ")
    if marks.strip() in (":", "*", "·", "@"):
        said = marks if marks == ": " else _all_named(marks.strip())
    else:
        said = _tail(tail, meets_word=False) + _head(f" {head}", meets_word=False)
    if _LETTER.search(said) or "=" in said or Kind.UNCLEAR in (left.kind, right.kind):
        return said
    if right.kind is Kind.SMALL or (left.unit == "'" and right.unit == '"'):
        return said
    has_pause = any(mark in said for mark in ".,;:!?")
    closers, _, openers = said.partition(" ")
    then = "then " * _would_fuse(left, right)
    return f"{closers}{'' if has_pause else ','} {then}{openers}"


def _is_rate(left: Number, right: Number) -> bool:
    """As in 250mg/5ml; but 12oz/340g is one weight twice, and 5mg/10mg two drugs."""
    is_small = left.unit in ("mg", "mcg", "µg", "ug", "iu", "kcal") or bool(left.currency)
    return (is_small and right.unit in ("ml", "g", "kg")) or (left.unit, right.unit) == ("g", "ml")


def _would_fuse(left: Number, right: Number) -> bool:
    """Even with a pause, "one thousand, two hundred" is heard as one number."""
    if left.currency or left.unit or right.sign or not right.digits:
        return False
    whole = left.digits.replace(",", "")
    zeros = len(whole) - len(whole.rstrip("0"))
    next_whole = right.digits.replace(",", "").partition(".")[0]
    return whole.isdigit() and whole != "0" and 0 < len(next_whole) <= zeros


def _apart(marks: str) -> str:
    """A space away from the number, only signs matter; the rest are bullets and rules."""
    return "".join(
        f" {_name(mark)} "
        if mark in _MEANINGFUL_APART or unicodedata.category(mark) == "Sc"
        else mark
        for mark in marks
    )


def _all_named(marks: str) -> str:
    return "".join(f" {_name(mark)} " for mark in marks)


def _name(mark: str) -> str:
    return _NAMES.get(mark) or re.sub(r"[\d-]", " ", unicodedata.name(mark, "mark").lower())
