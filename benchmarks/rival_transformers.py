"""SmolVLM-500M on transformers at its fastest: one tile, bfloat16, greedy, the plain prompt."""

import json
import sys

import numpy as np
import torch
from PIL import Image, ImageOps
from transformers import AutoModelForImageTextToText, AutoTokenizer

from assistant.models.catalogue import CHECKPOINTS
from assistant_export.prompting import AFTER, BEFORE


def main(files: list[str]) -> None:
    repository = CHECKPOINTS[0].weights.repository
    network = AutoModelForImageTextToText.from_pretrained(repository, dtype=torch.bfloat16)
    tokenizer = AutoTokenizer.from_pretrained(repository)
    start = tokenizer.encode(BEFORE + "<image>" * 64 + AFTER, add_special_tokens=False)
    for file in files:
        upright = ImageOps.exif_transpose(Image.open(file)).convert("RGB")
        tile = np.array(upright.resize((512, 512), Image.Resampling.LANCZOS)) / 127.5 - 1
        pixels = torch.from_numpy(tile).permute(2, 0, 1).to(torch.bfloat16)[None, None]
        tokens = network.generate(
            torch.tensor([start]), pixel_values=pixels, max_new_tokens=30, do_sample=False
        )
        caption = tokenizer.decode(tokens[0, len(start) :], skip_special_tokens=True)
        print(json.dumps({"caption": caption}), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
