"""How often the picture check withholds good photos, and passes ruined ones.

Usage: python benchmarks/picture_check.py DATA [--limit N]
"""

import argparse
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from assistant.sources.pictures import Document
from assistant.vision.check import find_problem
from assistant.vision.resize import resized, scaled
from assistant_training.augment import badly_taken, blurred, exposed, shaken
from assistant_training.datasets import load_examples

Change = Callable[[np.ndarray], np.ndarray]
RNG = np.random.default_rng(0)


def spot(picture: np.ndarray, radius_share: float) -> np.ndarray:
    """1 near a random middling point, fading to 0: [height, width, 1]."""
    height, width = picture.shape[:2]
    ys, xs = np.ogrid[:height, :width]
    distance = np.hypot(xs - width * RNG.uniform(0.3, 0.7), ys - height * RNG.uniform(0.3, 0.7))
    return np.exp(-((distance / (radius_share * max(height, width))) ** 4))[..., None]


def too_close(picture: np.ndarray) -> np.ndarray:
    height, width = picture.shape[:2]
    middle = picture[height // 3 : -height // 3, width // 3 : -width // 3]
    return blurred(resized(middle, width, height), RNG.uniform(0.007, 0.02))


def flash(picture: np.ndarray) -> np.ndarray:
    soft = blurred(picture, RNG.uniform(0.003, 0.012))
    return exposed(soft + 300 * spot(picture, RNG.uniform(0.4, 0.6)), RNG.uniform(1, 2), 1, RNG)


def finger(picture: np.ndarray) -> np.ndarray:
    glow = (0.3 + 0.7 * spot(picture, 0.5)) * (RNG.uniform(80, 255), RNG.uniform(10, 60), 20)
    return exposed(glow, 1, RNG.uniform(1, 8), RNG)


def shallow_focus(picture: np.ndarray) -> np.ndarray:
    sharp = spot(picture, 0.25)
    return (picture * sharp + blurred(picture, 0.02) * (1 - sharp)).astype(np.uint8)


def grainy(picture: np.ndarray) -> np.ndarray:
    return exposed(picture, 1, 2, RNG)


USABLE: dict[str, Change] = {
    "as taken": lambda picture: picture,
    "badly taken": lambda picture: badly_taken(picture, RNG),
    "soft": lambda picture: grainy(blurred(picture, 0.003)),
    "dim": lambda picture: exposed(picture, 0.3, 3, RNG),
    "night": lambda picture: grainy(cv2.pow(picture / 255, 4) * 255),
    "shallow focus": shallow_focus,
    "thumbnail": lambda picture: scaled(picture, 0.2),
}
RUINED: dict[str, Change] = {
    "out of focus": lambda picture: grainy(blurred(picture, RNG.uniform(0.01, 0.03))),
    "too close": lambda picture: grainy(too_close(picture)),
    "swung": lambda picture: shaken(blurred(picture, 0.004), 0.12, RNG.uniform(0, 180)),
    "flash": flash,
    "dark": lambda picture: exposed(picture, RNG.uniform(0.01, 0.07), 3, RNG),
    "finger": finger,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--limit", type=int, default=200)
    options = parser.parse_args()
    examples = load_examples(options.data)[: options.limit]
    pictures = [Document(example.picture).page() for example in examples]
    for kind, changes in (("usable", USABLE), ("ruined", RUINED)):
        for name, change in changes.items():
            problems = Counter(filter(None, (find_problem(change(p)) for p in pictures)))
            share = problems.total() / len(pictures)
            print(f"{kind}, {name}: {share:.1%} withheld {dict(problems)}")


if __name__ == "__main__":
    main()
