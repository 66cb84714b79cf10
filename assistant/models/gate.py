"""The question gate: a small sentence model that gives the chance of each intent."""

import numpy as np

from assistant.models.adapted import GATE, AdaptedManifest, opened
from assistant.models.bundle import Bundle


class Gate:
    def __init__(self, bundle: Bundle[AdaptedManifest]) -> None:
        self._intents = bundle.manifest.labels
        # One core: a question is a few milliseconds' work.
        self._tokenizer, self._session = opened(GATE, bundle, threads=1)

    def chances(self, text: str) -> dict[str, float]:
        tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
        chances = self._session.run(None, {"tokens": tokens})[0][0]
        return dict(zip(self._intents, chances.tolist(), strict=True))
