"""`assistant train`: captioned pictures in, a bundle out."""

import hashlib
import math
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import torch

from assistant.models.cores import usable_cores
from assistant.models.files import exclusive, refuse_to_replace_other_files
from assistant.progress import Progress, Report
from assistant_training.datasets import DataError, Example, load_splits
from assistant_training.papers import bundling
from assistant_training.papers.bilstm import BiLstm
from assistant_training.papers.corpus import Corpus, Sample
from assistant_training.papers.curves import write_curves
from assistant_training.papers.encoders import NASNET, encoder_graph
from assistant_training.papers.features import cached_features, unopenable
from assistant_training.papers.fit import fit, steps_an_epoch
from assistant_training.papers.network import Network
from assistant_training.papers.rbf import Hyperparameters, Rbf
from assistant_training.papers.splits import Splits, split, unused_marks
from assistant_training.papers.tuning import tuned
from assistant_training.papers.words import LEAST_COUNT, Vocabulary, letters_only, plain_words

ENCODERS = {"bilstm": "vgg16.tv_in1k", "rdoai": NASNET}
TOKENISERS = {"bilstm": plain_words, "rdoai": letters_only}
EPOCHS = {"bilstm": 6, "rdoai": 6}
LEAST_STEPS = 150  # so that a few pictures get more epochs
LEAST_PICTURES = 4


@dataclass(frozen=True)
class Plan:
    system: str
    data: Path
    out: Path
    encoder: str | None = None
    epochs: int | None = None
    limit: int | None = None
    train_percent: int | None = None
    trials: int = 0
    seed: int = 0
    cache: Path | None = None

    @property
    def work(self) -> Path:
        return self.out.with_name(f"{self.out.name}.training")


def train(plan: Plan, report: Report) -> list[str]:
    """Returns the sentences that sum it up."""
    refuse_to_replace_other_files(plan.out, bundling.FILES)
    # With more threads than OpenMP allows, PyTorch leaves part of each product unwritten.
    limit = os.environ.get("OMP_THREAD_LIMIT", "")
    allowed = int(limit) if limit.isdecimal() and int(limit) else usable_cores()
    torch.set_num_threads(min(torch.get_num_threads(), usable_cores(), allowed))
    with exclusive(plan.out, report):
        splits, left_out = usable_splits(plan, report)
        name = plan.encoder or ENCODERS[plan.system]
        corpus, vocabulary, encoder = prepared(plan, splits, report)
        epochs = plan.epochs or max(
            EPOCHS[plan.system], math.ceil(LEAST_STEPS / steps_an_epoch(len(corpus.train)))
        )
        chosen = Hyperparameters()
        if plan.system == "rdoai" and plan.trials:
            report(Progress(f"Tuning, with {plan.trials} trials for each of two optimisers."))
            chosen, _ = tuned(corpus, plan.trials, plan.seed, journal(plan, corpus), report)
        torch.manual_seed(plan.seed)
        sizes = corpus.channels, corpus.word_count
        network: Network = Rbf(*sizes, chosen) if plan.system == "rdoai" else BiLstm(*sizes)
        saved = plan.work / f"{_fingerprint(corpus, plan.system, plan.seed, chosen, epochs)}.pt"
        history = fit(network, corpus, epochs, plan.seed, report, saved)
        write_curves(history, plan.work)
        summary = [f"The model is ready, in {plan.out}.", f"The curves are in {plan.work}."]
        if any(plan.out.glob("*")):  # it may have taken hours
            shutil.copytree(plan.out, plan.work / "previous", dirs_exist_ok=True)
            summary.append("So is the model that it replaces, as previous.")
        report(Progress("Exporting, and checking the export against PyTorch."))
        source = f"{plan.system} on {name}"
        bundling.write_bundle(network, encoder, vocabulary.words, corpus, source, plan.out)
        saved.unlink()
        if splits.test:
            splits.write_test(test := plan.work / "test.jsonl")
            summary.append(f"To score it, run: assistant evaluate {test} --model {plan.out}")
    if left_out:
        summary.append(f"Pictures left out, as listed above: {left_out}.")
    return summary


def usable_splits(plan: Plan, report: Report) -> tuple[Splits, int]:
    """And how many pictures were left out, each of which is reported."""
    marked = load_splits(plan.data)
    splits = split(marked, plan.train_percent, plan.limit, plan.seed)
    for mark in () if plan.train_percent else unused_marks(marked):
        kind = f"marked {mark}" if mark else "with no split"
        report(Progress(f"Pictures {kind} are not used: {len(marked[mark])}. Mark them as train."))
    failures = unopenable([example.picture for example in (*splits.train, *splits.dev)], report)
    for picture, error in failures.items():
        report(Progress(f"Leaving out {picture}: {error}"))
    train, dev = (
        [e for e in part if e.picture not in failures] for part in (splits.train, splits.dev)
    )
    if not dev:
        train, dev = train[1:], train[:1]
    if len(train) + len(dev) < LEAST_PICTURES or not train:
        raise DataError(
            f"Training needs at least {LEAST_PICTURES} pictures that can be opened, and does well "
            "only with thousands. Add more."
        )
    return Splits(train, dev, splits.test), len(failures)


def prepared(plan: Plan, splits: Splits, report: Report) -> tuple[Corpus, Vocabulary, Path]:
    tokenise = TOKENISERS[plan.system]
    vocabulary = Vocabulary(tokenise(text) for e in splits.train for text in e.captions)
    if not any(word.isalpha() for word in vocabulary.words):
        raise DataError(
            f"No word comes {LEAST_COUNT} times in the captions, so none can be learned. "
            "Add more captioned pictures."
        )
    encoder = encoder_graph(plan.encoder or ENCODERS[plan.system], report)
    cache = plan.cache or plan.work
    for folder in (plan.work, cache):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    report(
        Progress(f"Training on {len(splits.train)} pictures, checked on {len(splits.dev)} more.")
    )
    pictures = [example.picture for example in (*splits.train, *splits.dev)]
    features = cached_features(encoder, pictures, cache, report)

    def samples(examples: list[Example]) -> list[Sample]:
        return [
            (features[e.picture], [vocabulary.encode(tokenise(text)) for text in e.captions])
            for e in examples
        ]

    corpus = Corpus(samples(splits.train), samples(splits.dev), len(vocabulary.words))
    return corpus, vocabulary, encoder


def journal(plan: Plan, corpus: Corpus) -> Path:
    return plan.work / f"trials-{_fingerprint(corpus, plan.seed)}.json"


def _fingerprint(corpus: Corpus, *choices: object) -> str:
    """Names a run's files, so that only the very same run resumes from them."""
    digest = hashlib.sha256(repr((choices, len(corpus.train))).encode())
    for features, captions in (*corpus.train, *corpus.dev):
        digest.update(features.tobytes() + repr(captions).encode())
    return digest.hexdigest()[:16]
