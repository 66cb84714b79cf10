"""The hearing bundle: Whisper, and a sentence model that tells which command was meant."""

from dataclasses import dataclass
from pathlib import Path

from assistant.models.bundle import Bundle, Manifest, whole_bundle

ENCODER, DECODER, QUIET = "encoder.onnx", "decoder.onnx", "quiet.safetensors"
QUESTIONS = "questions.npy"  # the meanings of some that are no commands


@dataclass(frozen=True, kw_only=True)
class HearingManifest(Manifest):
    kind: str = "hearing"
    format_version: int = 1
    suppressed: tuple[int, ...]  # tokens that are never written
    suppressed_first: tuple[int, ...]


def current_hearing(folder: Path) -> Bundle[HearingManifest] | None:
    return whole_bundle(folder, HearingManifest)
