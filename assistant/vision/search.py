"""Beam search over the decoder's tokens. With one beam it is greedy search."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

Step = Callable[[list[int], list[int]], np.ndarray]  # (tokens, parent rows) -> logits


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...] = ()
    log_probability: float = 0.0
    finished: bool = False

    @property
    def confidence(self) -> float:
        """Mean log-probability of a token, so that long and short texts compare fairly."""
        return self.log_probability / max(len(self.tokens), 1)


def search(
    logits: np.ndarray, step: Step, endings: frozenset[int], beams: int, max_tokens: int
) -> Hypothesis:
    """The likeliest text that follows `logits`, up to and with its first token of `endings`."""
    live, done = [Hypothesis()], list[Hypothesis]()
    while True:
        totals = _log_softmax(logits) + np.array([[h.log_probability] for h in live], np.float32)
        width = beams - len(done)  # a finished text keeps its beam
        best = (
            np.argpartition(totals, -width, axis=None)[-width:] if width > 1 else [totals.argmax()]
        )
        grown, parents = [], []
        for row, token in sorted(divmod(int(index), totals.shape[1]) for index in best):
            text = Hypothesis(
                (*live[row].tokens, token), float(totals[row, token]), token in endings
            )
            if text.finished:
                done.append(text)
            else:
                grown.append(text)
                parents.append(row)
        live = grown
        best_done = max((text.confidence for text in done), default=-np.inf)
        # Two certain tokens more could not lift any open text above the best finished one.
        is_settled = all(h.log_probability / (len(h.tokens) + 2) < best_done for h in live)
        if is_settled or len(live[0].tokens) >= max_tokens:
            return max(done or live, key=lambda text: text.confidence)
        logits = step([text.tokens[-1] for text in live], parents)


def _log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
