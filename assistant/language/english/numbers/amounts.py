"""Reading an amount: currency, digits, fraction, raised part, scale and unit."""

import math
import re

from assistant.findings import UNCLEAR
from assistant.language.english.numbers.number import LABELS, Kind, Number, word_before
from assistant.language.english.numbers.units import CURRENCIES, LETTERED, PERIODS, SCALES, SUFFIXES
from assistant.marks import DASHES, FRACTION_BAR, FULL_SIZE, RAISED

CURRENCY = f"[{''.join(CURRENCIES)}]"
RAISED_RUN = f"[⁻⁺]?[{RAISED}]+(?:[.,][{RAISED}]+)*"
# Not after a word or a number, where the point may be a full stop or a separator.
BARE_POINT = r"(?<![\w.,)\]%])\.(?=\d+(?![.,]?\d))"
_DASH = f"[{DASHES}]"
_UNCLEAR = re.escape(UNCLEAR)
_LETTERED = "|".join(sorted(LETTERED, key=len, reverse=True))
_NO_LETTER = rf"(?![^\W\d_{RAISED}x])(?!x[^\W\d])"  # an x may follow, as in 5cmx3cm
_COMMON_DENOMINATORS = (2, 3, 4, 8, 16, 32, 64)

_PREFIX = re.compile(rf"({CURRENCY})(?:({_DASH}) ?| ({_DASH})| )?(?=\.?\d|{_UNCLEAR})")
_DIGITS = re.compile(
    # Spaces group thousands only where the groups cannot be numbers of their own.
    r"[1-9]\d{0,2}(?: \d{3}){1,4},\d\d?(?![.,]?\d)"
    r"|[1-9]\d{0,2}(?=(?: \d{3}){0,3} 0\d\d(?!\d))(?: \d{3}){1,4}(?:[.,]\d+)?(?![.,]?\d| \d{4})"
    r"|[1-9]\d{0,2}(?: \d{3}){1,4}(?= ?€(?! ?\d))"
    r"|\.?\d+(?:[.,]\d+|['\u2019]\d{3}(?!\d))*"
)
_FRACTION = re.compile(
    rf"(?<![/{FRACTION_BAR}])(?:(?P<whole>[1-9]\d{{0,3}})[ -])?"
    rf"(?P<above>0|[1-9]\d{{0,3}})(?P<bar>[/{FRACTION_BAR}])(?P<below>[1-9]\d{{0,3}})"
    rf"(?![/{FRACTION_BAR}.,]?\d)"
)
# Alone, 1/2 could be a date or a page; and "2/3 tablets", in the plural, could be two or three.
_AFTER_FRACTION = re.compile(
    rf"(?i)(?: ?(?:{_DASH}|to|or) ?\d[\d/ {FRACTION_BAR}]{{0,7}}?(?P<far>))?"
    rf"(?:[\"\u2033]|[ -]?(?:{_LETTERED}|an?|of|off|price|full|(?:cup|tab|tablet|pill|cap|capsule"
    r"|(?:tea|table)?spoon(?:ful)?|inch|foot|mile|(?:milli|micro|kilo)?(?:gram|lit(?:re|er))|kilo"
    r"|ounce|pound|pint|quart|gallon|hour|dose|dozen)(?(far)(?:e?s)?))\b)"
)
_RAISED = re.compile(
    rf"(?:(?<!\d[.,]\d)(?<![.,]\d\d)[., ](?=[{RAISED}]{{2}}(?![{RAISED}\w])))?({RAISED_RUN})"
)
_NO_CENTS = re.compile(rf"[.,/]{_DASH}{{1,2}}(?![\w.]?\d|\w)")  # 5,- and 12/-
_SCALE = re.compile(r"(?i) ?(thousand|[mb]illion|trillion)\b")
_MONEY_SCALE = re.compile(rf"(?i)({'|'.join(SCALES)})\b")
# A currency between two numbers goes with the second, unless it leans on the first.
_SUFFIX = re.compile(
    rf"(?:(?=€|{CURRENCY}[ {DASHES}]| €(?:{_DASH}| [\d.,]{{1,15}} €))|(?<=,\d\d)(?= € )"
    rf"|(?! ?{CURRENCY} ?{_DASH}?(?:\.?\d|{_UNCLEAR}))) ?({CURRENCY})"
)
_UNIT = re.compile(
    rf"(?!(?<=\b\d)G)(?: ?((?ai:{_LETTERED})){_NO_LETTER}"  # 5G is a phone network, or a seat
    r"| ?([°º] ?[CF]\b|°|[%‰¢])"
    rf"|((?ai:{'|'.join(SUFFIXES)}))\b"
    r"|(?<!\d{3})(p)\b(?!\.m)"  # not 1080p
    r"|(?<=\d)(\u2033|['\u2019\u2032](?= ?\d\d?[\"\u201d\u2033])))"
)
_INCH_OR_QUOTE = re.compile('["\u201d]')
_PER = re.compile(rf"(?ai) ?/ ?({_LETTERED}|{'|'.join(PERIODS)})(?![a-z])")
_UNIT_SPELLINGS = str.maketrans("º\u2033\u2019\u2032", "°\"''", " ")


