"""Fit a prompt to captions by gradient descent, with the model frozen."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from assistant.progress import Progress, Report
from assistant_training.language_model import LanguageModel

PICTURES_A_STEP = 2
MEMORY_LEARNING_RATE = 0.015
EMBEDDING_LEARNING_RATE = 0.02


@dataclass(frozen=True)
class Lesson:
    """One picture."""

    views: list[torch.Tensor]  # the decoder's cache after each view of it
    captions: list[list[int]]
    weights: list[float]  # one for each caption


def fit(
    model: LanguageModel,
    lessons: list[Lesson],
    memory: np.ndarray,
    after: np.ndarray,
    epochs: int,
    report: Report,
) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    tuned = [torch.tensor(start, requires_grad=True) for start in (memory, after)]
    rates = [MEMORY_LEARNING_RATE, EMBEDDING_LEARNING_RATE]
    optimiser = torch.optim.Adam([{"params": [each]} for each in tuned], betas=(0.9, 0.98))
    order = [
        (lessons[index], (index + epoch) % len(lessons[index].views))
        for epoch in range(epochs)
        for index in rng.permutation(len(lessons)).tolist()
    ]
    starts = range(0, len(order), PICTURES_A_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rates, total_steps=len(starts) + 20, pct_start=0.1, cycle_momentum=False
    )
    for start in starts:
        optimiser.zero_grad()
        caption_loss(model, order[start : start + PICTURES_A_STEP], *tuned).backward()
        torch.nn.utils.clip_grad_norm_(tuned, 1.0)
        optimiser.step()
        schedule.step()
        report(Progress("Tuning", start / len(order)))
    return tuned[0].detach().numpy(), tuned[1].detach().numpy()


def caption_loss(
    model: LanguageModel, batch: list[tuple[Lesson, int]], memory: torch.Tensor, after: torch.Tensor
) -> torch.Tensor:
    """All of a picture's captions share one row, and a mask keeps them from seeing each other."""
    shared = len(after)
    length = shared + max(sum(len(c) - 1 for c in lesson.captions) for lesson, _ in batch)
    tokens, positions = torch.zeros(2, len(batch), length, dtype=torch.long)
    owners = torch.full((len(batch), length), -1)  # -1 padding, 0 the prompt, then each caption
    owners[:, :shared], positions[:, :shared] = 0, torch.arange(shared)
    targets = []  # row, column, the token that should follow, its weight
    for row, (lesson, _) in enumerate(batch):
        start = shared
        for number, caption in enumerate(lesson.captions):
            end = start + len(caption) - 1
            tokens[row, start:end] = torch.tensor(caption[:-1])
            positions[row, start:end] = torch.arange(shared, shared + end - start)
            owners[row, start:end] = number + 1
            columns = zip([shared - 1, *range(start, end)], caption, strict=True)
            targets += [(row, column, token, lesson.weights[number]) for column, token in columns]
            start = end
    same_text = (owners[:, :, None] == owners[:, None]) | (owners[:, None] == 0)
    visible = same_text & torch.ones(length, length, dtype=torch.bool).tril()
    x = torch.cat([after.expand(len(batch), -1, -1), model.embeddings[tokens[:, shared:]]], 1)
    seen = torch.stack([lesson.views[view] for lesson, view in batch]).float()
    cache = torch.cat([seen, memory.expand(len(batch), *memory.shape)], 4)
    states = model.hidden_states(x, positions, visible, cache)
    rows, places, wanted, weights = map(torch.tensor, zip(*targets, strict=True))
    losses = functional.cross_entropy(model.logits(states[rows, places]), wanted, reduction="none")
    return (losses * weights).sum() / weights.sum()
