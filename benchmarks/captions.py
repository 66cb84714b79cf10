"""Time and score captions beside the rivals, in one run, and measure peak memory.

Usage: python benchmarks/captions.py DATA [--skip N] [--model NAME]... [--rival COMMAND]...

transformers always runs. A rival's COMMAND takes pictures and prints a JSON line with "caption"
for each. Unix only.
"""

import argparse
import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from assistant_training.datasets import load_examples
from assistant_training.metrics import cider_each, margin_95
from measuring import ASSISTANT, webcam_peak_megabytes

TRANSFORMERS = [sys.executable, str(Path(__file__).with_name("rival_transformers.py"))]


def captioned(command: list[str], pictures: list[Path]) -> tuple[list[str | None], float]:
    """The captions, and the mean milliseconds from one to the next, which leaves out start-up."""
    captions, times_s = [], []
    with subprocess.Popen([*command, *pictures], stdout=subprocess.PIPE) as child:
        for line in child.stdout or ():
            times_s.append(time.perf_counter())
            captions.append(json.loads(line)["caption"])
    return captions, 1000 * float(np.diff(times_s).mean())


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
    commands = {"transformers": TRANSFORMERS} | {r: shlex.split(r) for r in options.rival}
    for model in models:
        commands[model] = [*ASSISTANT, "describe", "--no-text", "--json", "--model", model]
    baseline = None
    for name, command in commands.items():
        captions, mean_ms = captioned(command, [example.picture for example in examples])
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
