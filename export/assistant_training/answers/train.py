"""Train the pointer: a LoRA on the reading model, and heads for the answer and the page's kind.

Usage: python -m assistant_training.answers.train [--steps N] [--out FILE] [--start FILE]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import nn

from assistant.language.english.summaries import KINDS
from assistant.models.adapted import POINTER
from assistant.models.windows import Window, windows
from assistant_export.provision import downloaded_text_model
from assistant_training.adapter import DEVICE, AdaptedEncoder
from assistant_training.answers.documents import load_papers
from assistant_training.answers.lessons import Lesson, Teacher
from assistant_training.questions.examples import Speaker, load_examples

RANK = 5
PLAIN_LAYERS = 2  # the first need no adapter, which spares their backward pass
BATCH = 8
BATCHES_SORTED = 12  # by length together, so that little of a batch is padding
LEARNING_RATE = 1e-3
SMOOTHING = 0.02
KIND_WEIGHT, HEADING_WEIGHT = 0.2, 0.4

Batch = list[tuple[Window, Lesson]]


class Reader(AdaptedEncoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, RANK, list(KINDS), PLAIN_LAYERS)
        self.points = nn.Linear(self.bert.config.hidden_size, 3)
        stored = load_file(folder / "model.safetensors")
        self.points.weight.data[:2] = stored["qa_outputs.weight"]

    def loss(self, batch: Batch) -> torch.Tensor:
        states, means = self.encoded([window.tokens for window, _ in batch])
        is_allowed = torch.zeros((*states.shape[:2], 3), dtype=torch.bool)
        is_right = torch.zeros_like(is_allowed)
        for row, ((_, first, bounds), lesson) in enumerate(batch):
            is_allowed[row, 0] = is_allowed[row, bounds[0] : bounds[-1]] = True
            for role, right in enumerate(lesson.right):
                inside = [at - first for at in right if 0 <= at - first < len(bounds) - 1]
                is_right[row, 0, role] = not inside
                for at in inside:
                    is_right[row, bounds[at] : bounds[at + 1], role] = True
        is_allowed, is_right = is_allowed.to(DEVICE), is_right.to(DEVICE)
        chances = self.points(states).masked_fill(~is_allowed, -1e4).log_softmax(1)
        losses = -chances.masked_fill(~is_right, -1e4).logsumexp(1)
        losses -= SMOOTHING * (chances * is_allowed).sum(1) / is_allowed.sum(1)
        starts, ends, headings = losses.mean(0)
        kinds = torch.tensor([list(KINDS).index(each.kind) for _, each in batch], device=DEVICE)
        kind = nn.functional.cross_entropy(self.head(means), kinds, label_smoothing=0.1)
        return starts + ends + HEADING_WEIGHT * headings + KIND_WEIGHT * kind


def batches(teacher: Teacher, tokenizer: Tokenizer, rng: Random) -> Iterator[Batch]:
    while True:
        lessons = (teacher.lesson() for _ in range(BATCH * BATCHES_SORTED))
        pool = [(rng.choice(list(windows(tokenizer, x.question, x.page))), x) for x in lessons]
        pool.sort(key=lambda each: len(each[0].tokens))
        for start in rng.sample(range(0, len(pool), BATCH), BATCHES_SORTED):
            yield pool[start : start + BATCH]


def trained(folder: Path, steps: int, start: Path | None) -> Reader:
    torch.manual_seed(0)
    rng = Random(steps)
    teacher = Teacher(load_papers(), Speaker(load_examples(), [], rng), rng)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    model = Reader(folder).to(DEVICE)
    if start:
        model.load(start)
    model.fit(batches(teacher, tokenizer, rng), model.loss, steps, LEARNING_RATE)
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2400)
    parser.add_argument("--out", type=Path, default=POINTER.adapter)
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    parser.add_argument("--checkpoint", type=Path, help="in place of the download")
    options = parser.parse_args()
    torch.set_num_threads(1)  # the batches are too small to share out
    folder = options.checkpoint or downloaded_text_model(POINTER, lambda progress: None)
    trained(folder, options.steps, options.start).save(options.out)


if __name__ == "__main__":
    main()
