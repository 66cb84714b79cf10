"""A bundle: a folder of ONNX graphs, what they need beside them, and a manifest that lists it."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import msgspec

from assistant.errors import ModelError, reason
from assistant.models.files import is_intact

MANIFEST = "manifest.json"
VISION = "vision.onnx"
DECODER = "decoder.onnx"
# In SmolVLM's bundles.
PROBE = "saturation.onnx"
EMBEDDINGS = "embeddings.npy"
TOKENIZER = "tokenizer.json"
PROMPT = "prompt.safetensors"
# In trained ones.
WORDS = "words.json"
LANDMARKS = "landmarks.npy"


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
    end_token: int


@dataclass(frozen=True, kw_only=True)
class Manifest:
    kind: str
    format_version: int  # counted for each kind; the default is the newest that we can open
    source: str
    licence: str
    checksums: dict[str, str]

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")


@dataclass(frozen=True, kw_only=True)
class SmolManifest(Manifest):
    kind: str = "smolvlm"
    format_version: int = 2
    source_sha256: str
    recipe: int
    precision: str
    prompt: str  # "tuned" or "plain"
    opening: str  # the start of the caption, where the prompt itself ends with it
    preprocessing: Preprocessing
    decoder: DecoderShape


@dataclass(frozen=True, kw_only=True)
class TrainedManifest(Manifest):
    kind: str = "trained"
    format_version: int = 1
    least_familiarity: float  # the cosine to the nearest landmark, below which nothing is said


_KINDS = {each.kind: each for each in (SmolManifest, TrainedManifest)}


@dataclass(frozen=True)
class Bundle[M: Manifest]:
    folder: Path
    manifest: M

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


def open_bundle(folder: Path) -> Bundle[Any]:
    """Read the manifest. `Bundle.verify` checks the files."""
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        kind = _KINDS.get(fields["kind"])
        if not kind or fields["format_version"] > kind.format_version:
            raise ModelError(
                f"The model in {folder} was made by a newer release. Upgrade assistant to use it."
            )
        return Bundle(folder, msgspec.convert(fields, kind))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise _damaged(folder, f"{MANIFEST} is missing or cannot be read") from error


def whole_bundle[M: Manifest](folder: Path, kind: type[M]) -> Bundle[M] | None:
    """For one that can be made again: None if it is missing, damaged or in another format."""
    try:
        bundle = Bundle(folder, msgspec.json.decode((folder / MANIFEST).read_bytes(), type=kind))
        bundle.verify()
    except OSError, msgspec.DecodeError, ModelError:
        return None
    newest = kind.__dataclass_fields__["format_version"].default
    return bundle if bundle.manifest.format_version == newest else None


def _damaged(folder: Path, cause: str) -> ModelError:
    return ModelError(
        f"The model in {folder} is damaged: {cause}. "
        "Copy it again, or make it again with assistant export or assistant train."
    )
