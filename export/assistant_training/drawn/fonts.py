"""The fonts that are installed, by what they can write."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from random import Random

from fontTools.ttLib import TTFont
from PIL import ImageFont

FOLDERS = (Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts"))
# Never trained on, so that benchmarks have fonts that are new.
HELD_OUT = ("Lato", "PT ", "Caladea", "Cantarell", "Karla", "JetBrains", "Charis", "Cabin", "B612")
LATIN_SAMPLE = "Hamburg0123456789$£%"
_NOT_LETTERS = ("Symbol", "D050", "Math", "Keyboard", "Initials", "Hairline", "Thin", "Noto Music")


@dataclass(frozen=True, eq=False)
class Font:
    file: Path
    family: str
    characters: frozenset[str]

    def can_write(self, text: str) -> bool:
        return self.characters.issuperset(text)

    def sized(self, size_px: float) -> ImageFont.FreeTypeFont:
        return _opened(self.file, max(4, round(size_px)))


@lru_cache(2000)
def _opened(file: Path, size_px: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size_px)


@cache
def installed(*, held_out: bool = False) -> list[Font]:
    fonts = []
    for file in sorted(f for folder in FOLDERS for f in folder.rglob("*.[ot]t[fc]")):
        with TTFont(file, fontNumber=0, lazy=True) as table:
            family, name = table["name"].getBestFamilyName(), table["name"].getBestFullName()
            if family.startswith(HELD_OUT) == held_out and not any(n in name for n in _NOT_LETTERS):
                fonts.append(Font(file, family, frozenset(map(chr, table.getBestCmap() or ()))))
    return fonts


@cache
def _families(sample: str, *, held_out: bool = False) -> list[list[Font]]:
    """Grouped, so that a family of many weights is drawn no more often than another."""
    families: dict[str, list[Font]] = {}
    for font in installed(held_out=held_out):
        if font.can_write(sample):
            families.setdefault(" ".join(font.family.split()[:3]), []).append(font)
    others = [each for name, each in families.items() if not name.startswith("Noto")]
    # Noto has a family for each script, and many repeat the same Latin letters.
    if len(others) > 8:
        return others + [families[name] for name in ("Noto Sans", "Noto Serif") if name in families]
    return list(families.values())


def any_font(rng: Random, sample: str = LATIN_SAMPLE, *, held_out: bool = False) -> Font:
    family = rng.choice(_families(sample, held_out=held_out))
    is_slanted = [any(w in f.file.name for w in ("Italic", "italic", "Oblique")) for f in family]
    return rng.choices(family, [1 if each else 5 for each in is_slanted])[0]
