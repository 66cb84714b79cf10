"""Train the finder and the reader of seven-segment displays, on drawn ones.

Usage: python -m assistant_training.fit_displays COCO/labels.jsonl GROCERIES/labels.jsonl
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import cv2
import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn
from torch.nn import functional

from assistant.vision.text.display_nets import FINDER, KINDS, READER, SYMBOLS, network_input
from assistant_training.drawn.photos import training_photos
from assistant_training.drawn.segments_lessons import IGNORED, Crop, Scene, crops, scenes

Pair = tuple[int, int]
BATCH = 32
FRESH_A_BATCH = 10  # drawing costs as much as learning, so each picture is shown a few times
POOL = 30_000


class Layer(nn.Module):
    def __init__(
        self, inputs: int, outputs: int, kernel: Pair = (3, 3), stride: Pair = (1, 1), gap: int = 1
    ) -> None:
        super().__init__()
        padding = (kernel[0] - 1) // 2 * (kernel[1] > 1), (kernel[1] - 1) // 2 * gap
        self.conv = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, gap), bias=False)
        self.norm = nn.BatchNorm2d(outputs)
        self.is_residual = inputs == outputs and stride == (1, 1)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        y = self.norm(self.conv(x)).relu()
        return x + y if self.is_residual else y


def new_finder() -> nn.Sequential:
    return nn.Sequential(
        Layer(4, 16, (4, 4), (2, 2)),
        Layer(16, 32, (3, 3), (2, 2)),
        Layer(32, 32, (4, 4), (2, 2)),
        *(Layer(32, 32, gap=gap) for gap in (1, 2, 1)),
        nn.Conv2d(32, 2, 1),
    )


def new_reader() -> nn.Sequential:
    return nn.Sequential(
        Layer(4, 32, (4, 4), (2, 2)),
        Layer(32, 32),
        Layer(32, 48, (4, 4), (2, 2)),
        Layer(48, 48),
        Layer(48, 64, stride=(2, 1)),
        Layer(64, 128, (4, 1)),
        *(Layer(128, 128, (1, 3), gap=gap) for gap in (1, 2, 4, 8, 1)),
        nn.Conv2d(128, len(SYMBOLS) + len(KINDS) + 2, 1),
    )


def _scores[T: (Crop, Scene)](network: nn.Sequential, batch: list[T]) -> torch.Tensor:
    x = torch.from_numpy(np.stack([network_input(each.picture) for each in batch]))
    x = x[:, [*torch.randperm(3).tolist(), 3]]
    with torch.autocast("cpu", torch.bfloat16):
        return network(x.contiguous(memory_format=torch.channels_last)).float()


def _stacked[T: (Crop, Scene)](batch: list[T], name: str) -> torch.Tensor:
    return torch.from_numpy(np.stack([getattr(each, name) for each in batch]))


def finder_loss(network: nn.Sequential, batch: list[Scene]) -> torch.Tensor:
    centre, height = _scores(network, batch).unbind(1)
    wanted = _stacked(batch, "is_centre")
    weights = (wanted != IGNORED) + 2.0 * (wanted == 1)
    finding = functional.binary_cross_entropy_with_logits(centre, wanted.clamp(0), weights)
    error = (height - _stacked(batch, "log_height").float()[:, None, None]).abs()
    return 10 * (finding + (error * (wanted == 1)).mean())


def reader_loss(network: nn.Sequential, batch: list[Crop]) -> torch.Tensor:
    symbols, kinds, geometry = _scores(network, batch)[:, :, 0].split(
        [len(SYMBOLS), len(KINDS), 2], 1
    )
    texts = [each.text or "" for each in batch]
    spelling = functional.ctc_loss(
        symbols.log_softmax(1).permute(2, 0, 1),
        torch.tensor([SYMBOLS.index(each) for text in texts for each in text], dtype=torch.long),
        [symbols.shape[2]] * len(batch), [len(text) for text in texts],
        reduction="none", zero_infinity=True,
    ) * torch.tensor([each.text is not None for each in batch])  # fmt: skip
    # Being told where each symbol lies spares the long search with which CTC begins.
    placing = functional.cross_entropy(symbols, _stacked(batch, "symbols"), ignore_index=IGNORED)
    wanted = _stacked(batch, "kinds")
    telling = functional.cross_entropy(kinds, wanted, ignore_index=IGNORED)
    error = (geometry - _stacked(batch, "geometry")).abs().sum(1)
    return spelling.mean() + 5 * placing + 6 * telling + 15 * (error * (wanted > 0)).mean()


def fitted[T: (Crop, Scene)](
    network: nn.Sequential,
    loss_of: Callable[[nn.Sequential, list[T]], torch.Tensor],
    examples: Iterator[T],
    steps: int,
) -> nn.Sequential:
    network, rng = network.to(memory_format=torch.channels_last), Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.08)
    pool, losses = list(islice(examples, 20 * BATCH)), []
    for step in range(1, steps + 1):
        pool += islice(examples, FRESH_A_BATCH)
        del pool[:-POOL]
        optimiser.zero_grad()
        batch = pool[-FRESH_A_BATCH:] + rng.sample(pool, BATCH - FRESH_A_BATCH)
        (loss := loss_of(network, batch)).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"Step {step}: loss {np.mean(losses[-500:]):.3f}", flush=True)
    return network.eval()


def exported(network: nn.Sequential) -> bytes:
    """With its weights stored at half precision."""
    graph = onnx.GraphProto(name="display")
    shape = (1, 4, "height", "width")
    graph.input.append(helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, shape))

    def op(kind: str, *inputs: str, **attributes: object) -> str:
        output = f"node{len(graph.node)}"
        graph.node.append(helper.make_node(kind, inputs, [output], **attributes))  # type: ignore[arg-type]
        return output

    def constant(values: torch.Tensor) -> str:
        name = f"constant{len(graph.initializer)}"
        graph.initializer.append(numpy_helper.from_array(values.detach().half().numpy(), name))
        return op("Cast", name, to=onnx.TensorProto.FLOAT)

    def convolved(x: str, conv: nn.Conv2d) -> str:
        return op(
            "Conv", x, constant(conv.weight), constant(conv.bias),
            strides=conv.stride, pads=conv.padding * 2, dilations=conv.dilation,
        )  # fmt: skip

    x = "x"
    for layer in network[:-1]:
        y = op("Relu", convolved(x, nn.utils.fuse_conv_bn_eval(layer.conv, layer.norm)))
        x = op("Add", x, y) if layer.is_residual else y
    graph.output.append(helper.make_empty_tensor_value_info(convolved(x, network[-1])))
    opsets = [helper.make_opsetid("", 17)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="+", help="labels.jsonl of each set")
    parser.add_argument("--finder-steps", type=int, default=3000, help="0 keeps the present one")
    parser.add_argument("--reader-steps", type=int, default=16_000, help="likewise")
    options = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    photos = [photo for each in options.photos for photo in training_photos(each)[0]]
    if steps := options.finder_steps:
        torch.manual_seed(0)
        finder = fitted(new_finder(), finder_loss, scenes(photos, Random(1)), steps)
        FINDER.write_bytes(exported(finder))
    if steps := options.reader_steps:
        torch.manual_seed(0)
        reader = fitted(new_reader(), reader_loss, crops(photos, Random(2)), steps)
        READER.write_bytes(exported(reader))


if __name__ == "__main__":
    main()
