"""The rivals, printing a JSON line for each picture as `assistant --json` does.

Usage: python benchmarks/rivals.py {transformers,rapidocr,chain} PICTURE...
"""

import json
import sys
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageOps

from assistant import Settings
from assistant.models.catalogue import CHECKPOINTS
from assistant.models.folders import voice_file
from assistant_export.prompting import AFTER, BEFORE

Rival = Callable[[Image.Image], dict[str, str]]


def transformers() -> Rival:
    """SmolVLM-500M at its fastest there: one tile, bfloat16, greedy, the plain prompt."""
    import torch
    from transformers import AutoModelForImageTextToText, AutoTokenizer

    repository = CHECKPOINTS[0].weights.repository
    network = AutoModelForImageTextToText.from_pretrained(repository, dtype=torch.bfloat16)
    tokenizer = AutoTokenizer.from_pretrained(repository)
    start = tokenizer.encode(BEFORE + "<image>" * 64 + AFTER, add_special_tokens=False)

    def run(picture: Image.Image) -> dict[str, str]:
        tile = np.array(picture.resize((512, 512), Image.Resampling.LANCZOS)) / 127.5 - 1
        pixels = torch.from_numpy(tile).permute(2, 0, 1).to(torch.bfloat16)[None, None]
        tokens = network.generate(
            torch.tensor([start]), pixel_values=pixels, max_new_tokens=30, do_sample=False
        )
        return {"caption": tokenizer.decode(tokens[0, len(start) - 1 :], skip_special_tokens=True)}

    return run


def rapidocr() -> Rival:
    from rapidocr import RapidOCR

    engine = RapidOCR(params={"Global.log_level": "error"})
    return lambda picture: {"text": "\n".join(engine(picture).txts or ())}  # type: ignore


def chain() -> Rival:
    """Those two and Piper in a row, up to the first sentence's sound."""
    from piper_tts import PiperVoice

    caption, read, voice = transformers(), rapidocr(), PiperVoice.load(voice_file(Settings().model))

    def run(picture: Image.Image) -> dict[str, str]:
        found = caption(picture) | read(picture)
        next(iter(voice.synthesize(found["caption"])))
        return found

    return run


def main(name: str, *files: str) -> None:
    run = {rival.__name__: rival for rival in (transformers, rapidocr, chain)}[name]()
    for file in files:
        print(json.dumps(run(ImageOps.exif_transpose(Image.open(file)).convert("RGB"))), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
