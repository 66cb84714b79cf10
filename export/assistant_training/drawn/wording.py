"""Made-up words and numbers, as runs of type. What they say does not matter; their shapes do."""

import unicodedata
from functools import cache
from random import Random

from assistant.lexicon import listed
from assistant.marks import TO_LOWERED, TO_RAISED, VULGAR
from assistant_training.drawn.fonts import Font
from assistant_training.drawn.typeset import Run

_UNITS = "mg g ml kg oz lb in cm m L % % °C °F ° \" ' * ** ™ ® x p ¢ /kg ) . , : ; st th + k"
_SHORT_WORDS = "a I of to in is it at on or and the for per all Ill will fill I'll If No x & +"
_PUNCTUATED = """
    {}, {}. {}; {}: {}! {}? ({}) "{}" "{} {}." {}," {}?" '{}' {}'s {}' “{} {}” {},” {}.” ‘{}’ {}’s
    „{}“ «{}» {}* {}— {}- #{} @{} l'{} {}/ {}®
"""  # noqa: RUF001
# The commoner letters stand more than once.
ALPHABETS = {
    "cyrillic": "оооеееаааиииннттссррввллккммддппууяяыьгзбчйхжшюцщэфії",
    "greek": "αααοοοιιεεττσσννηηυρρππκμμλλωδγχθφβξζψάέίόή",
    **{
        name: "".join(c for c in map(chr, range(*span)) if unicodedata.category(c) in ("Lo", "Mc"))
        for name, span in {
            "hebrew": (0x5D0, 0x5EB),
            "arabic": (0x627, 0x63B),
            "arabic, second half": (0x641, 0x64B),
            "devanagari": (0x915, 0x941),
            "bengali": (0x995, 0x9C1),
            "gujarati": (0xA95, 0xAC1),
            "tamil": (0xB85, 0xBC0),
            "thai": (0xE01, 0xE2F),
            "ethiopic": (0x1200, 0x1248),
            "hangul": (0xAC00, 0xD7A4),
            "kana": (0x3041, 0x30F4),
            "han": (0x4E00, 0x7000),
        }.items()
    },
    "georgian": "".join(map(chr, range(0x10D0, 0x10F1))),
    "armenian": "".join(map(chr, range(0x561, 0x587))),
}
ALPHABETS["arabic"] += ALPHABETS.pop("arabic, second half") * 3


@cache
def _english() -> list[str]:
    return sorted(word for word in listed("common") if len(word) < 9)


def word(rng: Random) -> str:
    if rng.random() < 0.15:  # a name, or another language
        return "".join(rng.choices("aaabcdeeefghiijklmnnoopqrrssttuuvwxyz", k=rng.randint(2, 7)))
    return rng.choice(_SHORT_WORDS.split() if rng.random() < 0.3 else _english())


def punctuated(rng: Random, text: str) -> str:
    """Quotation marks stand where raised digits do."""
    return rng.choice(_PUNCTUATED.split()).format(text) if rng.random() < 0.35 else text


def words(rng: Random, count: int) -> str:
    return " ".join(punctuated(rng, word(rng)) for _ in range(count))


def digits(rng: Random, *counts: int) -> str:
    return "".join(rng.choices("01123456789", k=rng.choice(counts)))


def whole(rng: Random) -> str:
    return str(int(digits(rng, 1, 1, 1, 2, 2, 3)))


def amount(rng: Random) -> str:
    thousands = f"{whole(rng)}{rng.choice(',,.')}{digits(rng, 3)}"
    decimal = f"{whole(rng)}{rng.choice('..,')}{digits(rng, 1, 2, 2, 2, 3)}"
    return rng.choice([whole(rng), whole(rng), thousands, decimal, decimal, decimal])


def raised(rng: Random, text: str, font: Font) -> Run:
    means = text.translate(TO_RAISED)
    if font.can_write(means) and rng.random() < 0.3:
        return Run(means)
    scale = rng.uniform(0.55, 0.84)
    return Run(text, means, scale, rng.uniform(0.38, 0.65), rng.uniform(-0.02, 0.1))


def fraction(rng: Random, font: Font) -> list[Run]:
    before = [Run(whole(rng) + rng.choice(["", "", "", " ", "-"]))] * (rng.random() < 0.55)
    if font.can_write(glyph := rng.choice([*VULGAR, *"½½¼¼¼¾¾¾⅓⅔"])) and rng.random() < 0.7:
        top, bottom = VULGAR[glyph].split("\u2044")
        return [*before, Run(glyph, top.translate(TO_RAISED) + bottom.translate(TO_LOWERED))]
    below = rng.choice([2, 3, 4, 4, 5, 6, 8, 8, 10, 16, 16, 32, 64, rng.randint(2, 99)])
    top, bottom = str(rng.randrange(1, below)), str(below)
    above, under, scale = (
        top.translate(TO_RAISED),
        bottom.translate(TO_LOWERED),
        rng.uniform(0.5, 0.75),
    )
    if rng.random() < 0.3:
        return [
            *before,
            Run(top, above, scale, rng.uniform(0.52, 0.62), rng.uniform(0.08, 0.3), True),
            Run(bottom, under, scale, rng.uniform(0.12, 0.35) - scale, hangs_under=True),
        ]
    slash = "\u2044" if font.can_write("\u2044") and rng.random() < 0.6 else "/"
    return [
        *before,
        Run(top, above, scale, 1 - scale + rng.uniform(0, 0.2), rng.uniform(0, 0.1)),
        Run(slash, ""),
        Run(bottom, under, scale, rng.choice([0, 0, rng.uniform(-0.25, 0)])),
    ]


