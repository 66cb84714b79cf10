"""Whisper's checkpoint and the sentence model's in, the hearing bundle out."""

import json
import shutil
from pathlib import Path
from random import Random

import numpy as np
from safetensors.numpy import load_file, save

from assistant.language.english.sayings import plain_words
from assistant.models import meanings
from assistant.models.bundle import MANIFEST, PROBE, TOKENIZER, Bundle
from assistant.models.catalogue import Checkpoint
from assistant.models.files import checksums, refuse_to_replace_other_files, whole_folder
from assistant.models.hearing import DECODER, ENCODER, QUESTIONS, QUIET, HearingManifest
from assistant.speech.hearing.whisper import Whisper
from assistant_export.graph import Graph
from assistant_export.meanings_export import add_meanings
from assistant_export.vision_graph import write_saturation_probe
from assistant_export.whisper_graphs import write_decoder, write_encoder
from assistant_training.questions.examples import filled, load_examples

FILES = {MANIFEST, TOKENIZER, PROBE, QUIET, QUESTIONS, ENCODER, DECODER, *meanings.FILES}
FILES |= {"encoder.weights", "decoder.weights"}


def export_hearing(
    checkpoint: Checkpoint, whisper: Path, sentences: Path, target: Path, *, int8: bool = True
) -> None:
    """Write it at `target`, whole or not at all. The caller holds `exclusive(target)`."""
    refuse_to_replace_other_files(target, FILES)
    config = json.loads((whisper / "config.json").read_bytes())

    def manifest(sums: dict[str, str]) -> HearingManifest:
        return HearingManifest(
            source=checkpoint.weights.repository,
            licence=checkpoint.licence,
            suppressed=tuple(config["suppress_tokens"]),
            suppressed_first=tuple(config["begin_suppress_tokens"]),
            checksums=sums,
        )

    with whole_folder(target) as folder:
        stored = load_file(whisper / "model.safetensors")
        weights = {name.removeprefix("model."): stored.pop(name) for name in list(stored)}
        write_encoder(weights, config, Graph(folder / ENCODER, int8=int8))
        write_decoder(weights, config, Graph(folder / DECODER, int8=int8))
        del weights
        shutil.copyfile(whisper / "tokenizer.json", folder / TOKENIZER)
        write_saturation_probe(folder / PROBE)
        add_meanings(sentences, folder, int8=int8)
        np.save(folder / QUESTIONS, list(map(meanings.Meanings(folder).of, _questions())))
        quiet = Whisper(Bundle(folder, manifest({}))).quiet()
        (folder / QUIET).write_bytes(save({n: np.ascontiguousarray(a) for n, a in quiet.items()}))
        manifest(checksums(folder)).write(folder)


def _questions() -> list[str]:
    """One wording of each line that the gate learnt, of the kinds that could pass for a command."""
    examples, rng = load_examples(), Random(0)
    kinds = ("describe", "which", "looks", "print", "chat", "way", "appliance", "advice")
    texts = (filled(rng.choice(line), rng) for kind in kinds for line in examples[kind])
    return list(filter(None, map(plain_words, texts)))
