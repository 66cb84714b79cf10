"""Tune a caption model's prompt, and calibrate when it hedges.

Usage: python -m assistant_training.tune_prompt MODEL DATA[:COUNT]... [--out FILE]
"""

import argparse
import re
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch

from assistant.cli.console import Console
from assistant.config import ModelSettings
from assistant.language.english.claims import vetted
from assistant.models.bundle import open_bundle
from assistant.models.catalogue import find_checkpoint
from assistant.models.prompt import Prompt
from assistant.progress import Progress, Report
from assistant.sources.pictures import Document
from assistant.vision.caption import Captioner
from assistant.vision.check import find_problem
from assistant.vision.continuations import START
from assistant.vision.resize import scaled
from assistant_export.exporter import export
from assistant_export.prompting import tuned_prompt_file
from assistant_export.provision import downloaded
from assistant_export.weights import Weights
from assistant_training.augment import badly_taken
from assistant_training.datasets import Example, load_examples
from assistant_training.language_model import LanguageModel
from assistant_training.metrics import cider_each
from assistant_training.prompt_fit import Lesson, fit

# Tuning starts from these words. The first part becomes the prompt's memory.
MEMORY_WORDS = "<fake_token_around_image>Write a short caption for this image."
AFTER_WORDS = "<end_of_utterance>\nAssistant:"
HEDGED_SHARE = 0.14  # of the tuning pictures; new ones are hedged a little more often
WITHHOLD_MARGIN = 0.1  # below the least confident caption of any usable view


def tune(
    captioner: Captioner,
    weights: Weights,
    examples: list[Example],
    report: Report,
    *,
    views: int = 3,
    epochs: int = 5,
) -> Prompt:
    """`captioner` must have the plain prompt."""
    model = LanguageModel(weights, torch.bfloat16)
    plain, rng = captioner.prompt, np.random.default_rng(0)

    def cache_after(*embeddings: np.ndarray) -> np.ndarray:
        decoder = captioner.decoder
        decoder.continue_from(len(plain.before), np.concatenate(embeddings))
        return decoder.cache[:, :, :, : decoder.length].copy()

    lessons, features = [], []
    for example, captions in zip(examples, _weighted_captions(examples), strict=True):
        picture = Document(example.picture).page()
        picture = scaled(picture, min(1, 800 / max(picture.shape)))
        if captions and not find_problem(picture):
            spoilt = [badly_taken(picture, rng) for _ in range(views - 1)]
            features.append([captioner.look(view) for view in (picture, *spoilt)])
            caches = [torch.from_numpy(cache_after(each)).half() for each in features[-1]]
            texts = [weights.tokens(f" {caption}") for caption in captions]
            lessons.append(Lesson(caches, texts, list(captions.values())))
        report(Progress("Looking at the pictures", len(lessons) / len(examples)))

    words = captioner.decoder.embed(weights.tokens(MEMORY_WORDS))
    memory = np.mean([cache_after(f[0], words)[..., -len(words) :, :] for f in features[:8]], 0)
    after = captioner.decoder.embed(weights.tokens(AFTER_WORDS))
    memory, after = fit(model, lessons, memory, after, epochs, report)
    captioner.prompt, captioner.opening = replace(plain, memory=memory, after=after), ""
    return _calibrated(captioner, features, report)


def _weighted_captions(examples: list[Example]) -> list[dict[str, float]]:
    """Captions as the product may say them. One that agrees with the others counts for more."""
    pairs = [(e.captions, index) for e in examples for index in range(len(e.captions))]
    others = [(*texts[:index], *texts[index + 1 :]) or texts for texts, index in pairs]
    agreement = iter(cider_each(others, [texts[index] for texts, index in pairs]))
    weighted = []
    for example in examples:
        kept = {}
        for text, score in zip(example.captions, agreement, strict=False):
            sentence = vetted(text.lower() if text.isupper() else text)
            if sentence and len(text) * 0.6 < len(sentence) < 120:
                kept[sentence] = float(score) + 10
        mean = sum(kept.values()) / max(1, len(kept))
        weighted.append({sentence: score / mean for sentence, score in kept.items()})
    return weighted


def _calibrated(captioner: Captioner, features: list[list[np.ndarray]], report: Report) -> Prompt:
    """With the limits for hedging, and the habits for drafting, of the captions that it writes."""
    written = []
    for done, views in enumerate(features):
        # The picture as taken, and for every other one, a spoilt view too.
        written.append([captioner.write(view, lambda: None) for view in views[: 1 + done % 2]])
        report(Progress("Calibrating", done / len(features)))
    texts = [text for views in written for text in views]
    hedge_below = np.quantile([views[0].confidence for views in written], HEDGED_SHARE)
    limits = np.array([hedge_below, min(text.confidence for text in texts) - WITHHOLD_MARGIN])
    followers: dict[int, Counter[int]] = defaultdict(Counter)
    for text in texts:
        for token, following in pairwise((START, *text.tokens[:-1])):
            followers[token][following] += 1
    habits = [
        (token, following, count / (counts.total() + 1))
        for token, counts in followers.items()
        for following, count in counts.most_common(1)
    ]
    return replace(captioner.prompt, confidence_limits=limits, habits=np.reshape(habits, (-1, 3)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="smolvlm-500m, smolvlm-256m or a checkpoint's folder")
    parser.add_argument("data", nargs="+", help="captioned pictures; :COUNT takes the first few")
    parser.add_argument("--out", type=Path, help="by default, where the export looks for it")
    parser.add_argument("--views", type=int, default=3)
    parser.add_argument("--epochs", type=int, default=5)
    options = parser.parse_args()
    report = Console(as_json=False).progress
    examples = []
    for data in options.data:
        counted = re.fullmatch(r"(.+):(\d+)", data)
        path, count = (counted[1], int(counted[2])) if counted else (data, None)
        examples += load_examples(Path(path), "all")[:count]
    known = find_checkpoint(options.model)
    checkpoint = downloaded(known, report) if known else Path(options.model)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        export(checkpoint, Path(folder, "plain"), report, tuned=False)
        bundle = open_bundle(Path(folder, "plain"))
        weights = Weights(checkpoint)
        captioner = Captioner(bundle, beams=ModelSettings().beams)
        prompt = tune(
            captioner, weights, examples, report, views=options.views, epochs=options.epochs
        )
    manifest = bundle.manifest
    file = options.out or tuned_prompt_file(manifest.source_sha256, manifest.preprocessing)
    prompt.save(file, np.float16)
    print(f"Saved {file}. Run assistant export to use it.")


if __name__ == "__main__":
    main()
