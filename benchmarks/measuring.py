"""What the benchmarks share: the commands, and their time and memory. Unix only."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image

from assistant.sources.pictures import Document
from assistant.vision.resize import resized

ASSISTANT = [sys.executable, "-m", "assistant"]
RIVALS = [sys.executable, str(Path(__file__).with_name("rivals.py"))]
NULL_DEVICE = "[speech]\ndevice = 'null'\n"
# Linux counts a parent's memory in its child's peak, so a small parent stands in between.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def wait_for(condition: Callable[[], Any], limit_s: float = 15) -> float:
    """The seconds that it took, or infinity."""
    start_s = time.monotonic()
    while not condition():
        if time.monotonic() - start_s > limit_s:
            return float("inf")
        time.sleep(0.004)
    return time.monotonic() - start_s


def json_lines(command: list[str], pictures: list[Path]) -> tuple[list[Any], list[float]]:
    """What it prints, and the milliseconds from one line to the next, which leaves out start-up."""
    lines, times_s = [], []
    with subprocess.Popen([*command, *pictures], stdout=subprocess.PIPE) as child:
        for line in child.stdout or ():
            times_s.append(time.perf_counter())
            lines.append(json.loads(line))
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    return lines, [1000 * (later - earlier) for earlier, later in pairwise(times_s)]


def peak_megabytes(*arguments: str | Path) -> float:
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *ASSISTANT, *arguments]))
    return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def webcam_peak_megabytes(picture: Path, *options: str) -> float:
    """For describe, on a webcam-sized frame."""
    with tempfile.TemporaryDirectory() as folder:
        frame, config = Path(folder, "frame.jpg"), Path(folder, "config.toml")
        Image.fromarray(resized(Document(picture).page(), 1280, 720)).save(frame)
        config.write_text(NULL_DEVICE)
        return peak_megabytes("describe", frame, "--config", config, *options)


def resident_mb(process: int) -> float:
    """Linux only."""
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGESIZE") / 1e6
