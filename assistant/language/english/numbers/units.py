"""The names of currencies and units."""

from typing import NamedTuple


class Name(NamedTuple):
    one: str
    many: str


def _regular(name: str) -> Name:
    return Name(name, f"{name}s")


def _invariant(name: str) -> Name:
    return Name(name, name)


_CENT, _PENNY = _regular("cent"), Name("penny", "pence")
CURRENCIES = {
    "$": _regular("dollar"),
    "£": _regular("pound"),
    "€": _regular("euro"),
    "₹": _regular("rupee"),
    "¥": _invariant("yen or yuan"),
    "₩": _invariant("won"),
    "₽": _regular("rouble"),
}
HUNDREDTHS = {"$": _CENT, "£": _PENNY, "€": _CENT, "₹": Name("paisa", "paise")}
SCALES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}

LENGTHS = {
    "mm": _regular("millimetre"),
    "cm": _regular("centimetre"),
    "m": _regular("metre"),
    "km": _regular("kilometre"),
    "in": Name("inch", "inches"),
    "ft": Name("foot", "feet"),
    "yd": _regular("yard"),
}
# Matched in either case. A bare "m" may be minutes or millions, and "in" is a word.
LETTERED = {
    **dict.fromkeys(("mcg", "µg", "ug"), _regular("microgram")),
    "mg": _regular("milligram"),
    "g": _regular("gram"),
    "kg": _regular("kilogram"),
    "ml": _regular("millilitre"),
    "cl": _regular("centilitre"),
    "oz": _regular("ounce"),
    **dict.fromkeys(("lb", "lbs"), _regular("pound")),
    "tsp": _regular("teaspoon"),
    "tbsp": _regular("tablespoon"),
    "kcal": _regular("kilocalorie"),
    **dict.fromkeys(("hr", "hrs"), _regular("hour")),
    **dict.fromkeys(("min", "mins"), _regular("minute")),
    "iu": _regular("international unit"),
    **{short: name for short, name in LENGTHS.items() if short not in ("m", "in", "ft")},
    **{
        short + raised: Name(f"{shape} {name.one}", f"{shape} {name.many}")
        for short, name in LENGTHS.items()
        for raised, shape in (("²", "square"), ("³", "cubic"))
    },
}
UNITS = {
    **LETTERED,
    "°": _regular("degree"),
    "°c": Name("degree Celsius", "degrees Celsius"),
    "°f": Name("degree Fahrenheit", "degrees Fahrenheit"),
    "‰": _invariant("per thousand"),
    "¢": _CENT,
    "p": _PENNY,
    '"': LENGTHS["in"],
    "'": LENGTHS["ft"],
}
# Voices say these rightly as they stand.
SUFFIXES = ("%", "st", "nd", "rd", "th")
PERIODS = ("day", "week", "month", "year", "hour", "dose")
