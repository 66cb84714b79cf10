"""Digits and their separators, in a form that a voice cannot get wrong."""

import re

MAX_WHOLE_DIGITS = 15  # voices differ beyond trillions
MAX_DECIMALS = 12  # more are easier to follow in groups
MIN_CODE_DIGITS = 7

_PLAIN = re.compile(r"(\d*)(?:\.(\d+))?")
_THOUSANDS = re.compile(
    r"([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|[1-9]\d{0,2}(?:[ '\u2019]\d{3})+)"
    r"(?:\.(\d+))?"
)
_THOUSANDS_AND_COMMA = re.compile(r"([1-9]\d{0,2}(?:[. '\u2019]\d{3})+),(\d+)")
_DOTTED_MILLIONS = re.compile(r"([1-9]\d{0,2}(?:\.\d{3}){2,})()")
_DECIMAL_COMMA = re.compile(r"(\d+),(\d+)")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SEPARATORS = {".": " dot ", ",": " comma ", " ": ", ", "'": " apostrophe "}
_COUNTS = (
    *("zero", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_PARTS = {
    2: "half",
    3: "third",
    4: "quarter",
    5: "fifth",
    6: "sixth",
    7: "seventh",
    8: "eighth",
    9: "ninth",
    10: "tenth",
    12: "twelfth",
    16: "sixteenth",
}


def digit_by_digit(number: str) -> str:
    groups = [part for run in re.findall(r"\d+", number) for part in _groups(run)]
    return ("plus " if "+" in number else "") + ", ".join(map(" ".join, groups))


def _groups(digits: str) -> list[str]:
    """In threes, but never with one left over."""
    return re.findall(r"\d{4}$|\d{1,3}", digits)


def split_numeral(digits: str, *, is_measured: bool) -> tuple[str, str] | None:
    """The whole part and the decimals, or None if the separators may mean something else.

    With no unit or currency, "3,4" may be a list and "192.168.100.200" an address.
    """
    forms = [_PLAIN, _THOUSANDS, _THOUSANDS_AND_COMMA]
    if is_measured or digits.startswith("0,"):
        forms += [_DOTTED_MILLIONS, _DECIMAL_COMMA]
    for form in forms:
        if found := form.fullmatch(digits):
            whole = re.sub(r"\D", "", found[1]) or "0"
            is_grouped = len(whole) < len(found[1]) and len(whole) <= MAX_WHOLE_DIGITS
            return f"{int(whole):,}" if is_grouped else whole, found[2] or ""
    return None


def may_be_thousands_or_decimals(digits: str) -> bool:
    return bool(_THOUSANDS_OR_DECIMALS.fullmatch(digits))


def decimal_words(whole: str, decimals: str, *, is_measured: bool) -> str:
    said = _run(whole, is_amount=is_measured or bool(decimals) or "," in whole)
    if decimals and (said != whole or len(decimals) > MAX_DECIMALS):
        return f"{said} point {digit_by_digit(decimals)}"
    return f"{said}.{decimals}" if decimals else said


def literal_words(digits: str) -> str:
    """Every separator by its name, so that nothing is lost and nothing claimed."""
    parts = re.findall(r"\d+|\D", digits.replace("\u2019", "'"))
    return "".join(_SEPARATORS.get(part) or _run(part, is_amount=False) for part in parts).strip()


def fraction_words(numerator: int, denominator: int) -> str:
    if denominator not in _PARTS or not 0 < numerator < denominator:
        return f"{numerator} over {denominator}"
    count = _COUNTS[numerator] if numerator < len(_COUNTS) else numerator
    return f"{count} {_PARTS[denominator]}{'s' * (numerator > 1)}"


def _run(digits: str, *, is_amount: bool) -> str:
    length = len(digits.replace(",", ""))
    is_code = length > MAX_WHOLE_DIGITS if is_amount else length >= MIN_CODE_DIGITS
    return digit_by_digit(digits) if is_code or (digits[0] == "0" and length > 2) else digits
