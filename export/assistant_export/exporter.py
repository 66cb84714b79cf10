"""Checkpoint folder in, bundle folder out."""

import shutil
from pathlib import Path

import ml_dtypes
import numpy as np

from assistant.models import bundle
from assistant.models.bundle import Preprocessing, SmolManifest
from assistant.models.catalogue import CHECKPOINTS, RECIPE
from assistant.models.files import checksums, refuse_to_replace_other_files, sha256, whole_folder
from assistant.models.prompt import Prompt
from assistant.progress import Progress, Report
from assistant_export.decoder_graph import decoder_shape, write_decoder_graph
from assistant_export.prompting import OPENING, plain_prompt, tuned_prompt_file
from assistant_export.vision_graph import write_saturation_probe, write_vision_graph
from assistant_export.weights import TEXT, Weights

FILES = {bundle.MANIFEST, bundle.EMBEDDINGS, bundle.TOKENIZER, bundle.PROMPT, bundle.PROBE}
FILES |= {bundle.VISION, bundle.DECODER, "vision.weights", "decoder.weights"}


def export(
    checkpoint: Path, target: Path, report: Report, *, int8: bool = True, tuned: bool = True
) -> None:
    """Write a bundle at `target`, whole or not at all. The caller holds `exclusive(target)`."""
    refuse_to_replace_other_files(target, FILES)
    weights = Weights(checkpoint)
    report(Progress("Preparing the caption model. This takes about a minute."))
    source_sha256 = sha256(weights.file)
    known = next((c for c in CHECKPOINTS if c.weights.sha256 == source_sha256), None)
    preprocessing = Preprocessing(
        weights.vision["image_size"], weights.vision["patch_size"], weights.group_patches
    )
    prompt_file = tuned_prompt_file(source_sha256, preprocessing)
    tuned = tuned and prompt_file.exists()
    with whole_folder(target) as folder:
        write_vision_graph(weights, folder / bundle.VISION, int8=int8)
        write_saturation_probe(folder / bundle.PROBE)
        write_decoder_graph(weights, folder / bundle.DECODER, int8=int8)
        # NumPy's format has no bfloat16, so the file holds the bits.
        embeddings = weights[f"{TEXT}.embed_tokens.weight"].astype(ml_dtypes.bfloat16)
        np.save(folder / bundle.EMBEDDINGS, embeddings.view(np.uint16))
        shutil.copyfile(weights.tokenizer_file, folder / bundle.TOKENIZER)
        (Prompt.load(prompt_file) if tuned else plain_prompt(weights)).save(folder / bundle.PROMPT)
        SmolManifest(
            source=known.weights.repository if known else checkpoint.resolve().name,
            source_sha256=source_sha256,
            licence=known.licence if known else "unknown",
            recipe=RECIPE,
            precision="int8" if int8 else "float32",
            prompt="tuned" if tuned else "plain",
            opening="" if tuned else OPENING,
            preprocessing=preprocessing,
            decoder=decoder_shape(weights),
            checksums=checksums(folder),
        ).write(folder)
