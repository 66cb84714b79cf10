"""Captions that name a person or an animal, of pictures and clips that hold none.

Usage: python benchmarks/inventions.py FOLDER_OR_VIDEO... [--every N]
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from assistant import Assistant, Settings
from assistant.language.english.mentions import mentions


def frames(video: Path) -> Iterator[np.ndarray]:
    capture = cv2.VideoCapture(str(video))
    while (frame := capture.read()[1]) is not None:
        yield cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=10, help="of a video's frames")
    options = parser.parse_args()
    assistant = Assistant(Settings())
    for source in options.sources:
        pictures = (
            sorted(source.iterdir())
            if source.is_dir()
            else islice(frames(source), 0, None, options.every)
        )
        captions = Counter(assistant.describe(each, text=False).caption or "" for each in pictures)
        invented = sum(n for text, n in captions.items() if any(m.is_being for m in mentions(text)))
        print(f"{source}: {invented} of {captions.total()} name a person or an animal")
        for caption, count in captions.most_common():
            print(f"  {count} {caption or '(withheld)'}")


if __name__ == "__main__":
    main()
