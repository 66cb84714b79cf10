"""One table of several captioners on a data set's test split, as Markdown rows.

Usage: python benchmarks/captioners.py DATA MODEL...
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from assistant.config import ModelSettings
from assistant.models.folders import bundle_folder
from assistant_training.datasets import load_examples
from assistant_training.metrics import scores
from measuring import ASSISTANT, webcam_peak_megabytes

# The second is nonsense from the dev captions' commonest words, which BLEU-1 rewards.
CONSTANTS = ("A man in a blue shirt is playing on the grass.", "A man in a dog is on the.")
METRICS = ("bleu1", "bleu2", "bleu3", "bleu4", "meteor", "rouge_l", "cider")


def row(name: str, figures: dict[str, Any], *costs: float) -> None:
    cells = [name, *(figures[metric] for metric in METRICS), *map(round, costs)]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(data: str, *models: str) -> None:
    examples = load_examples(Path(data))
    print("Columns:", *METRICS, "median ms, MB on disk, MB of memory without text or speech")
    for constant in CONSTANTS:
        row(constant, scores([e.captions for e in examples], [constant] * len(examples)))
    for model in models:
        with tempfile.TemporaryDirectory() as folder:
            options = ["--model", model, "--json", "--report", f"{folder}/report.html"]
            figures = json.loads(subprocess.check_output([*ASSISTANT, "evaluate", data, *options]))
        size_mb = sum(f.stat().st_size for f in bundle_folder(ModelSettings(model)).iterdir()) / 1e6
        memory_mb = webcam_peak_megabytes(examples[0].picture, "--no-text", "--model", model)
        row(model, figures, figures["median_ms"], size_mb, memory_mb)
        row("Shuffled", figures["shuffled"])
        print({key: value for key, value in figures.items() if key not in (*METRICS, "shuffled")})


if __name__ == "__main__":
    main(*sys.argv[1:])
