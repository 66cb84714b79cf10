"""Fractions, small cents, marks, signs and ranges, from a drawn photo to what is said.

Usage: python benchmarks/printed_numbers.py [--pictures N] [--seed N] [--keep FOLDER]

The fonts were never trained on. A line is right if its number is said just as the true print's
would be, unclear if the listener is told so, missed if nothing is said of it, and otherwise wrong.
"""

import argparse
import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from assistant import Assistant, Settings
from assistant.language.english.pronounce import pronounced
from assistant.marks import TO_RAISED
from assistant_training.drawn.fonts import Font, any_font
from assistant_training.drawn.typeset import Run, typeset

KINDS = ("fraction", "cents", "footnote", "power", "minus", "comma", "range", "roman")
NEIGHBOURS = ("Keep in a cool dry place", "Thank you", "Ground coffee", "Please read the leaflet")


def number_of(kind: str, rng: Random, font: Font) -> tuple[str, list[Run], str]:
    """Between the words before it and after it."""
    small, large, cents = rng.randint(1, 9), rng.randint(10, 480), f"{rng.randint(1, 99):02}"
    sign, dash = rng.choice("$£€"), rng.choice([d for d in "--\u2013\u2212" if font.can_write(d)])

    def raised(text: str, scale: float, rise: float) -> Run:
        return Run(text, text.translate(TO_RAISED), scale, rise, 0.04)

    match kind:
        case "fraction":
            glyph, whole = rng.choice("½¼¾¼¾⅓⅔⅛⅜⅝⅞"), rng.choice(["", str(small)])
            top, bottom = unicodedata.normalize("NFKC", glyph).split("\u2044")
            built = [Run(top, "", 0.62, 0.42), Run("/", glyph), Run(bottom, "", 0.62)]
            runs = [Run(whole), *([Run(glyph)] if font.can_write(glyph) else built)]
            before, after = rng.choice([("Take", "tablets"), ("Add", "cups"), ("Bolt", "inch")])
            return f"{before} ", runs, f" {after}"
        case "cents":
            scale = rng.uniform(0.42, 0.62)
            currency = rng.choice([Run(sign), Run(sign, None, scale, 1 - scale)])
            whole = str(rng.choice([small, small, large // 5]))
            return "", [currency, Run(whole), raised(cents, scale, 1 - scale)], ""
        case "footnote":
            amount = rng.choice([f"{sign}{large}", f"{sign}{small}.{cents}", f"{small},{cents}0"])
            return "The fee is ", [Run(amount), raised(str(small), 0.66, 0.52)], " each year"
        case "power":
            return (
                "Limit ",
                [Run("10"), raised(rng.choice(["", "-"]) + str(small), 0.7, 0.5)],
                " per gram",
            )
        case "minus":
            amount = f"{large}.{cents}"
            forms = [f"{dash}{sign}{amount}", f"{sign}{dash}{amount}", f"{amount}-", dash + amount]
            before = rng.choice(["Balance ", "Refund: ", "Change" + " " * 12])
            return before, [Run(rng.choice([*forms, f"{dash}{small}°C"]))], ""
        case "comma":
            amount = rng.choice([f"0,{large}", f"{small},5", f"{small},{cents}"])
            return "Dose ", [Run(amount)], rng.choice([" mg", " ml"])
        case "range":
            between = rng.choice([" - ", " \u2013 ", "-", " -"])
            return "Every ", [Run(f"{small}{between}{small + rng.randint(1, 6)}")], " hours"
    before, after = rng.choice([("Type ", " diabetes"), ("Stage ", ""), ("Part ", " of the form")])
    return before, [Run(rng.choice(["II", "II", "III", "IV", "VI", "VII"]))], after


def photo_of(rows: list[list[Run]], font: Font, size_px: int, rng: Random) -> np.ndarray:
    """Tilted, blurred and unevenly lit. Only the second row, or a lone one, can be large."""
    ink, baseline = np.zeros((1000, 2200), np.uint8), 350
    for index, each in enumerate(rows):
        px = size_px if index == min(1, len(rows) - 1) else min(size_px, 36)
        line, baseline = typeset(each, font, px)[0], baseline + round(px * rng.uniform(1.2, 1.6))
        ink[baseline - 2 * px : baseline + px, 200 - px :][:, : line.shape[1]] |= line
    left, top, width, height = cv2.boundingRect(ink)
    size = max(640, width + 160), max(480, height + 200)
    view = cv2.getRotationMatrix2D((left + width / 2, top + height / 2), rng.uniform(-9, 9), 1)
    view[:, 2] += np.array(size) / 2 - (left + width / 2, top + height / 2)
    slant = np.array([[rng.uniform(-1e-4, 1e-4), rng.uniform(-1e-4, 1e-4), 1]])
    seen = cv2.warpPerspective(
        ink, np.vstack([np.eye(3)[:2], slant]) @ np.vstack([view, [0, 0, 1]]), size
    )
    cover = cv2.GaussianBlur(seen, (0, 0), size_px**0.75 * rng.uniform(0.03, 0.11))[..., None] / 255
    paper, dark = rng.choice([((240,) * 3, 25)] * 4 + [((250, 230, 40), 20), ((25, 50, 120), 240)])
    light = np.linspace(1, rng.uniform(0.65, 1), size[0])[:, None]
    grain = np.random.default_rng(rng.getrandbits(32)).normal(0, 4, cover.shape)
    return ((paper + (dark - np.array(paper)) * cover) * light + grain).clip(0, 255).astype("B")


def number_words(spoken: str, around: str) -> list[str]:
    """What is left when the words around the number are taken away, even if slightly misread."""
    said = re.findall(r"\d+(?:[.,]\d+)*|[^\W\d]+", spoken.lower())
    known = set(re.findall(r"[a-z]+", pronounced(f"{around} {' '.join(NEIGHBOURS)}").lower()))
    return [w for w in said if w[0].isdigit() or not any(w[:4] == k[:4] for k in known)]


def verdict(spoken: str, printed: str, around: str) -> str:
    said, wanted = (number_words(each, around) for each in (spoken, pronounced(printed)))
    if said == wanted:
        return "right"
    if re.search("unclear|can't read", spoken):
        numbers, true = ([w for w in each if w[0].isdigit()] for each in (said, wanted))
        return (
            "right"
            if said[: len(wanted)] == wanted
            else "wrong"
            if set(numbers) - set(true)
            else "unclear"
        )
    return "wrong" if said else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=800)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for those that were not right")
    options = parser.parse_args()
    assistant, rng = Assistant(Settings()), Random(options.seed)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for index in range(options.pictures):
        kind, font = KINDS[index % len(KINDS)], any_font(rng, held_out=True)
        before, number, after = number_of(kind, rng, font)
        size_px = rng.randint(50, 170) if kind == "cents" else rng.randint(20, 48)
        rows = [[Run(rng.choice(NEIGHBOURS))] for _ in range(rng.randint(1, 2))]
        rows.insert(1, [Run(before), *number, Run(after)])
        picture = photo_of(rows, font, size_px, rng)
        printed = before + "".join(r.text if r.means is None else r.means for r in number) + after
        result = assistant.read(picture)
        outcome = verdict(result.spoken, printed, before + after)
        counts[kind][outcome] += 1
        if outcome != "right":
            print(f"{index} {outcome}, {font.file.stem} {size_px}: {printed!r} {result.text!r}")
            if options.keep:
                Image.fromarray(picture).save(options.keep / f"{index}.png")
    for kind, count in (*counts.items(), ("all", sum(counts.values(), Counter()))):
        print(kind, {name: f"{n / count.total():.1%}" for name, n in count.most_common()})


if __name__ == "__main__":
    main()
