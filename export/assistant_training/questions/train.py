"""Train the question gate: a LoRA on the sentence model, and a linear head.

Usage: python -m assistant_training.questions.train [--steps N] [--hold-out SHARE] [--out FILE]
                                                    [--real FILE [--spare N]]

--real names JSON lines with a "question" each, such as VizWiz's (Gurari and others, CC BY 4.0).
They need no labels: those that resemble no declined question are taught as harmless, as are
plain questions about the things in any "captions" beside them. The last
--spare lines are never read, and are left for benchmarks/refusals.py.
"""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import nn

from assistant.language.english.intents import DECLINED, INTENTS
from assistant.language.english.mentions import mentions
from assistant.language.english.questions import parts_of
from assistant.models.adapted import GATE
from assistant_export.provision import downloaded_text_model
from assistant_training.adapter import DEVICE, AdaptedEncoder
from assistant_training.questions.examples import Example, Examples, Speaker, load_examples

RANK = 8
BATCH = 32
BATCHES_SORTED = 16  # by length together, so that little of a batch is padding
LEARNING_RATE = 2e-3
SMOOTHING = 0.01
ALIKE_ABOVE = 0.5  # a cosine
NAMED_THINGS = 2000
_PLAIN_FORMS = (
    *("What kind of {} is this?", "Is this a {}?", "Is this {} or {}?", "What brand of {} is it?"),
    *("What color is this {}?", "What does it say on this {}?", "Does that say what {} it is?"),
    *("Are these {}?", "Can you tell me what type of {} this is?", "What is this {}?"),
)


class Classifier(AdaptedEncoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, RANK, INTENTS)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()

    def forward(self, texts: list[str]) -> torch.Tensor:
        return self.head(self.meanings(texts))

    def meanings(self, texts: list[str]) -> torch.Tensor:
        return self.encoded([each.ids for each in self._tokenizer.encode_batch(texts)])[1]

    def loss(self, batch: list[Example]) -> torch.Tensor:
        is_right = [[each in right for each in INTENTS] for _, right in batch]
        chances = self([text for text, _ in batch]).log_softmax(1)
        of_right = chances.masked_fill(~torch.tensor(is_right, device=DEVICE), -torch.inf)
        return -of_right.logsumexp(1).mean() - SMOOTHING * chances.mean()


@torch.no_grad()
def harmless_parts(model: Classifier, examples: Examples, questions: list[str]) -> list[str]:
    """Of real questions. They show how widely harmless talk ranges, as no list of ours could."""

    def directions(texts: list[str]) -> torch.Tensor:
        chunks = [model.meanings(texts[at : at + 64]) for at in range(0, len(texts), 64)]
        return nn.functional.normalize(torch.cat(chunks))

    ours = [(text, i in DECLINED) for i in examples for line in examples[i] for text in line]
    ours.sort(key=lambda each: len(each[0]))
    parts = {part for text in questions for part in chain([text], *parts_of(text))}
    real = sorted(parts, key=lambda text: (len(text), text))
    likeness, nearest = (directions(real) @ directions([text for text, _ in ours]).T).max(1)
    return [
        text
        for text, cosine, index in zip(real, likeness.tolist(), nearest.tolist(), strict=True)
        if cosine < ALIKE_ABOVE or not ours[index][1]
    ]


def about_captions(real: list[dict[str, Any]], rng: random.Random) -> Iterator[str]:
    """Plain questions about all that people photograph, or a rare noun alone would cause doubt."""
    captions = (caption for row in real for caption in row.get("captions", ()))
    names = {each.sought.split(" ", 1)[1] for caption in captions for each in mentions(caption)}
    short = sorted(name for name in names if len(name.split()) <= 2)
    for name in rng.sample(short, min(len(short), NAMED_THINGS)):
        yield rng.choice(_PLAIN_FORMS).format(name, rng.choice(short))


def batches(speaker: Speaker, rng: random.Random) -> Iterator[list[Example]]:
    while True:
        pool = [speaker.example() for _ in range(BATCH * BATCHES_SORTED)]
        pool.sort(key=lambda example: len(example[0]))
        for start in rng.sample(range(0, len(pool), BATCH), BATCHES_SORTED):
            yield pool[start : start + BATCH]


@torch.no_grad()
def show_mistakes(model: Classifier, held_out: Examples) -> None:
    for intent, lines in held_out.items():
        texts = [line[0] for line in lines]
        for text, best in zip(texts, model(texts).argmax(1).tolist(), strict=True):
            if (INTENTS[best] in DECLINED) != (intent in DECLINED):
                print(f"{intent}, taken for {INTENTS[best]}: {text}")
    print(f"of {sum(map(len, held_out.values()))} lines held out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--hold-out", type=float, default=0.0)
    parser.add_argument("--out", type=Path, default=GATE.adapter)
    parser.add_argument("--checkpoint", type=Path, help="in place of the download")
    parser.add_argument("--real", type=Path)
    parser.add_argument("--spare", type=int, default=500)
    options = parser.parse_args()
    torch.set_num_threads(1)  # the batches are too small to share out
    torch.manual_seed(0)
    rng, examples, held_out = random.Random(0), load_examples(), {}
    for intent, lines in examples.items():
        rng.shuffle(lines)
        if count := round(options.hold_out * len(lines)):
            held_out[intent] = [lines.pop() for _ in range(count)]
    folder = options.checkpoint or downloaded_text_model(GATE, lambda progress: None)
    model = Classifier(folder).to(DEVICE)
    harmless = []
    if options.real:
        rows = options.real.read_text("utf-8").splitlines()[: -options.spare or None]
        real = [json.loads(row) for row in rows]
        asked = [row["question"] for row in real] + list(about_captions(real, rng))
        harmless = harmless_parts(model, examples, asked)
    lessons = batches(Speaker(examples, harmless, rng), rng)
    model.fit(lessons, model.loss, options.steps, LEARNING_RATE)
    model.save(options.out)
    if held_out:
        show_mistakes(model, held_out)


if __name__ == "__main__":
    main()
