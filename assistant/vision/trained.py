"""Caption with a small model from `assistant train`."""

import json
from collections.abc import Callable

import numpy as np

from assistant.findings import UNSAYABLE, Draft
from assistant.models.bundle import DECODER, LANDMARKS, VISION, WORDS, Bundle, TrainedManifest
from assistant.models.sessions import Hardware, open_session
from assistant.vision.resize import resized
from assistant.vision.search import Text, search

BOUNDARY, UNKNOWN = 0, 1  # the first two words of every vocabulary
MAX_CAPTION_WORDS = 24


class TrainedCaptioner:
    """It is confidently wrong too often to speak plainly, so every caption is hedged."""

    def __init__(self, bundle: Bundle[TrainedManifest], hardware: Hardware, beams: int) -> None:
        bundle.verify()
        self._beams, self._least_familiarity = beams, bundle.manifest.least_familiarity
        self._vision = open_session(bundle.folder / VISION, hardware)
        self._decoder = open_session(bundle.folder / DECODER, hardware)
        self._landmarks = np.load(bundle.folder / LANDMARKS)
        self._words: list[str] = json.loads((bundle.folder / WORDS).read_bytes())
        self._words[BOUNDARY], self._words[UNKNOWN] = "", UNSAYABLE

    def caption(self, picture: np.ndarray, check_cancel: Callable[[], None]) -> Draft:
        height_px, width_px, _ = self._vision.get_inputs()[0].shape
        features = self._vision.run(None, {"pixels": resized(picture, width_px, height_px)})[0]
        # It would describe anything at all as one of the pictures that it was trained on.
        if (self._landmarks @ gist(features)).max() < self._least_familiarity:
            return Draft("", False, -np.inf, None)

        def step(texts: list[Text]) -> np.ndarray:
            check_cancel()
            words = np.array([(BOUNDARY, *text) for text in texts], np.int64)
            return self._decoder.run(None, {"features": features, "words": words})[0]

        written = search(step, frozenset({BOUNDARY}), self._beams, MAX_CAPTION_WORDS)
        text = " ".join(self._words[number] for number in written.tokens).strip()
        return Draft(text, written.finished, written.confidence, "unsure")


def gist(features: np.ndarray) -> np.ndarray:
    """[places, channels] as one unit vector, for comparing pictures."""
    pooled = features.mean(0, dtype=np.float32)
    tamed = np.sign(pooled) * np.sqrt(np.abs(pooled))
    tamed -= tamed.mean()
    return tamed / max(np.linalg.norm(tamed), 1e-9)
