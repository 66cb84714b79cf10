"""The words for each value in a code. Each has a limit to its length, and says when it is cut."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from babel.dates import format_date
from babel.numbers import get_currency_name

from assistant.language.english.grammar import LOCALE
from assistant.language.english.pronounce import digit_by_digit, printable, pronounced
from assistant.vision.payloads.kinds import Moment, Phone, Text

MAX_PASSAGE_CHARACTERS = 300
MAX_PHRASE_CHARACTERS = 80
MAX_DIGITS = 40
MAX_RECIPIENTS = 3
_CUT = "and more, too long to say"
_KEYS = {"+": "plus", "*": "star", "#": "hash"}


def passage(text: Text, limit: int = MAX_PASSAGE_CHARACTERS) -> str:
    # A line's end is a pause, or numbers on two lines would be heard as one.
    kept, is_cut = _head(re.sub(r"(?<=\w)[ \t]*[\r\n]+", ", ", text.words), limit)
    is_serial = re.fullmatch(r"(?=.*[A-Za-z]\d)[\w-]+", kept)  # in which "10ML" is no quantity
    said = kept if is_serial else pronounced(kept).rstrip(",;:")
    if is_cut:
        return f"{said.rstrip('.')}, {_CUT}"
    if text.withheld:
        secret = "what may be a password, which I won't say"
        return f"{said.rstrip('.')}, then {secret}" if said else secret
    return said


def phrase(text: Text) -> str:
    return passage(text, MAX_PHRASE_CHARACTERS)


def verbatim(name: str) -> str:
    """For a name in which "5G" or "10ml" is no quantity."""
    kept, is_cut = _head(name, MAX_PHRASE_CHARACTERS)
    return f"{kept}, {_CUT}" if is_cut else kept


def site(host: str | None) -> str:
    if not host:
        return "an address that is not valid"
    if len(host) <= MAX_PHRASE_CHARACTERS:
        return host
    # The end says whose site it is, and the start may be there to deceive.
    return f"a name too long to say, ending in {host[-MAX_PHRASE_CHARACTERS:].split('.', 1)[-1]}"


def mailbox(address: str) -> str:
    is_short = len(address) <= MAX_PHRASE_CHARACTERS
    return printable(address) if is_short else "an address too long to say"


def phone(number: Phone) -> str:
    if len(number.keys + number.extension) > MAX_DIGITS:
        return "a number too long to say"
    runs = re.findall(r"\+?[0-9]+|[A-Z]+|[*#]", re.sub(r"\+[ (]+", "+", number.keys.upper()))
    said = [digit_by_digit(run) if run[-1].isdecimal() else _KEYS.get(run, run) for run in runs]
    if number.extension:
        said.append(f"extension {digit_by_digit(number.extension)}")
    if number.dials_more:
        said.append("then more digits, which may be a PIN")
    return ", ".join(said)


def few(recipients: Sequence[str]) -> str:
    left_out = len(recipients) - MAX_RECIPIENTS
    return ", and ".join([*recipients[:MAX_RECIPIENTS], *[f"{left_out} more"] * (left_out > 0)])


def day(when: date) -> str:
    return format_date(when, "long", LOCALE)


def period(start: Moment, end: Moment | None) -> str:
    if not start.clock:
        return f"{day(start.day)} to {day(end.day)}" if end else f"{day(start.day)}, all day"
    begins = f"{day(start.day)} at {_clock(start)}"
    if not end:
        return begins
    return f"{begins}, until {'' if end.day == start.day else f'{day(end.day)} at '}{_clock(end)}"


def position(north: Decimal, east: Decimal) -> str:
    def degrees(angle: Decimal) -> str:
        return f"{round(abs(angle), 6).normalize():f} degrees"  # a tenth of a metre

    latitude = f"{degrees(north)} {'south' if north < 0 else 'north'}"
    return f"{latitude}, {degrees(east)} {'west' if east < 0 else 'east'}"


def money(amount: Decimal, currency: str) -> str:
    if not currency:
        return f"{amount:f} in a currency that I don't know"
    name = "bitcoin" if currency == "BTC" else get_currency_name(currency, amount, LOCALE)
    return f"{amount:f} {name}"


def _clock(moment: Moment) -> str:
    assert moment.clock
    hour = moment.clock.hour
    said = f"{hour}:{moment.clock.minute:02}{' in the morning' * (hour < 12)}"
    zone = moment.zone.replace("_", " ")
    if not zone:
        return said
    if re.match("UTC|GMT", zone):
        return f"{said} {verbatim(zone.replace('+', ' plus ').replace('-', ' minus '))}"
    return f"{said}, {verbatim(zone).removesuffix(' Time')} time"


def _head(text: str, limit: int) -> tuple[str, bool]:
    """And whether it was cut: between words, and never within a number or before its unit."""
    text = printable(text)
    if len(text) <= limit:
        return text, False
    gaps = [gap.start() for gap in re.finditer(r"(?<!\d) ", text[: limit + 1])]
    return (text[: gaps[-1]] if gaps else re.sub(r"[\d.,]+$", "", text[:limit])), True
