"""The hearing bundle: Whisper, and a sentence model that tells which command was meant."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assistant.models.bundle import PROBE, Bundle, Manifest, whole_bundle
from assistant.models.sessions import Hardware, int8_saturates, open_session

ENCODER, DECODER, QUIET = "encoder.onnx", "decoder.onnx", "quiet.safetensors"
MEANING, MEANING_TOKENIZER = "meaning.onnx", "meaning-tokenizer.json"
QUESTIONS = "questions.npy"  # the meanings of some that are no commands


@dataclass(frozen=True, kw_only=True)
class HearingManifest(Manifest):
    kind: str = "hearing"
    format_version: int = 1
    suppressed: tuple[int, ...]  # tokens that are never written
    suppressed_first: tuple[int, ...]


def current_hearing(folder: Path) -> Bundle[HearingManifest] | None:
    return whole_bundle(folder, HearingManifest)


class Meanings:
    def __init__(self, bundle: Bundle[HearingManifest]) -> None:
        hardware = Hardware(threads=1, int8_saturates=int8_saturates(bundle.folder / PROBE))
        self._tokenizer = Tokenizer.from_file(str(bundle.folder / MEANING_TOKENIZER))
        self._session = open_session(bundle.folder / MEANING, hardware)

    def of(self, text: str) -> np.ndarray:
        """A unit vector, which lies near those of other ways to say it."""
        tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
        vector = self._session.run(None, {"tokens": tokens})[0][0]
        return vector / np.linalg.norm(vector)
