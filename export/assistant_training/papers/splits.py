"""Which pictures teach, which steer, and which are kept for the test."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

from assistant_training.datasets import DataError, Example

DEV_MARKS = ("dev", "val", "valid", "validation")
DEV_SHARE, MOST_DEV_PICTURES = 0.1, 300


@dataclass(frozen=True)
class Splits:
    train: list[Example]
    dev: list[Example]
    test: list[Example]

    def write_test(self, file: Path) -> None:
        labels = ({"file": str(e.picture), "captions": e.captions} for e in self.test)
        file.write_text("".join(f"{json.dumps(label)}\n" for label in labels), encoding="utf-8")


def split(
    marked: dict[str, list[Example]], train_percent: int | None, limit: int | None, seed: int
) -> Splits:
    """By the data's own marks, unless a percentage is given. No picture is in two splits."""
    rng = random.Random(seed)
    if train_percent:
        pictures = list({e.picture: e for group in marked.values() for e in group}.values())
        rng.shuffle(pictures)
        cut = len(pictures) * train_percent // 100
        train, dev, test = pictures[:cut], [], pictures[cut:]
    else:
        test = marked.get("test", [])
        dev = [e for name in DEV_MARKS for e in marked.get(name, [])]
        dev = _without(dev, test)
        train = _without(marked.get("train") or marked.get("", []), [*dev, *test])
        if not train:
            raise DataError(
                "No picture is marked for training. Mark some as train, or add: --split 90/10"
            )
        rng.shuffle(train)
    train = train[:limit]
    if dev:
        return Splits(train, dev[:limit], test)
    held = min(max(1, round(DEV_SHARE * len(train))), MOST_DEV_PICTURES)
    return Splits(train[held:], train[:held], test)


def unused_marks(marked: dict[str, list[Example]]) -> list[str]:
    return sorted(marked.keys() - {"train" if "train" in marked else "", "test", *DEV_MARKS})


def _without(examples: list[Example], others: list[Example]) -> list[Example]:
    taken = {example.picture for example in others}
    return [example for example in examples if example.picture not in taken]
