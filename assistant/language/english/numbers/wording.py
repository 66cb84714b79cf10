"""The words for a number, once its sign and its neighbours are known."""

import re

from assistant.language.english.numbers import numerals
from assistant.language.english.numbers.number import Kind, Number
from assistant.language.english.numbers.units import CURRENCIES, HUNDREDTHS, SUFFIXES, UNITS, Name

UNCLEAR_WORD = "(unclear)"


def words_for(number: Number, *, among_decimal_commas: bool) -> str:
    """Ends in a comma if it ends in an aside."""
    said = number.words or _amount(number, among_decimal_commas)
    if number.is_bracketed:  # accounts mean a loss by it; prose does not
        said = f"{said.rstrip(',')} in brackets"
    return f"{number.sign} {said}" if number.sign else said


def raised_words(raised: str) -> str:
    sign = {"-": "minus ", "+": "plus "}.get(raised[0], "")
    return sign + numerals.literal_words(raised.lstrip("+-"))


def _amount(amount: Number, among_decimal_commas: bool) -> str:
    parts = _parts(amount, among_decimal_commas)
    raised = amount.raised
    may_be_cents = len(raised) == 2 and raised.isdigit() and parts is not None and not parts[1]
    if parts and may_be_cents and amount.currency and not amount.fraction:
        parts, raised = (parts[0], raised), ""
    if parts and len(parts[1]) == 2 and amount.currency in HUNDREDTHS and not amount.scale:
        said = _money(*parts, amount.currency)
    else:
        said = _figure(amount, parts)
        if raised and _is_power(amount):
            said, raised = f"{said} to the power {raised_words(raised)}", ""
        elif raised and may_be_cents:
            said, raised = f"{said}, then a small {raised}", ""
        said = _with_measure(said, amount)
    said += amount.per
    if not raised:
        return said
    # After cents, a raised 9 is the tenth of a cent in a fuel price.
    is_note = amount.currency and len(raised) == 1 and raised != "9"
    return f"{said}, {'note' if is_note else 'raised'} {raised_words(raised)},"


def _parts(amount: Number, among_decimal_commas: bool) -> tuple[str, str] | None:
    """English custom decides 1,250 and 1.250, unless there is a sign that it may not hold."""
    may_be_foreign = among_decimal_commas or amount.currency == "€"
    if not amount.digits:
        return None
    if may_be_foreign and numerals.may_be_thousands_or_decimals(amount.digits):
        is_round = amount.digits.endswith(",000") and not among_decimal_commas
        if not is_round:
            return None
    return numerals.split_numeral(amount.digits, is_measured=amount.is_measured)


def _figure(amount: Number, parts: tuple[str, str] | None) -> str:
    if amount.kind is Kind.UNCLEAR:
        return UNCLEAR_WORD
    if parts:
        whole = numerals.decimal_words(*parts, is_measured=amount.is_measured)
    else:
        whole = numerals.literal_words(amount.digits)
    if not amount.fraction:
        return whole
    fraction = numerals.fraction_words(*amount.fraction)
    return f"{whole} and {fraction}" if whole else fraction


def _is_power(amount: Number) -> bool:
    """Otherwise 2³ may carry a footnote, and 10⁹⁹ may be a price."""
    if amount.currency:
        return False
    is_of_ten = amount.digits == "10" and (amount.is_multiplier or amount.raised in set("23456789"))
    return is_of_ten or amount.raised[0] in "+-"


def _with_measure(figure: str, amount: Number) -> str:
    is_one = figure == "1" or bool(amount.fraction and not amount.digits)
    if amount.scale:
        figure, is_one = f"{figure} {amount.scale}", False
    if amount.unit in SUFFIXES:
        return figure + amount.unit
    name = CURRENCIES.get(amount.currency) or UNITS.get(amount.unit)
    return f"{figure} {name.one if is_one else name.many}" if name else figure


def _money(whole: str, decimals: str, currency: str) -> str:
    large = _counted(numerals.decimal_words(whole, "", is_measured=True), CURRENCIES[currency])
    if decimals == "00":
        return large
    small = _counted(decimals.lstrip("0"), HUNDREDTHS[currency])
    return small if re.fullmatch("0+", whole) else f"{large} and {small}"


def _counted(figure: str, name: Name) -> str:
    return f"{figure} {name.one if figure == '1' else name.many}"
