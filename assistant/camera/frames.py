"""The newest frame of a camera, a video file or a stream."""

import os
import threading
import time
from pathlib import Path

import numpy as np

from assistant.errors import CameraError

# FFmpeg and OpenCV would print a stream's URL, password and all.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
import cv2

TIMEOUT_S = 4.0
WARM_UP_S = 0.5  # a camera's first frames are dark


class Camera:
    """A thread takes every frame, because after a pause OpenCV hands out old ones."""

    def __init__(self, source: str) -> None:
        self._is_stream = "://" in source
        self._is_file = not self._is_stream and not source.isdecimal() and os.path.isfile(source)  # noqa: PTH113
        self._capture = self._open(source)
        self._changed = threading.Condition()
        self._frame: np.ndarray | None = None
        self._has_ended = self._has_delivered = False
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._drain, name="camera", daemon=True)
        self._thread.start()

    def newest(self) -> np.ndarray | None:
        """An RGB frame that has not been given before. None at the end of a file."""
        with self._changed:
            self._changed.wait_for(lambda: self._frame is not None or self._has_ended, TIMEOUT_S)
            frame, self._frame = self._frame, None
        if self._is_file and self._has_ended and self._has_delivered and frame is None:
            return None
        # A lost camera's last frame may be long out of date.
        if frame is None or (self._has_ended and not self._is_file):
            raise CameraError("The camera has stopped giving pictures. Check its connection.")
        self._has_delivered = True
        return cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)

    def close(self) -> None:
        self._closed.set()
        self._thread.join(0.5)

    def _open(self, source: str) -> cv2.VideoCapture:
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        if self._is_stream or self._is_file:
            timeout_ms = round(1000 * TIMEOUT_S)
            timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, timeout_ms]
            timeouts += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, timeout_ms]
            capture = cv2.VideoCapture(source, cv2.CAP_FFMPEG, timeouts)
        elif source.isdecimal() and len(source) < 3:
            capture = cv2.VideoCapture(int(source))
        elif source.startswith("/dev/"):
            capture = cv2.VideoCapture(source, cv2.CAP_V4L2)
        else:
            raise CameraError(
                "There is no such video file. Give a camera's number, a file, "
                "or a stream's whole URL, starting with http or rtsp."
            )
        if capture.isOpened():
            return capture
        if self._is_stream:
            raise CameraError("The camera's stream cannot be reached. Check its address and power.")
        if self._is_file:
            raise CameraError(f"{Path(source).name} is not a video that I can play.")
        raise CameraError(
            f"Camera {source} cannot be opened. Plug it in, close other programs that use it, "
            "or choose another with --camera."
        )

    def _drain(self) -> None:
        start_s = time.monotonic()
        warm_at_s = start_s + (0 if self._is_file or self._is_stream else WARM_UP_S)
        try:
            while not self._closed.is_set():
                is_read, frame = self._capture.read()
                if not is_read:
                    break
                if self._is_file:  # play it in real time
                    due_s = start_s + self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                    self._closed.wait(min(due_s - time.monotonic(), TIMEOUT_S / 2))
                if time.monotonic() >= warm_at_s:
                    with self._changed:
                        self._frame = frame
                        self._changed.notify_all()
        finally:
            self._capture.release()
            with self._changed:
                self._has_ended = True
                self._changed.notify_all()
