"""Train the glyph reader on drawn print. It is a small head on the recogniser's frozen features.

Usage: python -m assistant_training.fit_glyphs COCO/labels.jsonl GROCERIES/labels.jsonl
"""

import argparse
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn
from torch.nn import functional

from assistant.models.sessions import Hardware, open_session
from assistant.vision.text.detect import DETECTOR, Detector
from assistant.vision.text.glyphs import GLYPHS, KINDS, STEP_PX
from assistant.vision.text.recognise import (
    GLYPH_HEAD,
    HEIGHT_PX,
    RECOGNISER,
    network_input,
    shipped_model,
)
from assistant.vision.text.strips import cut_out
from assistant_training.drawn.photos import training_photos
from assistant_training.drawn.strips import Example, example

# Inside the recogniser: [1, 192, 6, steps], which still knows heights, and [1, 384, 3, steps].
MIDDLE, LATE = "p2o.pd_op.add.51.0", "p2o.pd_op.add.64.0"
WIDTH = 128
DILATIONS = (1, 1, 2, 4)
BATCH = 32
STORED_STEPS_A_UNIT = 20  # features are kept as bytes, in units of their spread


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.rows = nn.Linear(192, 40)
        self.middle = nn.Linear(6 * 40, WIDTH)
        self.late = nn.Linear(384, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(len(DILATIONS) + 1))
        self.blocks = nn.ModuleList(
            nn.Conv1d(WIDTH, WIDTH, 5, padding=2 * gap, dilation=gap) for gap in DILATIONS
        )
        self.scores = nn.Linear(WIDTH, len(GLYPHS) + len(KINDS))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        """[lines, steps, 6 * 192 + 384] to scores of glyphs, then of kinds of writing."""
        rows = self.rows(x[..., : 6 * 192].unflatten(2, (6, 192))).relu().flatten(2)
        x = self.middle(rows) + self.late(x[..., 6 * 192 :])
        for norm, block in zip(self.norms, self.blocks, strict=False):
            seen = functional.dropout1d(norm(x).relu().mT, 0.08, self.training)
            x = x + block(seen).mT
        return self.scores(self.norms[-1](x).relu())


@dataclass(frozen=True)
class Line:
    features: np.ndarray  # [steps, channels], int8
    glyphs: list[int]  # none, where they are not to be learned
    allowed: np.ndarray  # [steps, glyphs]: a glyph may be given only where it is
    kinds: np.ndarray  # [steps]; -1 where unknown


class Features:
    def __init__(self) -> None:
        outputs = [helper.make_empty_tensor_value_info(name) for name in (MIDDLE, LATE)]
        more = onnx.ModelProto(graph=onnx.GraphProto(output=outputs)).SerializeToString()
        file = shipped_model(RECOGNISER)
        self._session = open_session(file, Hardware(threads=1), file.read_bytes() + more)

    def of(self, crop: np.ndarray) -> np.ndarray:
        middle, late = self._session.run([MIDDLE, LATE], {"x": network_input(crop)})
        return np.hstack([middle[0].T.reshape(middle.shape[3], -1), late[0].mean(1).T])


def labelled(drawn: Example, features: np.ndarray) -> Line:
    centres_px = (np.arange(len(features)) + 0.5) * STEP_PX
    allowed = np.zeros((len(features), len(GLYPHS)), bool)
    allowed[:, 0] = True
    for each in drawn.glyphs or ():
        middle_px, reach_px = (each.left_px + each.right_px) / 2, (each.right_px - each.left_px) / 2
        allowed[abs(centres_px - middle_px) < max(reach_px, 7), GLYPHS.index(each.character)] = True
    kinds = np.full(len(features), -1)
    for kind, left_px, right_px in drawn.kinds:
        kinds[(centres_px > left_px) & (centres_px < right_px)] = kind
    glyphs = [GLYPHS.index(each.character) for each in drawn.glyphs or ()]
    stored = np.rint(features * STORED_STEPS_A_UNIT).clip(-127, 127).astype(np.int8)
    return Line(stored, glyphs, allowed, kinds)


def loss_of(head: Head, lines: list[Line]) -> torch.Tensor:
    def stacked(name: str) -> torch.Tensor:
        return torch.from_numpy(np.stack([getattr(line, name) for line in lines]))

    with torch.autocast("cpu", torch.bfloat16):
        scores = head(stacked("features").bfloat16() / STORED_STEPS_A_UNIT).float()
    glyphs, kinds = scores.split([len(GLYPHS), len(KINDS)], 2)
    chances = glyphs.log_softmax(2) - 12 * ~stacked("allowed")
    lengths = torch.tensor([len(line.glyphs) for line in lines])
    targets = torch.tensor([glyph for line in lines for glyph in line.glyphs])
    # PyTorch's gradient assumes chances that sum to one, so the mask's cost is added apart.
    spelling = functional.ctc_loss(
        chances.log_softmax(2).transpose(0, 1), targets.long(),
        torch.full((len(lines),), scores.shape[1]), lengths, reduction="none", zero_infinity=True,
    ) - chances.logsumexp(2).sum(1)  # fmt: skip
    writing = functional.cross_entropy(kinds.mT, stacked("kinds"), ignore_index=-1, reduction="sum")
    return ((spelling * (lengths > 0)).sum() + 0.06 * writing) / BATCH


