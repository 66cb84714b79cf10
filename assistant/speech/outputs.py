"""Where sound goes: a sound device, or a WAV file."""

import atexit
import threading
import time
import wave
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

import miniaudio

from assistant.errors import SpeechError, reason
from assistant.speech.audio import SAMPLE_RATE_HZ
from assistant.store.descriptors import STANDARD_ERROR, silenced

SAMPLE_BYTES = 2
PERIOD_MS = 15
PERIODS = 3  # what the device holds is still heard after a stop
STALLED_AFTER_S = 2.0


class Output(Protocol):
    def write(self, pcm: bytes) -> None: ...

    def interject(self, pcm: bytes) -> None:
        """Play it ahead of what is waiting."""

    def backlog_s(self) -> float:
        """How much has been written and not yet heard."""

    def clear(self) -> None: ...

    def close(self) -> None: ...


class SoundDevice:
    """Plays silence between sentences, since a Bluetooth headset that idles clips the next one."""

    def __init__(self, name: str = "") -> None:
        self._waiting = bytearray()
        self._lock = threading.Lock()
        self._last_pull_s = time.monotonic()
        null = miniaudio.Backend.NULL
        # Left to itself the library may fall back to the null device, and play to nobody.
        backends = [null] if name == "null" else [b for b in miniaudio.Backend if b != null]
        try:
            # ALSA prints dozens of lines as it looks for a card, and a screen reader reads them.
            with silenced(STANDARD_ERROR):
                self._device = miniaudio.PlaybackDevice(
                    nchannels=1,
                    sample_rate=SAMPLE_RATE_HZ,
                    buffersize_msec=PERIOD_MS,
                    callback_periods=PERIODS,
                    device_id=None if name in ("", "null") else _device_id(name, backends),
                    backends=backends,
                )
            feed = self._feed()
            next(feed)
            self._device.start(feed)
            self._last_pull_s = time.monotonic()
            atexit.register(self.close)  # closed any later, it waits for ever on its own thread
        except miniaudio.MiniaudioError as error:
            raise SpeechError(
                "There is no sound device. Connect a speaker or headphones, "
                "or save the speech to a file with --audio-out."
            ) from error

    def write(self, pcm: bytes) -> None:
        with self._lock:
            self._waiting += pcm

    def interject(self, pcm: bytes) -> None:
        with self._lock:
            self._waiting[:0] = pcm

    def backlog_s(self) -> float:
        if time.monotonic() - self._last_pull_s > STALLED_AFTER_S:
            self.clear()
            raise SpeechError("The sound device has stopped. Check that it is still connected.")
        return len(self._waiting) / SAMPLE_BYTES / SAMPLE_RATE_HZ

    def clear(self) -> None:
        with self._lock:
            self._waiting.clear()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._device.close()

    def _feed(self) -> Generator[bytes, int]:
        frames = yield b""
        while True:
            size = frames * SAMPLE_BYTES
            with self._lock:
                pcm = bytes(self._waiting[:size])
                del self._waiting[:size]
            self._last_pull_s = time.monotonic()
            frames = yield pcm.ljust(size, b"\0")


class AwaitedDevice:
    """A sound device that may be absent or lost. It is tried again, and never swapped."""

    RETRY_EVERY_S = 1.0

    def __init__(self, name: str) -> None:
        self.has_played = False
        self._name = name
        self._device: SoundDevice | None = None
        self._failure: str | None = None
        self._tried_s = -self.RETRY_EVERY_S
        self.check()

    def check(self) -> str | None:
        """Why there is no sound, if there is none. Call it often, from one thread."""
        try:
            if self._device:
                self._device.backlog_s()
            elif time.monotonic() - self._tried_s >= self.RETRY_EVERY_S:
                self._tried_s = time.monotonic()
                self._device, self._failure, self.has_played = SoundDevice(self._name), None, True
        except SpeechError as error:
            self.close()
            self._failure = str(error)
        return self._failure

    def write(self, pcm: bytes) -> None:
        if device := self._device:
            device.write(pcm)

    def interject(self, pcm: bytes) -> None:
        if device := self._device:
            device.interject(pcm)

    def backlog_s(self) -> float:
        with suppress(SpeechError):  # `check` reports it
            if device := self._device:
                return device.backlog_s()
        return 0.0

    def clear(self) -> None:
        if device := self._device:
            device.clear()

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(miniaudio.MiniaudioError):
                device.close()


def _device_id(name: str, backends: list[miniaudio.Backend]) -> object:
    devices = miniaudio.Devices(backends).get_playbacks()
    for device in devices:
        if name.lower() in device["name"].lower():
            return device["id"]
    others = ", ".join(device["name"] for device in devices) or "none"
    raise SpeechError(f"No sound device is called {name}. Connect it. Those present are: {others}.")


def wav_writer(file: IO[bytes], rate_hz: int = SAMPLE_RATE_HZ) -> wave.Wave_write:
    wav = wave.Wave_write(file)
    wav.setparams((1, SAMPLE_BYTES, rate_hz, 0, "NONE", ""))
    return wav


class WavFile:
    """Created at the first sound, so a run that fails early spoils no older file."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() != ".wav":  # as when a photo's name is typed in its place
            raise SpeechError(f"The speech file's name must end in .wav, and {path} does not.")
        if not path.parent.is_dir():
            raise SpeechError(f"Cannot save the speech: there is no folder {path.parent}.")
        self._path = path
        self._wav: wave.Wave_write | None = None

    def write(self, pcm: bytes) -> None:
        try:
            if self._wav is None:
                self._file = self._path.open("wb", buffering=0)
                self._wav = wav_writer(self._file)
            self._wav.writeframes(pcm)  # it mends the header each time, so a kill loses nothing
        except OSError as error:
            raise SpeechError(
                f"Cannot save the speech to {self._path}: {reason(error)}."
            ) from error

    def backlog_s(self) -> float:
        return 0.0

    def interject(self, pcm: bytes) -> None:
        """Tones are for the moment, and are not saved."""

    def clear(self) -> None:
        """What is written stays."""

    def close(self) -> None:
        if self._wav is not None:
            with self._file, suppress(OSError):  # `write` has reported it
                self._wav.close()
