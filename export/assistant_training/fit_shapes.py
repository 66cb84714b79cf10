"""Train the network that knows boxes, signs and crossings-out, on drawn patches.

Usage: python -m assistant_training.fit_shapes PHOTOS [--patches N] [--epochs N] [--out FILE]

PHOTOS is a folder of any JPEG photos, whose textures are taught as none of those.
"""

import argparse
from pathlib import Path
from random import Random

import cv2
import numpy as np
import onnx
import torch
from torch import nn

from assistant.vision.text.structure.shapes import GRAPH, PATCH_PX, SHAPES, patch, standardised
from assistant_training.drawn.shapes import example

SHARES = (17, 2, 3, 1.2, 1.4, 6, 0.8, 0.8, 0.8, 0.8, 0.4)  # of each shape
PHOTO_SHARE = 0.12
BATCH = 128


def network() -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs, stride in ((1, 12, 2), (12, 20, 1), (20, 32, 2), (32, 40, 2)):
        layers += [nn.Conv2d(inputs, outputs, 3, stride, 1), nn.BatchNorm2d(outputs), nn.ReLU()]
    width = 40 * (PATCH_PX // 8) ** 2
    head = [nn.Flatten(), nn.Linear(width, 64), nn.ReLU(), nn.Linear(64, len(SHAPES))]
    return nn.Sequential(*layers, *head)


def textures(folder: Path, count: int, rng: Random) -> list[np.ndarray]:
    files, patches = sorted(folder.rglob("*.jpg"))[:200], []
    for file in files:
        grey = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)
        assert grey is not None
        corners = cv2.goodFeaturesToTrack(grey, count // len(files), 0.01, 8)
        for x, y in () if corners is None else corners[:, 0].tolist():
            patches.append(patch(grey, x, y, rng.uniform(20, 70)))
    return patches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--patches", type=int, default=100_000)
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--out", type=Path, default=GRAPH)
    options, rng = parser.parse_args(), Random(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    kinds = rng.choices(range(len(SHAPES)), SHARES, k=options.patches)
    others = textures(options.photos, round(PHOTO_SHARE * options.patches), rng)
    patches = np.stack([*(example(SHAPES[kind], rng) for kind in kinds), *others])
    inputs, truth = torch.tensor(standardised(patches)), torch.tensor(kinds + [0] * len(others))
    spare, model = options.patches // 20, network().to(memory_format=torch.channels_last)
    batches = [
        batch
        for _ in range(options.epochs)
        for batch in (spare + torch.randperm(len(truth) - spare)).split(BATCH)
    ]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=len(batches))
    for batch in batches:
        loss = nn.functional.cross_entropy(model(inputs[batch]), truth[batch], label_smoothing=0.01)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    is_right = model.eval()(inputs[:spare]).argmax(1) == truth[:spare]
    for kind, shape in enumerate(SHAPES):
        print(f"{shape}: {is_right[truth[:spare] == kind].float().mean():.1%} of those held out")
    torch.onnx.export(
        nn.Sequential(model, nn.Softmax(1)).eval(),
        (inputs[:2],),
        options.out,
        input_names=["patches"],
        dynamic_shapes=({0: "count"},),
        external_data=False,
        verbose=False,
    )
    _without_traces(options.out)


def _without_traces(graph: Path) -> None:
    """The exporter notes the source file of every node."""
    model = onnx.load(graph)
    for part in (model.graph, *model.graph.node, *model.graph.value_info, *model.graph.initializer):
        part.ClearField("metadata_props")
    onnx.save(model, graph)


if __name__ == "__main__":
    main()
