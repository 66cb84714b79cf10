"""Numbers that are not amounts: dates, times of day and phone numbers."""

import re

from assistant.language.english.numbers.amounts import read_amount
from assistant.language.english.numbers.number import Kind, Number
from assistant.language.english.numbers.numerals import digit_by_digit

MIN_PHONE_DIGITS = 7
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_ALONE = r"(?<![\w/])(?<!\d[.,:])"
_ENDS = r"(?![.,/]?\d)"
_YEAR = r"(?:19|20)\d\d"
_YEAR_FIRST = re.compile(rf"{_ALONE}({_YEAR})([-/])(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01]){_ENDS}")
_YEAR_LAST = re.compile(
    rf"{_ALONE}(?=\d\d.\d\d|\d\d?/|\d\d?.\d\d?.\d{{4}})(\d\d?)([/.-])(\d\d?)\2({_YEAR}|\d\d){_ENDS}"
    r"(?!(?<=-\d\d)-\d)"
)
_MONTH_AND_YEAR = re.compile(rf"{_ALONE}(0[1-9]|1[0-2])/(20\d\d){_ENDS}")
_TIME = re.compile(
    r"(?<!\d[.,:])(?P<hour>[01]?\d|2[0-4])"
    r"(?::(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?![.,:]?\d)|\.(?P<dotted>[0-5]\d))?"
    r"(?: ?(?P<half>[AaPp])(?:[Mm]\b|\.[Mm]\b(?:\.(?= [a-z]| ?[-\u2013,]))?))?"
)
_PHONE = re.compile(
    r"(?<![\w.,])(?:\+\d{1,3}[ -]?|1-)?(?:\(\d{1,5}\) ?)?(?P<groups>\d{2,8}(?:[ -]\d{2,8}){1,5})"
    r"(?![.,:/\u2044]?\d)"
)
_LETTERED_PHONE = re.compile(r"(?<![\w.,-])(\d{1,4}(?:-\d{3,4}){1,2})-(?=[A-Z\d]*[A-Z]{2})")


def read_date(text: str, start: int) -> Number | None:
    if found := _YEAR_FIRST.match(text, start):
        words = f"{int(found[4])} {_MONTHS[int(found[3]) - 1]} {found[1]}"
    elif found := _MONTH_AND_YEAR.match(text, start):
        words = f"{_MONTHS[int(found[1]) - 1]} {found[2]}"
    elif found := _YEAR_LAST.match(text, start):
        month, day = sorted((int(found[1]), int(found[3])))
        if not (1 <= month <= 12 and day <= 31):
            return None
        # Named only where day and month cannot be mistaken for each other.
        is_certain = len(found[4]) == 4 and (day > 12 or day == month)
        named = f"{day} {_MONTHS[month - 1]} {found[4]}"
        words = named if is_certain else f"{found[1]}, {found[3]}, {found[4]}"
    else:
        return None
    return None if _is_measured(text, start, found.end()) else Number(Kind.DATE, found.end(), words)


def read_time(text: str, start: int) -> Number | None:
    found = _TIME.match(text, start)
    if not found or not (found["minute"] or found["half"]):
        return None
    minute = found["minute"] or found["dotted"]
    # Voices drop the colon, and the ratio 1:50 would be heard as 150.
    may_be_ratio = found["hour"] == "1" and not (found["half"] or found["second"])
    words = found["hour"] + (f"{' colon ' if may_be_ratio else ':'}{minute}" if minute else "")
    if found["half"]:
        words += f" {found['half'].upper()}M"
    if found["second"]:  # with a second colon, eSpeak drops the zero of 12:05:07
        seconds = int(found["second"])
        words += f" and {seconds} second{'s' * (seconds != 1)}"
    return Number(Kind.TIME, found.end(), words)


def read_phone(text: str, start: int) -> Number | None:
    """Not a range such as 500-1000 or 1914-1918, nor a row of a table."""
    if found := _LETTERED_PHONE.match(text, start):
        return Number(Kind.PHONE, found.end(), f"{digit_by_digit(found[1])},")
    if not (found := _PHONE.match(text, start)):
        return None
    runs = re.findall(r"\d+", found[0])
    if sum(map(len, runs)) < MIN_PHONE_DIGITS or _is_measured(text, start, found.end()):
        return None
    if found[0][0] not in "+(0":
        is_rising = len(runs) == 2 and int(runs[0]) < int(runs[1])
        is_round = all(run[-1] == "0" for run in runs)
        are_years = all(len(run) == 4 and int(run) < 2100 for run in runs)
        if " " in found[0] or (is_rising and (is_round or are_years)):
            return None
    if len(runs[-1]) < 3 and len(runs) < 5:
        return None
    return Number(Kind.PHONE, found.end(), digit_by_digit(found[0]))


def _is_measured(text: str, start: int, end: int) -> bool:
    last_run = start + len(text[start:end].rstrip("0123456789"))
    last = read_amount(text, last_run)
    return last is not None and (last.is_measured or bool(last.raised))
