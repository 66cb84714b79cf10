"""The value that is printed on a banknote."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from assistant.findings import Banknote, Line


class _Currency(NamedTuple):
    name: str  # a pattern for what stands beside a value
    issuer: str  # and for other print that shows the currency
    values: frozenset[int]


IS_A_BANKNOTE = "Is this a currency note?"  # the caption model hardly knows the word banknote
_FROM_FIVE = frozenset({5, 10, 20, 50, 100})
_CURRENCIES = {
    "euro": _Currency("EUROS?|EYP[ΩO]|€", r"\bBCE\b|\bECB\b|\bEZB\b", _FROM_FIVE | {200, 500}),
    "pound": _Currency("POUNDS?|£", "BANK OF (?:ENGLAND|SCOTLAND)|STERLING", _FROM_FIVE),
    "dollar": _Currency(r"DOLLARS?|\$", "FEDERAL RESERVE", _FROM_FIVE | {1, 2}),
    "rupee": _Currency("RUPEES?|₹", "BANK OF INDIA", _FROM_FIVE | {200, 500, 2000}),
}
_SPELT = {"ONE HUNDRED": 100, "TWO HUNDRED": 200, "FIVE HUNDRED": 500, "TWO THOUSAND": 2000}
_SPELT |= {"ONE": 1, "TWO": 2, "FIVE": 5, "TEN": 10, "TWENTY": 20, "FIFTY": 50}
_VALUE = rf"(?<![\w.,:/-])(?:[125]0{{0,3}}(?![\d.,:/-]\d|\d)|(?:{'|'.join(_SPELT)})\b)"
_SMALLEST_UNNAMED = 5  # a lone 1 or 2 is too often something else


def banknotes_in(readings: Iterable[Sequence[Line]]) -> list[Banknote]:
    """Each value that one reading has twice, or beside its currency."""
    found: dict[int, str | None] = {}
    for lines in readings:
        text = "\n".join(line.text.upper() for line in lines if not line.cut_by)
        named = [n for n, c in _CURRENCIES.items() if re.search(f"{c.name}|{c.issuer}", text)]
        counts = Counter(_number(each) for each in re.findall(rf"{_VALUE}(?![A-Z])", text))
        for name in named:
            beside = rf"({_VALUE})\s?(?:{_CURRENCIES[name].name})|(?<=[£$€₹])({_VALUE})"
            counts.update(2 * [_number("".join(each)) for each in re.findall(beside, text)])
        currency = named[0] if len(named) == 1 else None
        for value, count in counts.items():
            exists = (
                value in _CURRENCIES[currency].values if currency else value >= _SMALLEST_UNNAMED
            )
            if count > 1 and exists:
                found[value] = currency or found.get(value)
    return [Banknote(value, currency) for value, currency in found.items()]


def may_be_a_banknote(lines: Sequence[Line]) -> bool:
    return bool(banknotes_in([lines]))


def is_a_voucher(lines: Sequence[Line]) -> bool:
    """The caption model takes one for a note."""
    words = r"(?i)\b(?:gift|voucher|token|coupon|off|spend|sale|price|ticket|prop|play money)\b"
    return any(re.search(words, line.text) for line in lines)


def has_a_rival(note: Banknote, readings: Iterable[Sequence[Line]]) -> bool:
    """A 10 may be a 100 that has lost a nought."""
    longer = re.compile(rf"(?<![\w.,]){note.value}0{{1,2}}(?![\d.,])")
    return any(longer.search(line.text) for lines in readings for line in lines)


def worth(note: Banknote) -> str:
    return (
        f"{note.value} {note.currency}{'s' * (note.value > 1)}"
        if note.currency
        else str(note.value)
    )


def _number(printed: str) -> int:
    return _SPELT.get(printed) or int(printed)
