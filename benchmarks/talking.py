"""From the end of speech to the answer's first sound, in the loop and on the page. Linux only.

Usage: python benchmarks/talking.py SCENE.jpg PAGE.jpg [--rounds N]

Each wording is spoken by the default voice into a file that stands in for the microphone.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from playwright.sync_api import sync_playwright

from assistant import Assistant, Ears, Settings
from assistant.cli.console import Console
from assistant.config import CameraSettings, HearingSettings, SpeechSettings
from assistant.live.loop import Loop
from assistant.sources.pictures import Document
from assistant.sources.sound import RATE_HZ, samples_of
from assistant.speech.speaker import as_wav
from assistant.speech.voices import open_voice
from assistant.vision.resize import resized
from measuring import ASSISTANT, resident_mb, wait_for
from stream_server import StreamServer, shaky_jpegs

ABOUT_A_SCENE = ("Describe this.", "What colour is it?", "Is there a person?")
ABOUT_A_PAGE = ("Read this.", "When is it due?")
LONGER_THAN_A_TONE_S = 0.12
_WATCH = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  const stream = await open(wanted);
  if (wanted.audio) [window.opened, window.sounded] = [performance.now(), 0];
  return stream;
};
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  window.sounded ||= performance.now();
  start.call(this);
};
localStorage.setItem("output", "voice");
"""

Trial = tuple[list[bytes], bytes, float]  # the view, what is said, and when that ends in seconds


def in_the_loop(assistant: Assistant, trials: list[Trial], file: Path) -> Iterator[float]:
    with StreamServer(trials[0][0]) as server:
        assistant.settings = settings = replace(
            Settings(),
            camera=CameraSettings(f"{server.url}/stream"),
            speech=SpeechSettings(device="null"),
            hearing=HearingSettings(microphone=str(file)),
        )
        console, ears = Console(as_json=False), Ears(settings)
        console.start_speech(settings, aloud=True, wav=None, is_live=True)
        assert console.device
        backlog_s = console.device.backlog_s
        loop = Loop(assistant, ears, console, "on-demand")
        threading.Thread(target=loop.run, daemon=True).start()
        before_mb = resident_mb(os.getpid())
        ears.hear(trials[0][1])
        print(f"hearing adds {resident_mb(os.getpid()) - before_mb:.0f} MB")
        for server.jpegs, sound, end_s in trials:
            file.write_bytes(sound)
            time.sleep(1.5)
            loop.press("listen")
            time.sleep(end_s)
            yield wait_for(lambda: backlog_s() > LONGER_THAN_A_TONE_S)
            loop.press("stop")
        loop.end()


def on_the_page(trials: list[Trial], file: Path) -> Iterator[float]:
    command, video = [*ASSISTANT, "serve", "--port", "8799"], file.with_suffix(".mjpeg")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        url = re.findall(r"http\S+", server.stdout.readline() if server.stdout else "")[0]
        with sync_playwright() as playwright:
            for jpegs, sound, end_s in trials:
                video.write_bytes(b"".join(jpegs))
                file.write_bytes(sound)
                flags = [f"--use-fake-{part}-for-media-stream" for part in ("device", "ui")]
                flags += [f"--use-file-for-fake-video-capture={video}"]
                flags += [f"--use-file-for-fake-audio-capture={file}%noloop"]
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium"), args=flags
                )
                page = browser.new_page(bypass_csp=True)
                page.add_init_script(_WATCH)
                page.goto(url)
                page.wait_for_timeout(2000)
                page.get_by_role("button", name="Talk").click()
                page.wait_for_function("window.opened && window.sounded")
                yield page.evaluate("sounded - opened") / 1000 - end_s
                browser.close()
        server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, nargs=2)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    assistant, voice, trials = Assistant(Settings()), open_voice("piper", Settings(), print), []
    for picture, wordings in zip(options.pictures, (ABOUT_A_SCENE, ABOUT_A_PAGE), strict=True):
        jpegs = shaky_jpegs(resized(Document(picture).page(), 1280, 960))
        for wording in wordings:
            sound = as_wav(voice, [wording], SpeechSettings(words_per_minute=150), None)
            end_s = np.flatnonzero(np.abs(samples_of(sound)) > 0.02)[-1] / RATE_HZ
            trials.append((jpegs, sound, float(end_s)))
    assistant.ask(trials[-1][0][0], ABOUT_A_PAGE[-1])
    describe_ms = median(assistant.describe(trials[0][0][0]).timings_ms["total"] for _ in range(5))
    print(f"one describe: {describe_ms} ms")
    with tempfile.TemporaryDirectory() as folder:
        file, warm = Path(folder, "said.wav"), [trials[-1], *trials * options.rounds]
        for name, waits_s in (
            ("loop", in_the_loop(assistant, warm, file)),
            ("page", on_the_page(warm, file)),
        ):
            _, *waits_ms = (round(1000 * each) for each in waits_s)  # the first loads the models
            print(f"{name}: median {median(waits_ms) / describe_ms:.2f} times that; {waits_ms} ms")


if __name__ == "__main__":
    main()
