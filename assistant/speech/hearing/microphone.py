"""A microphone, or a sound file that stands in for one. It is open only inside `recording`."""

import queue
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import miniaudio
import numpy as np

from assistant.errors import SoundError
from assistant.sources.sound import RATE_HZ, samples_of
from assistant.store.descriptors import STANDARD_ERROR, silenced

PERIOD_MS = 32
STALLED_AFTER_S = 2.0
_SUFFIXES = (".wav", ".flac", ".mp3", ".m4a", ".ogg", ".opus", ".webm")


@contextmanager
def recording(source: str) -> Iterator[Iterator[np.ndarray]]:
    """Mono samples, as they come. `source` is a file, part of a device's name, or empty."""
    if Path(source).is_file() or source.lower().endswith(_SUFFIXES):
        yield _played(samples_of(source))
        return
    chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def take() -> Generator[None, bytes]:
        while True:
            chunks.put(bytes((yield)))

    with ExitStack() as stack:
        try:
            with silenced(STANDARD_ERROR):  # ALSA prints dozens of lines as it looks for a card
                device = stack.enter_context(_device(source))
            next(taker := take())
            device.start(taker)
        except miniaudio.MiniaudioError as error:
            raise SoundError(
                "I can't open a microphone. Connect one, and allow this program to use it "
                "in the system's privacy settings."
            ) from error
        yield _taken(chunks)


def _device(name: str) -> miniaudio.CaptureDevice:
    null = miniaudio.Backend.NULL
    # Left to itself the library may fall back to the null device, and hear nothing.
    backends = [null] if name == "null" else [each for each in miniaudio.Backend if each != null]
    device_id = None
    if name not in ("", "null"):
        present = miniaudio.Devices(backends).get_captures()
        device_id = next((d["id"] for d in present if name.lower() in d["name"].lower()), None)
        if not device_id:
            others = ", ".join(device["name"] for device in present) or "none"
            raise SoundError(
                f"No microphone is called {name}. Connect it. Those present are: {others}."
            )
    return miniaudio.CaptureDevice(
        miniaudio.SampleFormat.FLOAT32, 1, RATE_HZ, PERIOD_MS, device_id, backends=backends
    )


def _taken(chunks: queue.SimpleQueue[bytes]) -> Iterator[np.ndarray]:
    while True:
        try:
            parts = [chunks.get(timeout=STALLED_AFTER_S)]
        except queue.Empty:
            raise SoundError("The microphone has stopped. Check that it is connected.") from None
        parts += [chunks.get() for _ in range(chunks.qsize())]
        yield np.frombuffer(b"".join(parts), np.float32)


def _played(samples: np.ndarray) -> Iterator[np.ndarray]:
    """From its start at its own pace, and then silence."""
    start_s, given = time.monotonic(), 0
    while True:
        time.sleep(PERIOD_MS / 1000)
        due = round((time.monotonic() - start_s) * RATE_HZ)
        yield np.pad(part := samples[given:due], (0, due - given - len(part)))
        given = due
