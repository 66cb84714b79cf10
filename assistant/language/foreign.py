"""Print in another language, made ready for that language's voice."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from babel import Locale
from babel.numbers import get_currency_name, get_decimal_symbol

from assistant.findings import UNCLEAR
from assistant.marks import FRACTION_BAR, FULL_SIZE, LOWERED, RAISED, VULGAR

# Several of eSpeak's languages pass over a hyphen, and its Portuguese over a true minus.
MINUS, _OTHER_MINUS = "\u2212", {"pt": "-"}
_CURRENCIES = {"€": "EUR", "EUR": "EUR", "£": "GBP", "CHF": "CHF"}
_SIGN = "|".join(_CURRENCIES)
# A voice drops these in silence, so a word that has one is said in English.
_UNSAYABLE = re.compile(
    r"((?:\b\d+ )?(?<![\d/])\d\d?/\d\d?(?![\d/])"  # a fraction, with its whole part
    rf"|\S*(?:{re.escape(UNCLEAR)}|[${RAISED}{LOWERED}{FRACTION_BAR}{''.join(VULGAR)}]"
    r"|\d[-\u2013]\d|\d,\d{3}\.\d)\S*)"
)
_SMALL_CENTS = re.compile(rf"(?<=\d)[.,]?([{RAISED}]{{2}})(?![{RAISED}])")
_CAPITALS = re.compile(r"\b[^\W\d_a-z]{4,}\b")


def foreign_pieces(printed: str, language: str) -> Iterator[tuple[str, bool]]:
    """Each with whether that language's voice can be trusted with it."""
    locale = Locale.parse("nb" if language == "no" else language)
    point = get_decimal_symbol(locale)
    grouped = rf"\d{{1,3}}(?:{'[. ]' if point == ',' else ','}\d{{3}})+(?!\d)"
    amount = re.compile(
        rf"(?<![\w.,])(?P<minus>[-\u2212](?=\S))?(?:(?P<before>{_SIGN}) ?)?(?P<inner>-)?"
        rf"(?P<whole>{grouped}|\d+)(?P<part>{re.escape(point)}\d+)?(?![.,:/]?\d)"
        rf"(?P<late>-(?!\w))?(?(before)|(?: ?(?P<after>{_SIGN})(?!\w))?)"
    )
    printed = _SMALL_CENTS.sub(lambda found: point + found[1].translate(FULL_SIZE), printed)
    for index, piece in enumerate(_UNSAYABLE.split(printed)):
        if index % 2:
            yield piece, False
        elif piece:
            said = amount.sub(partial(_amount, locale), piece)
            yield _CAPITALS.sub(lambda word: word[0].lower(), said), True  # or they are spelled


def _amount(locale: Locale, found: re.Match[str]) -> str:
    """Its sign first, no marks between its thousands, and its currency after it in words."""
    sign, part = found["before"] or found["after"], found["part"] or ""
    if not (sign or part) and " " in found["whole"]:  # they may be two numbers
        return found[0]
    whole = re.sub(r"\D", "", found["whole"])
    is_negative = found["minus"] or found["inner"] or (found["late"] and part)
    said = f"{_OTHER_MINUS.get(locale.language, MINUS) * bool(is_negative)}{whole}{part}"
    if not sign:
        return said
    return f"{said} {get_currency_name(_CURRENCIES[sign], Decimal(f'{whole}.{part[1:]}'), locale)}"
