"""A camera that always has its newest frames at hand, and keeps trying when it fails."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.config import CameraSettings
from assistant.errors import CameraError
from assistant.sources.streams import frames_of, is_file

FRAME_EVERY_S = 0.09  # no more than this is decoded
HURRIED_FRAME_EVERY_S = 0.04
STALLED_AFTER_S = 3.5
FROZEN_AFTER_S = 4.0
RETRY_AFTER_S = 0.5
FLAT_SPREAD = 12  # grey levels
STOPPED = "The camera has stopped. Check its connection."
FROZEN = "The camera's picture is frozen. Unplug it and plug it in again."


@dataclass(frozen=True)
class Frame:
    pixels: np.ndarray  # upright RGB
    time_s: float


class Camera:
    """A thread takes every frame, because after a pause a camera hands out old ones."""

    def __init__(
        self, settings: CameraSettings, on_frame: Callable[[], None] = lambda: None
    ) -> None:
        self.is_file = is_file(settings.source)
        self.has_ended = False  # only a file ends
        self.is_hurried = False  # set while the view moves, to catch the moment that it settles
        self.newest: Frame | None = None
        self._settings, self._on_frame = settings, on_frame
        self._failure: str | None = None
        self._fingerprint = np.zeros(0, np.uint8)
        self._started_s = self._changed_s = time.monotonic()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> Camera:
        self._started_s = time.monotonic()
        self._thread.start()
        return self

    def failure(self) -> str | None:
        """Worked out from the clock, since the thread may be stuck inside a driver."""
        if self._failure or self.is_file:
            return self._failure
        last_s = self.newest.time_s if self.newest else self._started_s + 1
        return STOPPED if time.monotonic() - last_s > STALLED_AFTER_S else None

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join(0.2)

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._drain()
                if not self.is_file:
                    raise CameraError(STOPPED)
            except Exception as error:  # whatever it is, the wearer must hear of it
                cause = str(error) if isinstance(error, CameraError) else STOPPED
                self._failure = self._failure or cause
            if self.is_file:
                self.has_ended = True
                return
            self._closed.wait(RETRY_AFTER_S)

    def _drain(self) -> None:
        opened_s = decoded_s = time.monotonic() - FRAME_EVERY_S
        with closing(frames_of(self._settings.source)) as frames:
            for decode in frames:
                now_s = time.monotonic()
                if self._closed.is_set():
                    return
                every_s = HURRIED_FRAME_EVERY_S if self.is_hurried else FRAME_EVERY_S
                if now_s - decoded_s < every_s or (bgr := decode()) is None:
                    continue
                decoded_s = now_s
                if self._is_frozen(bgr, now_s):
                    self._failure = FROZEN
                    if now_s - opened_s > FROZEN_AFTER_S:
                        return  # opening it again often helps
                    continue
                self.newest, self._failure = Frame(self._upright(bgr), now_s), None
                self._on_frame()

    def _is_frozen(self, bgr: np.ndarray, now_s: float) -> bool:
        """A live sensor never gives the same bytes twice, unless it is covered or dazzled."""
        fingerprint = bgr[::3, ::3, 1].copy()
        if not np.array_equal(fingerprint, self._fingerprint) or np.ptp(fingerprint) < FLAT_SPREAD:
            self._fingerprint, self._changed_s = fingerprint, now_s
        return not self.is_file and now_s - self._changed_s > FROZEN_AFTER_S

    def _upright(self, bgr: np.ndarray) -> np.ndarray:
        pixels = cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)
        if turns := self._settings.rotate_degrees // 90:
            pixels = cv2.rotate(pixels, turns - 1)  # OpenCV counts quarter turns from 0, clockwise
        return cv2.flip(pixels, 1) if self._settings.mirrored else pixels
