"""A bundle: a folder of ONNX graphs, a tokenizer, a prompt, and the manifest that lists them."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

from assistant.errors import ModelError, reason
from assistant.models.files import is_intact

FORMAT_VERSION = 1
KIND = "smolvlm"
MANIFEST = "manifest.json"
VISION = "vision.onnx"
DECODER = "decoder.onnx"
PROBE = "saturation.onnx"
EMBEDDINGS = "embeddings.npy"
TOKENIZER = "tokenizer.json"
PROMPT = "prompt.safetensors"


@dataclass(frozen=True)
class Preprocessing:
    """The picture is squashed to a square, cut into patches, and fed in square groups of them."""

    side_px: int
    patch_px: int
    group_patches: int


@dataclass(frozen=True)
class DecoderShape:
    layers: int
    cache_heads: int
    head_width: int
    max_positions: int
    end_token: int


@dataclass(frozen=True)
class Manifest:
    source: str
    source_sha256: str
    licence: str
    recipe: int
    precision: str
    prompt: str  # "tuned" or "plain"
    opening: str  # the start of the caption, where the prompt itself ends with it
    preprocessing: Preprocessing
    decoder: DecoderShape
    checksums: dict[str, str]
    format_version: int = FORMAT_VERSION
    kind: str = KIND

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest

    def verify(self) -> None:
        """A flipped bit in the weights would give wrong captions and no error, so check it all."""
        checksums = self.manifest.checksums
        try:
            with ThreadPoolExecutor() as pool:
                sound = pool.map(
                    lambda name: is_intact(self.folder / name, checksums[name]), checksums
                )
                damaged = [name for name, ok in zip(checksums, sound, strict=True) if not ok]
        except OSError as error:
            raise _damaged(self.folder, f"it cannot be read, {reason(error)}") from error
        if damaged:
            raise _damaged(self.folder, f"{damaged[0]} is missing or has changed")


def open_bundle(folder: Path) -> Bundle:
    """Read the manifest. `Bundle.verify` checks the files."""
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format_version"] > FORMAT_VERSION or fields["kind"] != KIND:
            raise ModelError(
                f"The model in {folder} was made by a newer release. Upgrade assistant to use it."
            )
        fields["preprocessing"] = Preprocessing(**fields["preprocessing"])
        fields["decoder"] = DecoderShape(**fields["decoder"])
        return Bundle(folder, Manifest(**fields))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(folder, f"{MANIFEST} is missing or cannot be read") from error


def _damaged(folder: Path, cause: str) -> ModelError:
    return ModelError(
        f"The model in {folder} is damaged: {cause}. "
        "Copy it again, or make it again with the command: assistant export."
    )
