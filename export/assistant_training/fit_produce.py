"""Train the probe that tells kinds of fruit and vegetables apart.

Usage: python -m assistant_training.fit_produce MODEL GROCERIES/labels.jsonl
"""

import argparse
import json
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from assistant.config import ModelSettings
from assistant.language.english.goods import goods_printed
from assistant.models.bundle import open_bundle
from assistant.models.folders import bundle_folder
from assistant.sources.pictures import Document
from assistant.vision.caption import Captioner
from assistant.vision.produce import KIND, probe_file, summary, whitened

SHRINKAGE = 0.6  # of the covariance within kinds, towards a sphere
WAYS = 100


def kind_of(row: dict[str, str]) -> str | None:
    """None for a packet, which would teach it that every carton is one of these."""
    of_kind, of_name = goods_printed(row["kind"]), goods_printed(row["name"])
    return (of_name or of_kind)[-1].name if of_kind and of_kind[-1].is_produce else None


def fitted(summaries: np.ndarray, kinds: list[str]) -> dict[str, np.ndarray]:
    means = {kind: summaries[np.array(kinds) == kind].mean(0) for kind in sorted(set(kinds))}
    within = summaries - np.array([means[kind] for kind in kinds])
    _, sizes, ways = np.linalg.svd(within, full_matrices=False)
    sphere = SHRINKAGE * (sizes**2).sum() / summaries.shape[1]
    damping = 1 - np.sqrt(sphere / (sphere + (1 - SHRINKAGE) * sizes[:WAYS] ** 2))
    weights = {
        "centre": np.mean(list(means.values()), 0),
        "ways": np.sqrt(damping)[:, None] * ways[:WAYS],
    }
    weights |= {KIND + kind: whitened(mean, weights) for kind, mean in means.items()}
    return {name: array.astype(np.float16, order="C") for name, array in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("groceries", type=Path)
    options = parser.parse_args()
    bundle = open_bundle(bundle_folder(ModelSettings(name=options.model)))
    captioner, summaries, kinds = Captioner(bundle), [], []
    for row in map(json.loads, options.groceries.read_text().splitlines()):
        if row["split"] == "train" and (kind := kind_of(row)):
            picture = Document(options.groceries.parent / row["file"]).page()
            summaries.append(summary(captioner.look(picture)))
            kinds.append(kind)
    probe_file(bundle.manifest.source_sha256).write_bytes(save(fitted(np.array(summaries), kinds)))


if __name__ == "__main__":
    main()
