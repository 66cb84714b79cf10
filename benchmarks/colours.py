"""Colour names against the xkcd survey's and CSS's, on cloth with shade, weave and noise.

Only names that end in a plain colour word are scored. A checksum of the name puts it in the half
that the borders between names were chosen on, or in the half that was held out.
"""

import argparse
import re
import zlib

import numpy as np
from matplotlib.colors import CSS4_COLORS, XKCD_COLORS, to_rgb

from assistant.language.english.colours import colour_sentence
from assistant.vision.colour import main_colours

# Each plain word, and the words of ours that agree with it.
AGREES = {
    "red": "red|burgundy",
    "pink": "pink",
    "orange": "orange|peach",
    "yellow": "yellow",
    "green": "green",
    "blue": "blue",
    "purple": "purple",
    "violet": "purple",
    "brown": "brown",
    "grey": "grey",
    "black": "black",
    "white": "white",
    "teal": "teal|turquoise",
    "turquoise": "teal|turquoise",
    "beige": "beige|cream",
}


def cloth(rgb: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """In a lit room, so that a dark cloth is not a dark frame."""
    rows, columns = np.mgrid[:240, :320]
    folds = 0.93 + 0.09 * np.sin(columns / 14 + rows / 40)
    weave = 1 + 0.07 * np.sin(rows * 1.9) * np.sin(columns * 1.9)
    picture = rgb * (folds * weave)[..., None] + random.normal(0, 6, (240, 320, 3))
    picture[:30] = 200
    return picture.clip(0, 255).astype(np.uint8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=["chosen-on", "held-out"])
    parser.add_argument("--show", action="store_true", help="list each disagreement")
    arguments, random = parser.parse_args(), np.random.default_rng(0)
    for source, colours in (("xkcd", XKCD_COLORS), ("CSS", CSS4_COLORS)):
        total = agreed = doubled = 0
        for name, value in colours.items():
            is_held_out = zlib.crc32(name.encode()) % 2 == 1
            if is_held_out != (arguments.half == "held-out") or not name.endswith(tuple(AGREES)):
                continue
            said = colour_sentence(main_colours(cloth(255 * np.array(to_rgb(value)), random)))
            # "Blue green" agrees with either, and with teal.
            words = [ours for word, ours in AGREES.items() if word in name]
            words += [AGREES["teal"]] * ("blue" in name and "green" in name)
            agrees = bool(re.search("|".join(words), said.lower()))
            total, agreed, doubled = total + 1, agreed + agrees, doubled + (" and " in said)
            if arguments.show and (not agrees or " and " in said):
                print(f"  {name} {value}: {said}")
        print(f"{source}: {agreed} of {total} agree; {doubled} are given a second colour")


if __name__ == "__main__":
    main()
