"""A frozen image network as an ONNX graph: pixels in, a grid of features out."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from assistant.config import USER_FOLDERS
from assistant.errors import ModelError
from assistant.models.bundle import VISION
from assistant.models.files import exclusive, whole_folder
from assistant.models.sessions import open_session
from assistant.progress import Progress, Report
from assistant_training.papers.onnx_export import require_agreement, write_graph

NASNET = "nasnet-mobile"
SIDE_PX = 224
IMAGENET_MEAN, IMAGENET_STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class Encoder(torch.nn.Module):
    def __init__(
        self, network: torch.nn.Module, mean: Sequence[float], std: Sequence[float]
    ) -> None:
        super().__init__()
        self.network = network
        self.register_buffer("mean", 255 * torch.tensor(mean))
        self.register_buffer("std", 255 * torch.tensor(std))

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        """RGB bytes, [side, side, 3], to [places, channels]."""
        normal = ((pixels.float() - self.mean) / self.std).permute(2, 0, 1)[None]
        return self.network(normal)[0].flatten(1).T


def encoder_graph(name: str, report: Report) -> Path:
    """Made once and kept, so that later training needs no network."""
    name = name.lower().removeprefix("timm/")
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise _unknown(name)
    folder = USER_FOLDERS.user_cache_path / "encoders" / name
    with exclusive(folder, report):
        if not folder.exists():
            report(Progress(f"Downloading and preparing the encoder {name}, which is needed once."))
            encoder = load_encoder(name)
            with whole_folder(folder) as partial:
                export_encoder(encoder, partial / VISION)
    return folder / VISION


def load_encoder(name: str, *, pretrained: bool = True) -> Encoder:
    try:
        return (_nasnet(pretrained) if name == NASNET else _from_timm(name, pretrained)).eval()
    except ModelError:
        raise
    except Exception as error:  # each library wraps a failed download in classes of its own
        raise ModelError(
            f"Could not download the encoder {name}. Check the internet connection, or choose "
            "another with --encoder, such as mobilenetv3_large_100.ra_in1k."
        ) from error


def export_encoder(encoder: Encoder, graph: Path) -> None:
    pixels = np.random.default_rng(0).integers(0, 256, (SIDE_PX, SIDE_PX, 3), np.uint8)
    write_graph(encoder, {"pixels": torch.from_numpy(pixels)}, graph)
    expected = encoder(torch.from_numpy(pixels)).detach().numpy()
    require_agreement(open_session(graph).run(None, {"pixels": pixels})[0], expected, "encoder")


def _nasnet(pretrained: bool) -> Encoder:
    from pytorchcv.models.nasnet import nasnet_4a1056

    downloads = str(USER_FOLDERS.user_cache_path / "pytorchcv")
    network = nasnet_4a1056(pretrained=pretrained, root=downloads).features
    network.final_pool = torch.nn.Identity()
    return Encoder(network, IMAGENET_MEAN, IMAGENET_STD)


def _from_timm(name: str, pretrained: bool) -> Encoder:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
    import timm

    if not timm.is_model(name) or not timm.list_pretrained(name if "." in name else f"{name}.*"):
        raise _unknown(name)
    network = timm.create_model(name, pretrained=pretrained).eval()
    network.forward = network.forward_features
    try:
        shape = network(torch.zeros(1, 3, SIDE_PX, SIDE_PX)).shape
    except AssertionError, RuntimeError:
        shape = ()
    if len(shape) != 4 or shape[1] != network.num_features:
        raise ModelError(
            f"The encoder {name} gives no grid of features for a picture of {SIDE_PX} pixels. "
            "Choose a convolutional one, such as resnet18.a1_in1k."
        )
    return Encoder(network, network.pretrained_cfg["mean"], network.pretrained_cfg["std"])


def _unknown(name: str) -> ModelError:
    return ModelError(
        f"There is no encoder called {name}. Give {NASNET}, or the name of a timm model, "
        "such as vgg16.tv_in1k or mobilenetv3_large_100.ra_in1k."
    )
