"""Choose the RBF captioner's hyperparameters by the dev pictures' loss after a short training."""

import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from assistant.progress import Progress, Report
from assistant_training.papers.corpus import Corpus
from assistant_training.papers.fit import fit, steps_an_epoch
from assistant_training.papers.optimisers import Optimiser, butterfly, minimise, red_deer
from assistant_training.papers.rbf import Hyperparameters, Rbf

Ranges = dict[str, tuple[float, float]]  # searched on a log scale; whole bounds give whole values

ENCODER_SIDE: Ranges = {
    "picture_width": (48, 320),
    "feature_power": (0.25, 1.0),
    "feature_dropout": (0.15, 0.5),
    "picture_rate": (0.0005, 0.008),
}
RBF_SIDE: Ranges = {
    "units": (512, 1536),
    "sigma": (0.6, 2.0),
    "picture_weight": (0.5, 2.0),
    "rate": (0.002, 0.02),
}
TRIAL_PICTURES, TRIAL_DEV_PICTURES = 1280, 200
LEAST_TRIAL_STEPS = 20


def tuned(
    corpus: Corpus,
    trials: int,
    seed: int,
    journal: Path,
    report: Report,
    optimisers: tuple[Optimiser, Optimiser] = (red_deer, butterfly),
) -> tuple[Hyperparameters, float]:
    """The best of the defaults and `trials` for each side, and its loss.

    The journal holds every trial's loss, so the same search runs again at no cost.
    """
    small = replace(
        corpus, train=corpus.train[:TRIAL_PICTURES], dev=corpus.dev[:TRIAL_DEV_PICTURES]
    )
    epochs = max(1, LEAST_TRIAL_STEPS // steps_an_epoch(len(small.train)))
    losses: dict[str, float] = json.loads(journal.read_text()) if journal.exists() else {}

    def loss(chosen: Hyperparameters) -> float:
        if repr(chosen) not in losses:
            torch.manual_seed(seed)
            network = Rbf(corpus.channels, corpus.word_count, chosen)
            losses[repr(chosen)] = fit(network, small, epochs, seed, lambda _: None, None)[
                -1
            ].dev_loss
            journal.with_suffix(".partial").write_text(json.dumps(losses, indent=1))
            journal.with_suffix(".partial").replace(journal)
            report(Progress("Tuning", min(1, len(losses) / (2 * trials + 1))))
        return losses[repr(chosen)]

    def loss_at(base: Hyperparameters, ranges: Ranges, point: np.ndarray) -> float:
        return loss(_at(base, ranges, point))

    best = Hyperparameters()
    for optimiser, ranges in zip(optimisers, (ENCODER_SIDE, RBF_SIDE), strict=True):
        found = minimise(optimiser, partial(loss_at, best, ranges), len(ranges), trials, seed)
        best = min(best, _at(best, ranges, found.point), key=loss)
    return best, loss(best)


def _at(base: Hyperparameters, ranges: Ranges, point: np.ndarray) -> Hyperparameters:
    values: dict = {}
    for (name, (low, high)), share in zip(ranges.items(), point.tolist(), strict=True):
        value = low * (high / low) ** share
        values[name] = 16 * round(value / 16) if isinstance(low, int) else float(f"{value:.3g}")
    return replace(base, **values)
