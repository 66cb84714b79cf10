"""Beam search over a decoder's tokens. With one beam it is greedy search."""

import heapq
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

Text = tuple[int, ...]
Step = Callable[[list[Text]], Iterable[np.ndarray]]  # the logits that follow each text


@dataclass(frozen=True)
class Hypothesis:
    tokens: Text = ()
    log_probability: float = 0.0
    finished: bool = False

    @property
    def confidence(self) -> float:
        """Mean log-probability of a token, so that long and short texts compare fairly."""
        return self.log_probability / max(len(self.tokens), 1)


def search(step: Step, endings: frozenset[int], beams: int, max_tokens: int) -> Hypothesis:
    """The likeliest text, up to and with its first token of `endings`."""
    live, done = [Hypothesis()], list[Hypothesis]()
    while True:
        width = beams - len(done)  # a finished text keeps its beam
        grown = [
            Hypothesis((*text.tokens, token), text.log_probability + chance, token in endings)
            for text, logits in zip(live, step([text.tokens for text in live]), strict=True)
            for token, chance in _likeliest(logits, width)
        ]
        kept = heapq.nlargest(width, grown, lambda text: text.log_probability)
        done += [text for text in kept if text.finished]
        live = [text for text in kept if not text.finished]
        best_done = max((text.confidence for text in done), default=-np.inf)
        # Two certain tokens more could not lift any open text above the best finished one.
        is_settled = all(h.log_probability / (len(h.tokens) + 2) < best_done for h in live)
        if is_settled or len(live[0].tokens) >= max_tokens:
            return max(done or live, key=lambda text: text.confidence)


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
