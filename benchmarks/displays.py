"""Drawn seven-segment displays in whole photos: read right, declined, or read wrong.

Usage: python benchmarks/displays.py COCO/labels.jsonl [--pictures N] [--seed N]
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

from assistant import Assistant, Settings
from assistant.sources.pictures import Document
from assistant_training.drawn.photos import TRAINING_PHOTOS
from assistant_training.drawn.segments import any_reading, segment_face
from assistant_training.drawn.segments_photo import Pose, photographed

SIZE = (800, 600)
NUMBER = re.compile(r"-?\d+(?:[.,:]\d+)*")


def unseen_photos(labels: Path) -> list[np.ndarray]:
    rows = [json.loads(line) for line in labels.read_text().splitlines()][TRAINING_PHOTOS:]
    return [Document(labels.parent / row["file"]).page() for row in rows]


def displays(photos: list[np.ndarray], rng: Random) -> Iterator[tuple[str, np.ndarray]]:
    while True:
        text = any_reading(rng)
        face = segment_face(rng, text, 100)
        if NUMBER.fullmatch(text.split("°")[0]) and not face.has_other_rows:
            most_px = min(170, 0.7 * SIZE[0] * face.digit_px / (face.right_px - face.left_px))
            x_px, y_px = (side * rng.uniform(0.4, 0.6) for side in SIZE)
            pose = Pose(x_px, y_px, rng.uniform(28, most_px), angle=rng.gauss(0, 0.08))
            yield text, photographed(face, pose, SIZE, photos, rng)


def outcome(shown: str, read: str) -> str:
    numbers = NUMBER.findall(read)
    return "right" if NUMBER.findall(shown)[0] in numbers else "wrong" if numbers else "declined"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="labels.jsonl of the backgrounds")
    parser.add_argument("--pictures", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    assistant, counts = Assistant(Settings()), Counter[str]()
    drawn = displays(unseen_photos(options.photos), Random(options.seed))
    for _ in range(options.pictures):
        shown, picture = next(drawn)
        read = assistant.read(picture).text
        counts[outcome(shown, read)] += 1
        if outcome(shown, read) == "wrong":
            print(f"{shown} was read as {read!r}")
    print(", ".join(f"{count} {name}" for name, count in counts.most_common()))


if __name__ == "__main__":
    main()
