"""The sentence model as it comes, which puts sentences that mean the same close together."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assistant.models.bundle import PROBE
from assistant.models.sessions import Hardware, int8_saturates, open_session

GRAPH, TOKENIZER = "meaning.onnx", "meaning-tokenizer.json"
FILES = {GRAPH, TOKENIZER, "meaning.weights"}


class Meanings:
    def __init__(self, bundle_folder: Path) -> None:
        hardware = Hardware(threads=1, int8_saturates=int8_saturates(bundle_folder / PROBE))
        self._tokenizer = Tokenizer.from_file(str(bundle_folder / TOKENIZER))
        self._session = open_session(bundle_folder / GRAPH, hardware)

    def of(self, text: str) -> np.ndarray:
        """A unit vector."""
        tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
        vector = self._session.run(None, {"tokens": tokens})[0][0]
        return vector / np.linalg.norm(vector)
