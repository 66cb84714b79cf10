"""Text models from the hub, each merged at export with a small adapter that we trained."""

from dataclasses import dataclass
from pathlib import Path

from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from assistant.models.bundle import PROBE, TOKENIZER, Bundle, Manifest, whole_bundle
from assistant.models.catalogue import READING_MODEL, SENTENCE_MODEL, Checkpoint
from assistant.models.files import sha256
from assistant.models.sessions import Hardware, int8_saturates, open_session


@dataclass(frozen=True)
class Adapted:
    kind: str
    title: str  # as it is spoken
    checkpoint: Checkpoint

    @property
    def adapter(self) -> Path:
        """A LoRA and a head."""
        return Path(__file__).with_name(f"{self.kind}.safetensors")

    @property
    def graph_name(self) -> str:
        return f"{self.kind}.onnx"

    def folder(self, home: Path) -> Path:
        return home / f"question-{self.kind}"


GATE = Adapted("gate", "the question model", SENTENCE_MODEL)
POINTER = Adapted("pointer", "the model that finds answers in print", READING_MODEL)


@dataclass(frozen=True, kw_only=True)
class AdaptedManifest(Manifest):
    format_version: int = 1
    adapter_sha256: str
    labels: tuple[str, ...]  # of its head's classes


def current(model: Adapted, folder: Path) -> Bundle[AdaptedManifest] | None:
    """None unless it is whole and of this release. Another release's may let more through."""
    bundle = whole_bundle(folder, AdaptedManifest)
    return bundle if bundle and bundle.manifest.adapter_sha256 == sha256(model.adapter) else None


def opened(
    model: Adapted, bundle: Bundle[AdaptedManifest], threads: int
) -> tuple[Tokenizer, InferenceSession]:
    """Always on the CPU."""
    hardware = Hardware(threads, int8_saturates=int8_saturates(bundle.folder / PROBE))
    tokenizer = Tokenizer.from_file(str(bundle.folder / TOKENIZER))
    return tokenizer, open_session(bundle.folder / model.graph_name, hardware)
