"""Printed text, respelled so that a voice says it as a person would. No digit is ever dropped."""

import re
import unicodedata
from collections.abc import Callable

from assistant.narration.vocabulary import is_word, word_set
from assistant.results import UNCLEAR

_AMOUNT = r"\d+(?:[.,]\d+)*"
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August"),
    *("September", "October", "November", "December"),
)
_CURRENCIES = {"$": ("dollar", "cents"), "£": ("pound", "pence"), "€": ("euro", "cents")}
_UNITS = {
    **dict.fromkeys(("mcg", "µg", "μg", "ug"), "microgram"),
    "mg": "milligram",
    "g": "gram",
    "kg": "kilogram",
    "ml": "millilitre",
    "cl": "centilitre",
    "mm": "millimetre",
    "cm": "centimetre",
    "km": "kilometre",
    "oz": "ounce",
    "lb": "pound",
    "lbs": "pound",
    "tsp": "teaspoon",
    "tbsp": "tablespoon",
    "kcal": "kilocalorie",
    "hr": "hour",
    "hrs": "hour",
    "min": "minute",
    "mins": "minute",
    "iu": "international unit",
}
_UNIT = "|".join(_UNITS)
_FRACTIONS = {
    "1/2": "one half",
    "1/3": "one third",
    "2/3": "two thirds",
    "1/4": "one quarter",
    "3/4": "three quarters",
    "1/8": "one eighth",
}
_MEASURED = (
    " (?:an? |of |cup|tab|pill|cap|tea|inch|mil|micro|gram|kilo|ounce|pound|pint|hour|price)"
)
# Spelled out even though they are also words, or can be pronounced as one.
_INITIALS = word_set("am pm id uk usa eu atm url ip ac dc iv")


def _money(found: re.Match[str]) -> str:
    parts = found.groupdict()
    unit, small_unit = _CURRENCIES[parts["sign"]]
    if parts.get("scale"):
        return f"{parts['amount']}{parts['scale']} {unit}s"
    split = re.fullmatch(r"(.+)[.,](\d\d)", parts["amount"])
    whole, cents = (split[1], int(split[2])) if split else (parts["amount"], 0)
    said = f"{whole} {unit}{'' if whole == '1' else 's'}"
    return f"{said} and {cents} {small_unit}" if cents else said


def _date(found: re.Match[str]) -> str:
    """Named only where day and month cannot be mistaken for each other."""
    first, second, year = int(found[1]), int(found[3]), found[4]
    month, day = sorted((first, second))
    if len(year) == 4 and 1 <= month <= 12 and day <= 31 and (day > 12 or day == month):
        return f"{day} {_MONTHS[month - 1]} {year}"
    return f"{found[1]}, {found[3]}, {year}"


def digit_by_digit(number: str) -> str:
    groups = [part for run in re.findall(r"\d+", number) for part in _groups(run)]
    return ("plus " if "+" in number else "") + ", ".join(map(" ".join, groups))


def _groups(digits: str) -> list[str]:
    """In threes, but never with one left over."""
    return re.findall(r"\d{4}$|\d{1,3}", digits)


def _phone(found: re.Match[str]) -> str:
    """Not a range such as 500-1000, nor a row of a table."""
    runs = re.findall(r"\d+", found[0])
    is_range = len(runs) == 2 and int(runs[0]) < int(runs[1]) and all(r[-1] == "0" for r in runs)
    is_marked = found[0][0] in "+(0" or "-" in found[0]
    is_phone = sum(map(len, runs)) >= 7 and len(runs[-1]) >= 3 and is_marked and not is_range
    is_years = re.fullmatch(r"(19|20)\d\d-(19|20)\d\d", found[0])
    return digit_by_digit(found[0]) if is_phone and not is_years else found[0]


def _range(found: re.Match[str]) -> str:
    is_range = float(found[1]) < float(found[2]) and not re.match(r"0\d", found[1])
    return f"{found[1]} to {found[2]}" if is_range else found[0]