def price(rng: Random) -> list[Run]:
    """With small cents, which are mostly raised."""
    scale, sign, cents = rng.uniform(0.28, 0.82), rng.choice("$$£€"), digits(rng, 2)
    rise, lead = 1 - scale + rng.uniform(-0.04, 0.08), rng.uniform(0, 0.2)
    small = Run(cents, cents.translate(TO_RAISED), scale, rise, lead, rng.random() < 0.2)
    if rng.random() < 0.15:
        small = Run(cents, cents.translate(TO_LOWERED), min(scale, 0.58), 0, lead)
    currency = rng.choice([Run(sign), Run(sign, None, scale, rng.choice([rise, rise, 0]))])
    number = [Run(whole(rng) + rng.choice(["", "", "", "", ".", ","])), small]
    if small.rise and scale < 0.55 and rng.random() < 0.3:
        under = rng.choice(["each", "ea", "/lb", "EA", "/kg", "lb"])
        number.append(Run(under, "", rng.uniform(0.2, 0.3), hangs_under=True))
    return rng.choice([[currency, *number]] * 4 + [number, [*number, currency]])


def marked(rng: Random, font: Font) -> list[Run]:
    """With a footnote mark or a power."""
    if rng.random() < 0.3:
        base = rng.choice(["10", "10", f"{whole(rng)} x 10", whole(rng)])
        return [Run(base), raised(rng, rng.choice(["", "", "-"]) + digits(rng, 1, 1, 2), font)]
    base = rng.choice(["", "", "$", "£", "€"]) + amount(rng) + rng.choice(["", "", "", "%", "."])
    base = rng.choice([base, base, base, word(rng), f"{whole(rng)} {rng.choice(['m', 'cm'])}"])
    return [Run(base), raised(rng, digits(rng, 1, 1, 1, 1, 2), font)]


def plain_number(rng: Random) -> list[Run]:
    """All of one size, but for what may be taken for a raised digit."""
    one, two, dash = amount(rng), amount(rng), rng.choice("--\u2013\u2212")
    sign, unit = rng.choice(["", "$", "£", "€"]), rng.choice(_UNITS.split())
    if rng.random() < 0.08:
        after = rng.choice(["st", "nd", "rd", "th", "*", "a", "TM", "o"])
        return [Run(whole(rng)), Run(after, None, rng.uniform(0.55, 0.8), rng.uniform(0.3, 0.5))]
    forms = (
        *(f"{sign}{one}", f"{one}{unit}", f"{one}{unit}", f"({one})", digits(rng, 3, 4, 6)),
        *(f"{dash}{sign}{one}", f"{sign}{dash}{one}", f"{one}{dash}", f"{dash} {one}"),
        *(f"{one}{dash}{whole(rng)}", f"{whole(rng)} {dash} {two}", f"{rng.choice('=:+#~')}{one}"),
        *(f"{digits(rng, 1)}/{digits(rng, 1, 1, 2)}", f"{whole(rng)} 1/{rng.choice('2348')}"),
        *(f"{digits(rng, 1, 2)}:{digits(rng, 2)}", "/".join(digits(rng, 2) for _ in "dmy")),
        *(rng.choice(["I", "II", "II", "III", "IV", "VII", "XII"]), rng.choice(["1", "11", "111"])),
        *(f"{whole(rng)}{rng.choice(',,.')} {digits(rng, 1, 2, 4)}", f"{one} {two}"),
        *(punctuated(rng, one), f'{whole(rng)}"x{whole(rng)}"', f"{one}°{rng.choice('CF')}"),
        "".join(rng.choices("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-", k=rng.randint(2, 6))),
    )
    return [Run(rng.choice(forms))]


def latin_line(rng: Random, font: Font, *, numbers: bool) -> list[Run]:
    case = rng.choice([str.lower, str.lower, str.upper, str.upper, str.title])
    if not numbers:
        text = words(rng, rng.choice([1, 1, 2, 2, 3, 3, 4, 7]))
        if rng.random() < 0.25:  # Latin letters that English lacks are not another script
            text = "".join(
                rng.choice("éèàüöäñçåøßłšőşž") if rng.random() < 0.15 else c for c in text
            )
        return [Run(case(text) + rng.choice(["", "", ".", ",", "!", f" {amount(rng)}"]))]
    number = rng.choices(
        [fraction(rng, font), price(rng), marked(rng, font), plain_number(rng)], [26, 15, 18, 41]
    )[0]
    before = [Run(case(word(rng)) + rng.choice([" ", " ", " ", ": "]))] * (rng.random() < 0.5)
    unit = rng.choice(["", " "]) + rng.choice(_UNITS.split())
    after = [Run(rng.choice([unit, f" {case(word(rng))}"]))] * (rng.random() < 0.55)
    return before + number + after


def foreign_word(rng: Random, script: str) -> str:
    longest = 4 if script in ("hangul", "kana", "han") else 8
    return "".join(rng.choices(ALPHABETS[script], k=rng.randint(2, longest)))
