"""Time one task on some pictures, warm, through each way in. Sound goes to the null device."""

import math
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import requests

from assistant import Assistant, Ears, Settings
from assistant.cli.console import Console
from assistant.config import CameraSettings, LiveSettings, SpeechSettings
from assistant.conversation.events import Pressed
from assistant.engine.result import Result
from assistant.live.loop import Loop
from assistant.sources.pictures import Document
from assistant.tasks.task import Command
from measuring import ASSISTANT, json_lines, wait_for
from stream_server import StreamServer, shaky_jpegs

QUESTION = "What is the main thing here?"
SILENT = Settings(speech=SpeechSettings(device="null"))
LARGEST_FRAME_PIXELS = 4_000_000


class Times(NamedTuple):
    answer_ms: list[float]
    first_sound_ms: list[float]


Timer = Callable[[str, list[Path]], Times]


class _Quiet(Console):
    """Notes when the first speech reaches the device, and when an answer is whole."""

    def __init__(self, settings: Settings, *, is_live: bool = False) -> None:
        super().__init__(as_json=True)
        self.start_speech(settings, aloud=True, wav=None, is_live=is_live)
        assert self.speaker
        self.stop, output = self.speaker.stop, self.speaker._outputs[0]
        self.sounds_s: list[float] = []
        self.answers_s: list[float] = []
        write = output.write

        def noted(pcm: bytes) -> None:
            self.sounds_s.append(time.perf_counter())
            write(pcm)

        output.write = noted  # type: ignore[method-assign]

    def record(self, fields: dict[str, Any]) -> None:
        if "timings_ms" in fields:
            self.answers_s.append(time.perf_counter())


def _ms_to_next(times_s: list[float], start_s: float) -> float:
    if math.isinf(wait_for(lambda: times_s and times_s[-1] > start_s, 60)):
        raise TimeoutError("no answer")
    return 1000 * (next(each for each in times_s if each > start_s) - start_s)


def _options(task: str) -> dict[str, Any]:
    return {"question": QUESTION} if task == "ask" else {}


@contextmanager
def python() -> Iterator[Timer]:
    """With speech, as `--speak` has it: the voice works while the task goes on."""
    assistant = Assistant(SILENT)
    assistant.load()

    def timed(task: str, pictures: list[Path]) -> Times:
        times = Times([], [])
        for picture in pictures:
            start_s = time.perf_counter()
            for item in assistant.stream(task, picture, **_options(task)):
                if not isinstance(item, Result):
                    console.say(item)
            times.answer_ms.append(1000 * (time.perf_counter() - start_s))
            times.first_sound_ms.append(_ms_to_next(console.sounds_s, start_s))
            console.stop()
            time.sleep(0.15)  # for the piece that the voice has in hand
        return times

    with closing(_Quiet(SILENT)) as console:
        yield timed


@contextmanager
def command() -> Iterator[Timer]:
    """From one picture's line to the next. `ask` takes one picture, so it is only ever cold."""

    def timed(task: str, pictures: list[Path]) -> Times:
        if task == "ask":
            return Times([], [])
        return Times(json_lines([*ASSISTANT, task, "--json"], [pictures[-1], *pictures])[1], [])

    yield timed


@contextmanager
def http() -> Iterator[Timer]:
    """The first sentence's sound is fetched as soon as that sentence arrives."""

    def timed(task: str, pictures: list[Path]) -> Times:
        times = Times([], [])

        def fetch_sound(line: bytes, start_s: float) -> None:
            body = line.replace(b'"sentence"', b'"text"', 1)
            requests.post(f"{url}/v1/speech", body).raise_for_status()
            times.first_sound_ms.append(1000 * (time.perf_counter() - start_s))

        for picture in pictures:
            body, start_s = picture.read_bytes(), time.perf_counter()
            headers = {"Accept": "application/x-ndjson"}
            with requests.post(
                f"{url}/v1/{task}", body, params=_options(task), headers=headers, stream=True
            ) as answer:
                answer.raise_for_status()
                lines = answer.iter_lines(None)
                sound = threading.Thread(target=fetch_sound, args=(next(lines), start_s))
                sound.start()
                list(lines)
            times.answer_ms.append(1000 * (time.perf_counter() - start_s))
            sound.join()
        return times

    with subprocess.Popen([*ASSISTANT, "serve", "--port", "0"], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout
            url = child.stdout.readline().decode().split()[-1]
            yield timed
        finally:
            child.terminate()


@contextmanager
def live() -> Iterator[Timer]:
    """From the press of a button, with the camera streaming. Read and Scan take one look."""

    def timed(task: str, pictures: list[Path]) -> Times:
        times = Times([], [])
        for picture in pictures:
            frame = Document(picture).page()
            if frame.size > 3 * LARGEST_FRAME_PIXELS:
                break
            server.jpegs = shaky_jpegs(frame, 2)
            time.sleep(0.8)
            start_s = time.perf_counter()
            if task == "ask":  # or it would be about the picture before
                loop.press("light")
                time.sleep(0.3)
                loop.press("stop")
                time.sleep(0.1)
                start_s = time.perf_counter()
            loop.post(Pressed(Command(task, _options(task))))
            times.answer_ms.append(_ms_to_next(console.answers_s, start_s))
            times.first_sound_ms.append(_ms_to_next(console.sounds_s, start_s))
            loop.press("stop")
        return times

    first = Document(Path(__file__).parents[1] / "samples" / "cat.jpg").page()
    with StreamServer(shaky_jpegs(first)) as server:
        camera = CameraSettings(f"{server.url}/stream")
        settings = replace(SILENT, camera=camera, live=LiveSettings(seek_s=0))
        with closing(_Quiet(settings, is_live=True)) as console:
            loop = Loop(Assistant(settings), Ears(settings), console, "on-demand")
            running = threading.Thread(target=loop.run, daemon=True)
            running.start()
            wait_for(lambda: console.sounds_s, 60)
            loop.press("stop")
            yield timed
            loop.end()
            running.join()