def read_amount(text: str, start: int) -> Number | None:
    amount = Number(Kind.AMOUNT, start)
    if found := _take(_PREFIX, text, amount):
        amount.currency, amount.sign = found[1], "minus" if found[2] or found[3] else ""
    if text.startswith(UNCLEAR, amount.end):
        amount.kind, amount.end = Kind.UNCLEAR, amount.end + len(UNCLEAR)
    elif not _take_fraction(text, amount):
        if not (found := _take(_DIGITS, text, amount)):
            return None
        amount.digits = found[0]
    if found := _take(_RAISED, text, amount):
        amount.raised = found[1].translate(FULL_SIZE)
    elif amount.digits and not amount.has_cents:
        _take(_NO_CENTS, text, amount)
    _take_measure(text, start, amount)
    before = text[max(0, start - 2) : start].rstrip()
    amount.is_multiplier = before.endswith(("\u00d7", "x", "X", "*"))
    amount.is_measured = bool(amount.currency or amount.unit or amount.scale)
    return amount


def _take(pattern: re.Pattern[str], text: str, amount: Number) -> re.Match[str] | None:
    if found := pattern.match(text, amount.end):
        amount.end = found.end()
    return found


def _take_fraction(text: str, amount: Number) -> bool:
    if not (found := _FRACTION.match(text, amount.end)):
        return False
    above, below = int(found["above"]), int(found["below"])
    is_common = above < below and below in _COMMON_DENOMINATORS and math.gcd(above, below) == 1
    if found["bar"] == "/" and not is_common:
        return False
    if found["whole"]:
        is_label = word_before(text, amount.end).lower() in LABELS  # Day 1 ½ tablet
        if above >= below or (is_label and _AFTER_FRACTION.match(text, found.end())):
            return False
    elif found["bar"] == "/" and not _AFTER_FRACTION.match(text, found.end()):
        return False
    amount.digits, amount.fraction, amount.end = found["whole"] or "", (above, below), found.end()
    return True


def _take_measure(text: str, start: int, amount: Number) -> None:
    if found := _take(_SCALE, text, amount):
        amount.scale = found[1].lower()
    elif amount.currency and (found := _take(_MONEY_SCALE, text, amount)):
        amount.scale = SCALES.get(found[1].lower(), found[1])
    if not amount.currency:
        if found := _take(_SUFFIX, text, amount):
            amount.currency = found[1]
        elif found := _take(_UNIT, text, amount):
            amount.unit = found[found.lastindex or 0].translate(_UNIT_SPELLINGS).lower()
        elif _counts_inches(text, start, amount) and _take(_INCH_OR_QUOTE, text, amount):
            amount.unit = '"'
    while (amount.currency or amount.unit) and (found := _take(_PER, text, amount)):
        name = LETTERED.get(found[1].lower())
        amount.per += f" per {name.one if name else found[1]}"


def _counts_inches(text: str, start: int, amount: Number) -> bool:
    """Whether a double quote here would be inches, and not the end of a quotation or seconds."""
    before = text[max(0, start - 200) : start]
    is_quoted = re.search('(?<![\\w.,!?])["\u201c][^"\u201d]*$', before)
    return amount.kind is Kind.AMOUNT and not is_quoted and "°" not in before[-8:]
