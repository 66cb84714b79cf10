"""What the benchmarks share: the command, and how much memory a run of it takes. Unix only."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from assistant.camera.pictures import Document
from assistant.vision.resize import resized

ASSISTANT = [sys.executable, "-m", "assistant"]
NULL_DEVICE = "[speech]\ndevice = 'null'\n"
# Linux counts a parent's memory in its child's peak, so a small parent stands in between.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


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
