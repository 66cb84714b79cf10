"""Train the probe that tells a scene from a page, a screen or a ruined photo.

Usage: python -m assistant_training.fit_views MODEL COCO/labels.jsonl GROCERIES/labels.jsonl
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from safetensors.numpy import save

from assistant.config import ModelSettings
from assistant.findings import View
from assistant.models.bundle import open_bundle
from assistant.models.folders import bundle_folder
from assistant.vision.caption import Captioner
from assistant.vision.views import VIEWS, probe_file, summary
from assistant_training.augment import badly_taken, blurred, exposed
from assistant_training.drawn import printed, spoilt
from assistant_training.drawn.photos import training_photos

WEIGHT_DECAY = 0.05
_DRAWN = {"page": 12, "label": 6, "sign": 9, "screen": 10, "display": 3}
_SHARES = {"scene": 40, "blurry": 9, "bright": 4, "covered": 10} | _DRAWN


def examples(coco: Path, groceries: Path, seed: int) -> Iterator[tuple[np.ndarray, View]]:
    rng, noise = Random(seed), np.random.default_rng(seed)
    (scenes, sentences), (goods, _) = training_photos(coco), training_photos(groceries)

    def photo() -> np.ndarray:
        return rng.choice(rng.choice([scenes, scenes, goods]))

    def drawn(view: str, *, may_be_flat: bool) -> np.ndarray:
        flat = np.asarray(getattr(printed, view)(rng, sentences, photo()))
        if may_be_flat and rng.random() < (0.5 if view == "screen" else 0.25):
            return flat
        around = spoilt.part_of(photo(), rng, 0.01, rng.choice([0.02, 0.2, 0.8]))
        seen = printed.photographed(flat, around, rng, 30 * (view == "screen"))
        return badly_taken(seen, noise) if rng.random() < 0.5 else seen

    def scene() -> np.ndarray:
        near = spoilt.part_of(photo(), rng, 0.5, 1)
        match rng.randrange(7):
            case 0 | 1:
                return badly_taken(near, noise)
            case 2:
                return exposed(
                    blurred(near, rng.uniform(0.002, 0.005)), rng.uniform(0.3, 1), 3, noise
                )
            case 3:
                return spoilt.with_finger(near, rng, rng.uniform(0.02, 0.14))
        return rng.choice([near, photo(), photo()])

    while True:
        view = rng.choices(list(_SHARES), list(_SHARES.values()))[0]
        if view == "scene" or view in _DRAWN:
            picture = scene() if view == "scene" else drawn(view, may_be_flat=True)
        else:
            picture = rng.choice([photo(), drawn(rng.choice(list(_DRAWN)), may_be_flat=False)])
            if view == "covered":
                picture = spoilt.with_finger(picture, rng, rng.uniform(0.38, 0.92))
            else:
                picture = getattr(spoilt, f"too_{view}")(picture, rng)
        file = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(60, 98)])[1]
        yield np.asarray(cv2.imdecode(file, 1)), VIEWS[VIEWS.index(view)]


def fitted(summaries: np.ndarray, views: list[View]) -> dict[str, np.ndarray]:
    """Softmax regression, with the scaling of its input folded into the weights."""
    mean, spread = summaries.mean(0), summaries.std(0) + 1e-6
    x = torch.from_numpy((summaries - mean) / spread).float()
    wanted = torch.tensor([VIEWS.index(view) for view in views])
    weight = torch.zeros(x.shape[1], len(VIEWS), requires_grad=True)
    bias = torch.zeros(len(VIEWS), requires_grad=True)
    optimiser = torch.optim.LBFGS([weight, bias], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        value = torch.nn.functional.cross_entropy(x @ weight + bias, wanted)
        (value := value + WEIGHT_DECAY * weight.square().sum()).backward()
        return value

    optimiser.step(loss)
    scaled = weight.detach().numpy() / spread[:, None]
    return {"weight": np.ascontiguousarray(scaled), "bias": bias.detach().numpy() - mean @ scaled}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("coco", type=Path)
    parser.add_argument("groceries", type=Path)
    parser.add_argument("--pictures", type=int, default=1800)
    options = parser.parse_args()
    bundle = open_bundle(bundle_folder(ModelSettings(name=options.model)))
    captioner, drawn = Captioner(bundle), examples(options.coco, options.groceries, seed=0)
    pairs = (next(drawn) for _ in range(options.pictures))
    seen = [(summary(captioner.look(picture)), view) for picture, view in pairs]
    probe = fitted(np.array([each for each, _ in seen]), [view for _, view in seen])
    probe_file(bundle.manifest.source_sha256).write_bytes(save(probe))


if __name__ == "__main__":
    main()