def _unit(found: re.Match[str]) -> str:
    if found[2] == "G" and len(found[1]) == 1:  # a phone network, or a seat
        return found[0]
    return f"{found[1]} {_UNITS[found[2].lower()]}{'' if found[1] == '1' else 's'}"


def _fraction(found: re.Match[str]) -> str:
    fraction = unicodedata.normalize("NFKC", found[2]).replace("\u2044", "/")
    return (f"{found[1]} and " if found[1] else "") + _FRACTIONS[fraction]


def _capitals(found: re.Match[str]) -> str:
    """Voices spell out words in capitals, and mumble initials in lower case."""
    word = found[0].lower()
    can_be_said = is_word(word) or (len(word) > 3 and re.search("[aeiouy]", word))
    return word if can_be_said and word not in _INITIALS else found[0]


_Replacement = str | Callable[[re.Match[str]], str]
_RULES: list[tuple[str, _Replacement]] = [
    (re.escape(UNCLEAR), "(unclear)"),
    (r"(?<![\w.,])\.(?=\d)", "0."),  # or the point is taken for a full stop, and .5 becomes 5
    (r"(?<!\d)(?<!\d )([$£€]) (?=\d)", r"\1"),
    (r"(?<!\S)[-\u2212](?=[$£€]?\d)", "minus "),
    (rf"(?P<sign>[$£€])(?P<amount>{_AMOUNT})(?P<scale>(?i: ?(?:[mb]illion|[kmb]n?))\b)?", _money),
    (rf"(?P<amount>{_AMOUNT}) ?(?P<sign>[$£€])", _money),
    (
        r"\b((?:19|20)\d\d)-(0[1-9]|1[0-2])-([0-3]\d)\b",
        lambda found: f"{int(found[3])} {_MONTHS[int(found[2]) - 1]} {found[1]}",
    ),
    (r"(?<![\w./-])(\d\d?)([/.-])(\d\d?)\2(\d{4}|\d\d)(?![\w/-]|\.\d)", _date),
    (r"\b(0[1-9]|1[0-2])/(20\d\d)\b", lambda found: f"{_MONTHS[int(found[1]) - 1]} {found[2]}"),
    (r"(?<![\w.,])(?:\+\d+[ -]?)?(?:\(\d+\) ?)?\d{2,}(?:[ -]\d{2,})+(?![.,]?\d)", _phone),
    (r"(?<![\d.,])(?:\+?\d{7,}|0\d{2,})(?![.,]?\d)", lambda found: digit_by_digit(found[0])),
    (rf"(?i)(?<=\d)( ?(?:{_UNIT})) ?/ ?(?=\d)", r"\1 per "),
    (r"(?i)(?<=[gl])/(ml|kg|day|hr|dose)\b", lambda f: f" per {_UNITS.get(f[1].lower(), f[1])}"),
    (rf"(?i)(?<![\d.,])({_AMOUNT}) ?({_UNIT})\b", _unit),
    (r"(?:\b(\d+) ?)?([½⅓⅔¼¾⅛])", _fraction),
    # Alone, 1/2 could be a date or a page.
    (rf"(?i)(?<![\d/])(?:(\d+)[ -])?({'|'.join(_FRACTIONS)})(?={_MEASURED})", _fraction),
    (r"(?<![\w.-])(\d+(?:\.\d+)?)[-\u2013](\d+(?:\.\d+)?)(?![\d-])", _range),
    (r"(?<=\d) ?°([CF])\b", lambda f: f" degrees {'Celsius' if f[1] == 'C' else 'Fahrenheit'}"),
    (r"\b(?:NO|No)\. ?(?=\d)|#(?=\d)", "number "),
    (r"(?<![\w'])[^\W\d_a-z]{2,}(?:'[A-Z]+)?(?!\w)|(?<=[A-Z]{2} )A(?= [A-Z]{2})", _capitals),
    (r"([^\w\s])\1{2,}", " "),  # leader dots, and rules of stars or dashes
]
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _RULES]


def printable(text: str) -> str:
    """On one line, and without the control characters that could steer a terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def pronounced(text: str) -> str:
    text = printable(text)
    for pattern, replacement in _COMPILED:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())
