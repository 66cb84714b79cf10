"""The live loop against an MJPEG server on loopback, with the null sound device. Linux only.

Usage: python benchmarks/live.py {latency,still,clip,soak} DATA [--skip N]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from assistant import Assistant, Ears, Settings
from assistant.cli.console import Console
from assistant.config import CameraSettings, SpeechSettings
from assistant.live.loop import Loop
from assistant.sources.pictures import Document
from assistant.speech.outputs import PERIOD_MS, PERIODS
from assistant.vision.resize import resized
from assistant_training.datasets import load_examples
from measuring import resident_mb, wait_for
from stream_server import StreamServer, shaky_jpegs

Heard = list[tuple[float, dict[str, Any]]]


@contextmanager
def running(server: StreamServer) -> Iterator[tuple[int, Heard]]:
    """The real command: its process number, and each utterance with the time that it began."""
    heard: Heard = []
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as config:
        print("[speech]\ndevice = 'null'", file=config, flush=True)
        command = [sys.executable, "-m", "assistant", "--speak", "--json", "--config", config.name]
        command += ["--mode", "continuous", "--camera", f"{server.url}/stream"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as child:

            def listen() -> None:
                for line in child.stdout or ():
                    heard.append((time.monotonic(), json.loads(line)))

            threading.Thread(target=listen, daemon=True).start()
            try:
                wait_for(lambda: heard, 120)
                yield child.pid, heard
            finally:
                child.terminate()
                print(f"SIGTERM to exit: {1000 * wait_for(lambda: child.poll() == 0):.0f} ms")


def cpu_s(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def latency(server: StreamServer, scenes: list[list[bytes]]) -> None:
    camera = CameraSettings(f"{server.url}/stream")
    settings = replace(Settings(), camera=camera, speech=SpeechSettings(device="null"))
    assistant, console = Assistant(settings), Console(as_json=False)
    console.start_speech(settings, aloud=True, wav=None, is_live=True)
    assert console.device
    backlog_s, device_ms = console.device.backlog_s, PERIOD_MS * PERIODS
    assistant.describe(scenes[0][0])
    alone_ms = [assistant.describe(scene[0]).timings_ms["total"] for scene in scenes[1:]]
    loop = Loop(assistant, Ears(assistant.settings), console, "continuous")
    threading.Thread(target=loop.run, daemon=True).start()
    time.sleep(8)
    ratios, stops_ms = [], []
    for scene, describe_ms in zip(scenes[1:], alone_ms, strict=True):
        server.jpegs = scene
        ratios.append(1000 * wait_for(backlog_s, 5) / describe_ms)
        time.sleep(0.3)
        loop.press("stop")
        stops_ms.append(1000 * wait_for(lambda: not backlog_s()) + device_ms)
        loop.press("resume")
        time.sleep(0.3)
        wait_for(lambda: not backlog_s())
        time.sleep(0.3)
    loop.end()
    print(f"one describe: median {median(alone_ms):.0f} ms")
    print(f"scene settled to first sound: median {median(ratios):.2f} times that")
    print(f"stop to silence, tone and device buffer included: at most {max(stops_ms):.0f} ms")


def still(server: StreamServer, _: list[list[bytes]]) -> None:
    with running(server) as (process, heard):
        time.sleep(10)
        before_s = cpu_s(process)
        time.sleep(50)
        print(f"after the first 10 s: {(cpu_s(process) - before_s) / 50:.1%} of a core")
        print([record["spoken"] for _, record in heard])


def clip(server: StreamServer, scenes: list[list[bytes]]) -> None:
    with running(server) as (_, heard):
        starts_s = []
        for scene in scenes:
            server.jpegs = scene
            starts_s.append(time.monotonic())
            time.sleep(6)
        time.sleep(3)
    described = [(time_s, record) for time_s, record in heard if record.get("caption")]
    # Credited to the scene that was in view a moment earlier: no answer comes faster than that.
    indices = [max(0, int(np.searchsorted(starts_s, time_s - 0.3)) - 1) for time_s, _ in described]
    for index, (time_s, record) in zip(indices, described, strict=True):
        print(f"scene {index}, after {time_s - starts_s[index]:.1f} s: {record['spoken']}")
    print(
        f"{len(set(indices))} of {len(scenes)} described, {len(indices) - len(set(indices))} twice"
    )


def soak(server: StreamServer, scenes: list[list[bytes]]) -> None:
    with running(server) as (process, heard):

        def announced(words: str) -> float:
            mark = len(heard)
            return wait_for(lambda: any(words in r["spoken"] for _, r in heard[mark:]))

        lost_s, back_s, memory_mb = [], [], []
        for minute, scene in enumerate(scenes):
            end_s = time.monotonic() + 60
            server.jpegs = scene
            time.sleep(20)
            server.state = ("cut", "stalled", "frozen")[minute % 3]
            lost_s.append(announced("The camera"))
            time.sleep(8)
            server.state = "on"
            back_s.append(announced("is back"))
            time.sleep(max(0, end_s - time.monotonic()))
            memory_mb.append(round(resident_mb(process)))
    print(
        f"{len(scenes)} cuts: announced within {max(lost_s):.1f} s, back within {max(back_s):.1f} s"
    )
    print(f"memory each minute, MB: {memory_mb}")


def main() -> None:
    trials = {trial.__name__: trial for trial in (latency, still, clip, soak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("data", type=Path)
    parser.add_argument("--skip", type=int, default=0)
    options = parser.parse_args()
    os.environ["XDG_STATE_HOME"] = tempfile.mkdtemp()  # leave the user's own mode alone
    examples = load_examples(options.data)[options.skip :][:20]
    scenes = [shaky_jpegs(resized(Document(e.picture).page(), 640, 480)) for e in examples]
    with StreamServer(scenes[0]) as server:
        trials[options.trial](server, scenes)


if __name__ == "__main__":
    main()
