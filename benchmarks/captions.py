"""Time and score captions beside the rivals, in one run, and measure peak memory.

Usage: python benchmarks/captions.py DATA [--skip N] [--model NAME]... [--rival COMMAND]...

transformers always runs. A rival's COMMAND takes pictures and prints a JSON line with "caption"
for each. Unix only.
"""

import argparse
import shlex
from pathlib import Path

import numpy as np

from assistant_training.datasets import load_examples
from assistant_training.metrics import cider_each, margin_95
from measuring import ASSISTANT, RIVALS, json_lines, webcam_peak_megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--limit", type=int)
    parser.add_argument("--model", action="append")
    parser.add_argument("--rival", action="append", default=[])
    options = parser.parse_args()
    examples = load_examples(options.data)[options.skip :][: options.limit]
    models = options.model or ["smolvlm-500m"]
    commands = {"transformers": [*RIVALS, "transformers"]} | {
        r: shlex.split(r) for r in options.rival
    }
    for model in models:
        commands[model] = [*ASSISTANT, "describe", "--no-text", "--json", "--model", model]
    baseline = None
    for name, command in commands.items():
        lines, gaps_ms = json_lines(command, [example.picture for example in examples])
        captions, mean_ms = [line["caption"] for line in lines], float(np.mean(gaps_ms))
        ciders = cider_each([example.captions for example in examples], captions)
        baseline = baseline or (ciders, mean_ms)
        gains = ciders - baseline[0]
        print(
            f"{name}: {mean_ms:.0f} ms, {baseline[1] / mean_ms:.2f} times transformers' speed; "
            f"CIDEr {ciders.mean():.1f} ± {margin_95(ciders)}, "
            f"{gains.mean():+.1f} ± {margin_95(gains)} against transformers",
            flush=True,
        )
    for model in models:
        peak_mb = webcam_peak_megabytes(examples[0].picture, "--speak", "--model", model)
        print(f"{model}: peak memory with speech {peak_mb:.0f} MB")


if __name__ == "__main__":
    main()