def fitted(lines: list[Line], epochs: int) -> Head:
    torch.manual_seed(0)
    head, rng, by_width = Head(), Random(0), defaultdict(list)
    for line in lines:
        by_width[len(line.features)].append(line)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    steps = epochs * sum(-(-len(group) // BATCH) for group in by_width.values())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.1)
    for epoch in range(epochs):
        groups = [rng.sample(group, len(group)) for group in by_width.values()]
        batches = [group[i : i + BATCH] for group in groups for i in range(0, len(group), BATCH)]
        losses = []
        for batch in rng.sample(batches, len(batches)):
            optimiser.zero_grad()
            (loss := loss_of(head, batch)).backward()
            nn.utils.clip_grad_norm_(head.parameters(), 3)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
    return head.eval()


def fragment(head: Head, mean: np.ndarray, spread: np.ndarray) -> bytes:
    """Nodes that hang on the recogniser's graph, to be joined to its bytes."""
    graph = onnx.GraphProto()

    def op(kind: str, *inputs: str | np.ndarray | torch.Tensor, **attributes: object) -> str:
        names = [each if isinstance(each, str) else constant(each) for each in inputs]
        output = f"glyphs.{len(graph.node)}"
        graph.node.append(helper.make_node(kind, names, [output], **attributes))  # type: ignore[arg-type]
        return output

    def constant(values: np.ndarray | torch.Tensor) -> str:
        array = values if isinstance(values, np.ndarray) else values.detach().numpy()
        name, is_float = f"glyphs.constant{len(graph.initializer)}", array.dtype.kind == "f"
        graph.initializer.append(
            numpy_helper.from_array(array.astype("e" if is_float else "q"), name)
        )
        return op("Cast", name, to=onnx.TensorProto.FLOAT) if is_float else name

    def linear(x: str, layer: nn.Linear) -> str:
        return op("Add", op("MatMul", x, layer.weight.T), layer.bias)

    def active(x: str, norm: nn.LayerNorm) -> str:
        x = op("Sub", x, op("ReduceMean", x, axes=[-1]))
        variance = op("Add", op("ReduceMean", op("Mul", x, x), axes=[-1]), np.array(norm.eps))
        x = op("Mul", op("Div", x, op("Sqrt", variance)), norm.weight)
        return op("Relu", op("Add", x, norm.bias))

    def standard(x: str, part: slice, shape: tuple[int, ...]) -> str:
        return op("Div", op("Sub", x, mean[part].reshape(shape)), spread[part].reshape(shape))

    rows = standard(op("Transpose", MIDDLE, perm=[0, 3, 2, 1]), slice(6 * 192), (6, 192))
    rows = op("Reshape", op("Relu", linear(rows, head.rows)), np.array([0, 0, -1]))
    late = op("Transpose", op("ReduceMean", LATE, axes=[2], keepdims=0), perm=[0, 2, 1])
    late = standard(late, slice(6 * 192, None), (384,))
    x = op("Add", linear(rows, head.middle), linear(late, head.late))
    for norm, block, gap in zip(head.norms, head.blocks, DILATIONS, strict=False):
        seen = op("Transpose", active(x, norm), perm=[0, 2, 1])
        seen = op("Conv", seen, block.weight, block.bias, dilations=[gap], pads=[2 * gap] * 2)
        x = op("Add", x, op("Transpose", seen, perm=[0, 2, 1]))
    scores = linear(active(x, head.norms[-1]), head.scores)
    for span in ((0, len(GLYPHS)), (len(GLYPHS), len(GLYPHS) + len(KINDS))):
        chances = op("Softmax", op("Gather", scores, np.arange(*span), axis=2), axis=2)
        graph.output.append(helper.make_empty_tensor_value_info(chances))
    return onnx.ModelProto(graph=graph).SerializeToString()


def real_parts(*labels: Path) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Photos, and all that the detector takes for print in them."""
    photos = [photo for each in labels for photo in training_photos(each)[0]]
    detector = Detector(shipped_model(DETECTOR), Hardware())
    found = ((photo, strip) for photo in photos for strip in detector.find(photo, lambda: None))
    return photos, [cut_out(photo, strip.facing(0), HEIGHT_PX) for photo, strip in found]


def drawn_lines(
    photos: list[np.ndarray], scraps: list[np.ndarray], count: int, seed: int
) -> tuple[list[Line], np.ndarray, np.ndarray]:
    """And the mean and spread that their features were scaled by."""
    features, rng = Features(), Random(0)
    sample = np.vstack([features.of(example(rng, photos, scraps).crop) for _ in range(200)])
    mean, spread, rng = sample.mean(0), sample.std(0) + 0.01, Random(seed)
    examples = (example(rng, photos, scraps) for _ in range(count))
    return [labelled(e, (features.of(e.crop) - mean) / spread) for e in examples], mean, spread


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="+", help="labels.jsonl of each set")
    parser.add_argument("--lines", type=int, default=90_000)
    parser.add_argument("--epochs", type=int, default=8)
    options = parser.parse_args()
    lines, mean, spread = drawn_lines(*real_parts(*options.photos), options.lines, seed=1)
    GLYPH_HEAD.write_bytes(fragment(fitted(lines, options.epochs), mean, spread))


if __name__ == "__main__":
    main()
