"""Time every task through every interface, at every size, with the rivals in the same run.

Usage: python benchmarks/speed.py DATA [--skip N] [--part NAME]... [--rival COMMAND]...

The parts are rivals, start, cold, python, command, http and live. A rival's COMMAND takes pictures
and prints a JSON line for each. Times are in ms, as median (95th percentile). Linux only.
"""

import argparse
import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import numpy as np

import interfaces
from assistant.tasks import TASKS
from assistant_training.datasets import load_examples
from inputs import PAGE, SIZES_PX, write_inputs
from measuring import ASSISTANT, NULL_DEVICE, RIVALS, json_lines, peak_megabytes

INTERFACES = ("python", "command", "http", "live")
PARTS = ("rivals", "start", "cold", *INTERFACES)
ROUNDS = 2  # ours and the rivals take turns, so that a drift in the machine falls on both


def spread(times_ms: list[float]) -> str:
    return f"{median(times_ms):.0f} ({np.percentile(times_ms, 95):.0f})" if times_ms else "none"


def beside_rivals(photos: list[Path], others: list[str]) -> None:
    commands = {"caption": [*ASSISTANT, "describe", "--no-text", "--json"]}
    commands |= {name: [*RIVALS, name] for name in ("transformers", "chain")}
    commands |= {other: shlex.split(other) for other in others}
    times_ms: dict[str, list[float]] = {name: [] for name in ("first sound", *commands)}
    for turn in range(ROUNDS):
        share = [photos[turn - 1], *photos[turn::ROUNDS]]  # the first is to warm up on
        for name, command in commands.items():
            times_ms[name] += json_lines(command, share)[1]
        with interfaces.python() as timed:
            times_ms["first sound"] += timed("describe", share).first_sound_ms[1:]
    for name, each in times_ms.items():
        print(f"{name}: mean {mean(each):.0f}, median {spread(each)}")
    pairs = [("caption", "transformers"), ("first sound", "chain")]
    for ours, rival in pairs + [("first sound" if "chain" in o else "caption", o) for o in others]:
        print(f"{ours} against {rival}: {mean(times_ms[rival]) / mean(times_ms[ours]):.2f} times")


def ms_to_first_line(*arguments: str | Path) -> float:
    start_s = time.perf_counter()
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    with subprocess.Popen([*ASSISTANT, *arguments], **pipes) as child:  # type: ignore[call-overload]
        line = child.stdout.readline()
        elapsed_ms = 1000 * (time.perf_counter() - start_s)
        child.terminate()
    if not line:
        raise RuntimeError(f"{arguments} printed nothing")
    return elapsed_ms


def start_up(frame: Path, config: Path) -> None:
    commands: dict[str, list[str | Path]] = {
        "--help": ["--help"],
        "live loop, to Ready": ["--speak", "--camera", frame, "--config", config],
        "serve, to Ready": ["serve", "--port", "0"],
    }
    for name, arguments in commands.items():
        print(f"{name}: {spread([ms_to_first_line(*arguments) for _ in range(5)])}")


def cold(inputs: dict[str, list[Path]], folder: Path) -> None:
    """One process for one picture, speaking into a file."""
    for task in TASKS:
        cells = []
        for kind, pictures in inputs.items():
            question = [interfaces.QUESTION] * (task == "ask")
            start_s = time.perf_counter()
            peak_mb = peak_megabytes(task, pictures[0], *question, "--audio-out", folder / "a.wav")
            cells.append(f"{kind} {time.perf_counter() - start_s:.1f} s, {peak_mb:.0f} MB")
        print(f"cold {task}:", "; ".join(cells), flush=True)


def warm(interface: str, inputs: dict[str, list[Path]], tasks: list[str]) -> None:
    with getattr(interfaces, interface)() as timed:
        timed("describe", next(iter(inputs.values()))[-1:])
        for task in tasks:
            times = {kind: timed(task, pictures) for kind, pictures in inputs.items()}
            for measure in interfaces.Times._fields:
                cells = {kind: getattr(each, measure) for kind, each in times.items()}
                if row := "; ".join(f"{kind} {spread(ms)}" for kind, ms in cells.items() if ms):
                    print(f"{interface} {task}, {measure}: {row}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="photos, as for assistant evaluate")
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--scenes", type=int, default=6, help="at each size")
    parser.add_argument("--photos", type=int, default=40, help="beside the rivals")
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument("--task", action="append", choices=TASKS)
    parser.add_argument("--size", action="append", choices=(*SIZES_PX, PAGE))
    parser.add_argument("--rival", action="append", default=[])
    options = parser.parse_args()
    photos = [example.picture for example in load_examples(options.data)[options.skip :]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["XDG_STATE_HOME"] = name  # leave the user's own mode alone
        (config := folder / "config.toml").write_text(NULL_DEVICE)
        inputs = write_inputs(photos[: options.scenes], options.size or [*SIZES_PX, PAGE], folder)
        for part in options.part or PARTS:
            if part == "rivals":
                beside_rivals(photos[: options.photos], options.rival)
            elif part == "start":
                start_up(photos[0], config)
            elif part == "cold":
                cold(inputs, folder)
            else:
                warm(part, inputs, options.task or list(TASKS))


if __name__ == "__main__":
    main()
