"""The real photos that drawn pictures are set among."""

import json
from pathlib import Path
from random import Random

import numpy as np

from assistant.sources.pictures import Document

TRAINING_PHOTOS = 200  # of each set; the rest of COCO is kept for scoring


def training_photos(labels: Path) -> tuple[list[np.ndarray], list[str]]:
    """And their captions, if they have any."""
    rows = [json.loads(line) for line in labels.read_text().splitlines()]
    rows = [row for row in rows if row.get("split", "train") == "train"]
    if "split" in rows[0]:
        Random(0).shuffle(rows)
    rows = rows[:TRAINING_PHOTOS]
    photos = [Document(labels.parent / row["file"]).page() for row in rows]
    return photos, [caption for row in rows for caption in row.get("captions", ())]
