"""Gradient descent on the next word, which can stop after any epoch and go on later."""

import math
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from assistant.errors import ModelError
from assistant.progress import Progress, Report
from assistant_training.papers.corpus import Batch, Corpus, Sample
from assistant_training.papers.network import Network

PICTURES_A_STEP = 16
WARM_UP_SHARE = 0.05


@dataclass(frozen=True)
class Epoch:
    """Loss is in nats a word. Accuracy is the share of next words guessed right."""

    train_loss: float
    train_accuracy: float
    dev_loss: float
    dev_accuracy: float


def steps_an_epoch(pictures: int) -> int:
    return math.ceil(pictures / PICTURES_A_STEP)


def fit(
    network: Network, corpus: Corpus, epochs: int, seed: int, report: Report, saved: Path | None
) -> list[Epoch]:
    rates = network.learning_rates()
    groups = [{"params": parameters} for parameters, _ in rates]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    history: list[Epoch] = []
    if saved and saved.exists():
        state = torch.load(saved)
        network.load_state_dict(state["network"])
        optimiser.load_state_dict(state["optimiser"])
        history = [Epoch(*each) for each in state["history"]]
        report(Progress(f"Going on from the end of epoch {len(history)}."))
    for epoch in range(len(history), epochs):
        rng = np.random.default_rng([seed, epoch])  # so a resumed run is the very same run
        torch.manual_seed(int(rng.integers(2**62)))
        batches = _in_steps([corpus.train[i] for i in rng.permutation(len(corpus.train))])
        network.train()
        totals = np.zeros(3)
        for step, samples in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / epochs
            for group, (_, rate) in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / WARM_UP_SHARE, 1 - done)
            optimiser.zero_grad()
            _loss(network, samples, totals).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            report(Progress("Training", done))
        history.append(Epoch(*(totals[:2] / totals[2]).tolist(), *_measured(network, corpus.dev)))
        if saved:
            _save(network, optimiser, history, saved)
        report(
            Progress(
                f"Epoch {epoch + 1} of {epochs}. On the dev pictures, loss "
                f"{history[-1].dev_loss:.2f} and accuracy {history[-1].dev_accuracy:.0%}."
            )
        )
    network.eval()
    return history


def _in_steps(samples: list[Sample]) -> list[list[Sample]]:
    steps = steps_an_epoch(len(samples))
    return [samples[start::steps] for start in range(steps)]


def _loss(network: Network, samples: list[Sample], totals: np.ndarray) -> torch.Tensor:
    """Also adds the loss, the right guesses and the words to `totals`."""
    batch = Batch.of(samples)
    is_quick = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    with torch.autocast("cpu", torch.bfloat16, enabled=is_quick):
        logits = network.teach(batch).float()
    loss, words = functional.cross_entropy(logits, batch.targets), len(batch.targets)
    right = logits.detach().numpy().argmax(1) == batch.targets.numpy()
    totals += (loss.item() * words, right.sum(), words)
    return loss


@torch.no_grad()
def _measured(network: Network, samples: list[Sample]) -> list[float]:
    network.eval()
    totals = np.zeros(3)
    for step in _in_steps(samples):
        _loss(network, step, totals)
    return (totals[:2] / totals[2]).tolist()


def _save(
    network: Network, optimiser: torch.optim.Optimizer, history: list[Epoch], file: Path
) -> None:
    if not math.isfinite(history[-1].dev_loss):
        raise ModelError("Training went astray, so no model was written. Try another --seed.")
    state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
    partial = file.with_suffix(".partial")
    with partial.open("wb") as output:
        torch.save(state | {"history": list(map(astuple, history))}, output)
    partial.replace(file)
