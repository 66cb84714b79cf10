"""What is known about one printed number, before it is worded."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from assistant.language.english.vocabulary import word_set

# A number after one of these names a thing and does not count: "Day 1 - 2 tablets" is no range.
LABELS = word_set("""
    act annex appendix article book category chapter class day factor figure floor gate grade item
    level line month option page part phase platform question room schedule section stage step
    table tier title type unit vol volume war week zone
""")


class Kind(Enum):
    AMOUNT = auto()
    UNCLEAR = auto()
    DATE = auto()
    TIME = auto()
    PHONE = auto()
    ROMAN = auto()
    SMALL = auto()  # raised or lowered digits that belong to no amount


@dataclass
class Number:
    kind: Kind
    end: int
    words: str = ""  # set where nothing around the number can change them
    sign: str = ""
    currency: str = ""
    digits: str = ""  # as printed, with their separators
    fraction: tuple[int, int] | None = None
    raised: str = ""
    scale: str = ""
    unit: str = ""
    per: str = ""
    is_measured: bool = False  # it has a unit or currency, or shares that of its range
    is_bracketed: bool = False
    is_multiplier: bool = False
    follows: str = ""  # the word before it, in lower case

    @property
    def has_cents(self) -> bool:
        return not self.unit and bool(re.search(r"[.,]\d\d$", self.digits))

    @property
    def is_money(self) -> bool:
        return bool(self.currency) or self.has_cents

    @property
    def is_often_negative(self) -> bool:
        """Balances and temperatures are; counts and doses are not."""
        is_bare_decimal = not self.unit and "." in self.digits
        return self.is_money or is_bare_decimal or self.unit.startswith(("°", "%"))


def word_before(text: str, position: int) -> str:
    """As printed. Empty if anything but a short run of spaces, stops or colons comes between."""
    found = re.search(r"([^\W\d_]+|#)[.: ]{0,3}$", text[max(0, position - 24) : position])
    return found[1] if found else ""
