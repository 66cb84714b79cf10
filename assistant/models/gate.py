"""The question gate: a small sentence model that gives the chance of each intent."""

from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from tokenizers import Tokenizer

from assistant.errors import ModelError
from assistant.models.bundle import MANIFEST, PROBE, TOKENIZER, Bundle, Manifest
from assistant.models.files import sha256
from assistant.models.sessions import Hardware, int8_saturates, open_session

ADAPTER = Path(__file__).with_name("gate.safetensors")  # the LoRA and head that we trained
GRAPH = "gate.onnx"


@dataclass(frozen=True, kw_only=True)
class GateManifest(Manifest):
    kind: str = "gate"
    format_version: int = 1
    adapter_sha256: str
    intents: tuple[str, ...]


def current_gate(folder: Path) -> Bundle[GateManifest] | None:
    """None unless it is whole and of this release. Another release's may let more through."""
    try:
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=GateManifest)
        bundle = Bundle(folder, manifest)
        bundle.verify()
    except (OSError, msgspec.DecodeError, ModelError):
        return None
    is_ours = manifest.format_version == GateManifest.format_version
    return bundle if is_ours and manifest.adapter_sha256 == sha256(ADAPTER) else None


class Gate:
    def __init__(self, bundle: Bundle[GateManifest]) -> None:
        self._intents = bundle.manifest.intents
        self._tokenizer = Tokenizer.from_file(str(bundle.folder / TOKENIZER))
        # Always the CPU, and one core: a question is a few milliseconds' work.
        hardware = Hardware(threads=1, int8_saturates=int8_saturates(bundle.folder / PROBE))
        self._session = open_session(bundle.folder / GRAPH, hardware)

    def chances(self, text: str) -> dict[str, float]:
        tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
        chances = self._session.run(None, {"tokens": tokens})[0][0]
        return dict(zip(self._intents, chances.tolist(), strict=True))
