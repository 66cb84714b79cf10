"""Beam search over the decoder's tokens. With one beam it is greedy search."""

import heapq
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
        width = beams - len(done)  # a finished text keeps its beam
        candidates = [
            (parent.log_probability + log_probability, row, token)
            for row, parent in enumerate(live)
            for token, log_probability in _likeliest(logits[row], width)
        ]
        grown, parents = [], []
        for total, row, token in sorted(heapq.nlargest(width, candidates), key=lambda c: c[1:]):
            text = Hypothesis((*live[row].tokens, token), total, token in endings)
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


def _likeliest(logits: np.ndarray, count: int) -> list[tuple[int, float]]:
    """Tokens and their log-probabilities. A few passes of argmax beat sorting 49,000 values."""
    shifted = logits - logits.max()
    log_total = float(np.log(np.exp(shifted).sum()))
    found = []
    for _ in range(min(count, len(shifted))):
        token = int(shifted.argmax())
        found.append((token, float(shifted[token]) - log_total))
        shifted[token] = -np.inf
    return found
