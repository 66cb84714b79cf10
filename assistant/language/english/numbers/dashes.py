"""What a dash beside a number means: minus, a range, a hyphen, or, if that is unsure, "dash"."""

import math
import re

from assistant.language.english.numbers.number import LABELS, Kind, Number
from assistant.language.english.numbers.numerals import split_numeral
from assistant.language.english.vocabulary import word_set
from assistant.marks import DASHES

_MINUS_SIGN, _EM_DASH = "\u2212", "\u2014"
_DASH = f"[{DASHES}]"
_LINK = re.compile(rf"( ?)([{DASHES}~])( ?)(?P<sign>[-+\u2013\u2212])?")
_LEADING = re.compile(rf"(?<!{_DASH})({_DASH})( ?)$")
_TRAILING = re.compile(rf"( ?)({_DASH})(?!{_DASH})")
_DOTTED_TIME = re.compile(r"(?:0?[5-9]|1\d|2[0-4])\.[03]0")
_CODES_AND_SCORES = word_set("""
    # acct account batch beat code draw drew id invoice isbn lost lot model no number order ref
    reference result score scored serial sku tel ticket version win won zip
""")


def settle_dashes(numbers: list[Number], gaps: list[str]) -> None:
    """Each dash that is understood leaves its gap, to become a sign or a word."""
    is_link = [0 < i < len(numbers) and bool(_LINK.fullmatch(gap)) for i, gap in enumerate(gaps)]
    is_tight = [link and " " not in gap for link, gap in zip(is_link, gaps, strict=True)]
    for index, gap in enumerate(gaps):
        left = numbers[index - 1] if index else None
        right = numbers[index] if index < len(numbers) else None
        if left and right and (link := _LINK.fullmatch(gap)):
            beside = (index - 1, index + 1)
            is_chain = any(is_link[i] and is_tight[i] >= is_tight[index] for i in beside)
            is_sum = gaps[index + 1].lstrip().startswith("=")
            is_lettered = bool(re.search(r"[^\W\d]-?$|^/$", gaps[index - 1][-2:]))
            is_chain |= bool(re.match(r"-[A-Z]{2}", gaps[index + 1]))
            is_code = is_sum or is_chain or (is_lettered and not right.is_measured)
            gaps[index] = _between(left, link, right, is_code=is_code)
            continue
        if left:
            gap = _after(left, gap)
        if right:
            is_alone = len(numbers) == 1 and not gaps[-1].strip(".")
            gap = _before(gap, right, opens_text=not left, is_alone=is_alone)
        gaps[index] = gap


def _before(gap: str, number: Number, *, opens_text: bool, is_alone: bool) -> str:
    if not (found := _LEADING.search(gap)) or number.sign:
        return gap
    rest, dash, is_spaced = gap[: found.start()], found[1], bool(found[2])
    if number.kind is not Kind.AMOUNT and not number.is_measured:
        is_pause = is_spaced and number.kind is not Kind.UNCLEAR
        return f"{rest} " if is_pause else gap
    if dash == _MINUS_SIGN:
        is_minus = True
    elif is_spaced:  # a bullet or a pause, unless nothing stands there to pause after
        is_awaited = rest.endswith((": ", "= ", "=", "(")) or (opens_text and not rest and is_alone)
        is_minus = is_awaited and (number.is_often_negative or "=" in rest[-2:])
    elif rest[-1:].isalpha():
        is_inside_code = not opens_text and " " not in rest  # 1e-5
        is_hyphen = not (number.is_often_negative or is_inside_code)  # COVID-19
        return f"{rest}{dash if is_hyphen else ' dash '}"
    else:
        is_minus = not rest.endswith((")", "]"))
    if is_minus and dash != _EM_DASH:
        number.sign = "minus"
        return f"{rest} " if rest.strip("([") else rest
    return f"{rest} dash "


def _after(number: Number, gap: str) -> str:
    if not (found := _TRAILING.match(gap)):
        return gap
    rest, is_spaced = gap[found.end() :], bool(found[1])
    if rest[:1].isalpha():  # 10-year
        return f" dash {rest}" if number.has_cents and not rest[0].islower() else gap
    if _takes_trailing_minus(number, found[2]) and not is_spaced:
        number.sign = "minus"
        return rest
    is_pause = is_spaced and rest.strip(" .")[:1].isalpha() and not number.is_money
    return f",{rest}" if is_pause else f" dash {rest}"


def _takes_trailing_minus(number: Number, dash: str) -> bool:
    return number.has_cents and not number.sign and dash != _EM_DASH


def _between(left: Number, link: re.Match[str], right: Number, *, is_code: bool) -> str:
    before, dash, after, sign = link.groups()
    leans_right, leans_left = bool(before and not after and not sign), bool(after and not before)
    if sign and (after or sign == "+" or left.sign) and not right.sign:
        right.sign, sign = "plus" if sign == "+" else "minus", None
    if dash != "~" and right.kind is Kind.AMOUNT and not right.sign:
        # In a row of amounts, a dash belongs to the one that it touches.
        if leans_right != leans_left and _may_be_hours(left, right):
            return " dash "
        if leans_right and right.is_often_negative:
            is_minus = dash != _EM_DASH and (right.has_cents or not _is_range(left, right))
            right.sign = "minus" if is_minus else ""
            return " " if is_minus else " dash "
        if leans_left and _takes_trailing_minus(left, dash) and not right.unit:
            left.sign = "minus"
            return " "
    is_label = bool(before or after) and left.follows in LABELS and right.kind is not Kind.ROMAN
    if not (is_code or is_label or sign) and _is_range(left, right):
        left.is_measured = right.is_measured = left.is_measured or right.is_measured
        if left.currency and not right.currency and not left.scale and not left.raised:
            left.currency, right.currency = "", left.currency  # $5-10 million
        return " to "
    return f"{dash}{sign or ''}"  # named with the other marks


def _is_range(low: Number, high: Number) -> bool:
    if high.kind is Kind.TIME:
        return low.kind is Kind.TIME or (low.digits.isdigit() and _value(low) <= 12)
    if low.kind is not high.kind or low.kind not in (Kind.AMOUNT, Kind.ROMAN):
        return low.kind is high.kind is Kind.DATE
    if low.unit != high.unit and low.unit and not (_is_ordinal(low) and _is_ordinal(high)):
        return low.unit == "°" and high.unit.startswith("°") and _value(low) < _value(high)
    if low.currency and (high.unit or high.currency not in ("", low.currency)):
        return False
    if not low.currency and high.is_money and high.has_cents != low.has_cents:
        return False  # a quantity and its price
    if not (low.is_measured or high.is_measured):
        is_padded = any(re.match(r"0\d", end.digits) for end in (low, high))
        if is_padded or low.follows in _CODES_AND_SCORES or len(high.digits) > len(low.digits) + 4:
            return False
    return _value(low) < _value(high)


def _may_be_hours(low: Number, high: Number) -> bool:
    are_times = all(_DOTTED_TIME.fullmatch(end.digits) for end in (low, high))
    return are_times and not (low.is_measured or high.is_measured) and _value(low) < _value(high)


def _is_ordinal(number: Number) -> bool:
    return number.unit in ("st", "nd", "rd", "th")


def _value(number: Number) -> float:
    """Not a number if the digits are not one."""
    parts = split_numeral(number.digits, is_measured=True)
    if not parts:
        return math.nan
    size = float(f"{parts[0].replace(',', '')}.{parts[1]}")
    size += number.fraction[0] / number.fraction[1] if number.fraction else 0
    return -size if number.sign == "minus" else size
