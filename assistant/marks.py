"""Characters that differ from others only in size, height or alphabet, or stand for drawn marks."""

import unicodedata

DASHES = "-\u2013\u2014\u2212"
FRACTION_BAR = "\u2044"
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
TO_RAISED = str.maketrans("0123456789-", RAISED + "⁻")
TO_LOWERED = str.maketrans("0123456789", LOWERED)
FULL_SIZE = str.maketrans(RAISED + LOWERED + "⁻⁺", "0123456789" * 2 + "-+")
VULGAR = {glyph: unicodedata.normalize("NFKC", glyph) for glyph in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
# How what is drawn, and not written, stands in the text.
BOXES = UNTICKED, TICKED, UNCLEAR_BOX = "\u2610", "\u2611", "\u2370"
BLANK = "___"
STRUCK = "~~"  # at both ends
# Cyrillic, then Greek.
LATIN_LOOKALIKES = dict(
    zip(
        "АВЕКМНОРСТУХІаеорсухі" "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧον",  # noqa: RUF001
        "ABEKMHOPCTYXIaeopcyxi" "ABEZHIKMNOPTYXov",
        strict=True,
    )
)  # fmt: skip


def fraction(numerator: str, denominator: str) -> str:
    """As one character where there is one. The other slash could be a date's."""
    spelled = f"{numerator}{FRACTION_BAR}{denominator}"
    return next((glyph for glyph in VULGAR if VULGAR[glyph] == spelled), spelled)
