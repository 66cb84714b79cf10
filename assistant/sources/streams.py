"""Each kind of camera as a series of frames. Any of them may block, or raise CameraError."""

import os
import select
import subprocess
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from assistant.errors import CameraError

TIMEOUT_S = 3.0
WARM_UP_S = 0.5  # a camera's first frames are dark
SNAPSHOT_EVERY_S = 0.15
MAX_JPEG_BYTES = 20 * 2**20
RPICAM = "rpicam"
_RPICAM_OPTIONS = "--codec mjpeg --width 1296 --height 972 --framerate 10 -t 0 -n --flush -o -"
_UNREACHABLE = "The camera cannot be reached. Check its power, its network and its address."

# A frame is decoded only if it is wanted: to BGR, or to None if it is corrupt.
Frames = Generator[Callable[[], np.ndarray | None]]


def is_file(source: str) -> bool:
    """Raises if `source` can never be a camera, since trying again would not help."""
    if "://" in source or source == RPICAM or source.startswith("/dev/"):
        return False
    if source.isdecimal() and len(source) < 3:
        return False
    if os.path.isfile(source):  # noqa: PTH113  (Path.is_file raises on a name that is too long)
        return True
    raise CameraError(
        "There is no such video file. Give a camera's number, a file, "
        "or a stream's whole URL, starting with http or rtsp."
    )


def frames_of(source: str) -> Frames:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    if source == RPICAM:
        return _after_warm_up(_rpicam())
    if source.lower().startswith(("http://", "https://")):
        return _web(source)
    if "://" in source:
        return _captured(_ffmpeg(source), _UNREACHABLE)
    if is_file(source):
        return _played(source)
    capture = cv2.VideoCapture(int(source)) if source.isdecimal() else cv2.VideoCapture(source)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)  # the usual 640 is too coarse for a letter
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    missing = f"Camera {source} is missing or busy. Plug it in, or close the program that has it."
    return _after_warm_up(_captured(capture, missing))


def split_jpegs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The whole JPEG files in a stream, whatever stands between them."""
    buffer = bytearray()
    for chunk in chunks:
        buffer += chunk
        while (start := buffer.find(b"\xff\xd8\xff")) >= 0 and (end := _jpeg_end(buffer, start)):
            yield bytes(buffer[start:end])
            del buffer[:end]
        if len(buffer) > MAX_JPEG_BYTES:
            buffer.clear()


def _jpeg_end(buffer: bytearray, start: int) -> int:
    """0 if it has not come yet. Headers are stepped over: a thumbnail there has an end mark too."""
    at = start + 2
    while at + 4 <= len(buffer) and buffer[at] == 0xFF and buffer[at + 1] not in (0xDA, 0xFF):
        at += 2 + int.from_bytes(buffer[at + 2 : at + 4])
    end = buffer.find(b"\xff\xd9", at) if at + 4 <= len(buffer) else -1
    return end + 2 if end >= 0 else 0


def _decoded(jpeg: bytes) -> np.ndarray | None:
    try:
        return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        return None


def _ffmpeg(source: str) -> cv2.VideoCapture:
    timeout_ms = round(1000 * TIMEOUT_S)  # it takes effect only here, in the constructor
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 3 * timeout_ms]
    return cv2.VideoCapture(
        source, cv2.CAP_FFMPEG, [*timeouts, cv2.CAP_PROP_READ_TIMEOUT_MSEC, timeout_ms]
    )


def _captured(capture: cv2.VideoCapture, if_unopened: str) -> Frames:
    try:
        if not capture.isOpened():
            raise CameraError(if_unopened)
        while capture.grab():
            yield lambda: capture.retrieve()[1]
    finally:
        capture.release()


def _played(file: str) -> Frames:
    capture, start_s = _ffmpeg(file), time.monotonic()
    with closing(
        _captured(capture, f"{Path(file).name} is not a video that I can play.")
    ) as frames:
        for frame in frames:
            due_s = start_s + capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time.sleep(min(max(0, due_s - time.monotonic()), TIMEOUT_S))
            yield frame


def _after_warm_up(frames: Frames) -> Frames:
    with closing(frames):
        warm_at_s = None
        for frame in frames:
            warm_at_s = warm_at_s or time.monotonic() + WARM_UP_S
            if time.monotonic() >= warm_at_s:
                yield frame


def _rpicam() -> Frames:
    """The Raspberry Pi's ribbon camera gives OpenCV nothing."""
    try:
        child = subprocess.Popen(
            ["rpicam-vid", *_RPICAM_OPTIONS.split()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError as error:
        raise CameraError("The ribbon camera needs the package rpicam-apps. Install it.") from error
    with child:
        assert child.stdout
        pipe = child.stdout.fileno()

        def read() -> bytes:
            is_ready = select.select([pipe], [], [], 3 * TIMEOUT_S)[0]
            return os.read(pipe, 1 << 18) if is_ready else b""

        try:
            yield from (partial(_decoded, jpeg) for jpeg in split_jpegs(iter(read, b"")))
        finally:
            child.kill()
    raise CameraError("The ribbon camera gives no pictures. Check its cable.")


def _web(url: str) -> Frames:
    """An MJPEG stream, or a snapshot that is fetched again and again."""
    import requests  # slow to import
    import urllib3

    try:
        with requests.Session() as session:
            session.trust_env = False  # or the pictures could pass through a proxy
            while True:
                with session.get(url, stream=True, timeout=TIMEOUT_S) as response:
                    if response.status_code in (401, 403):
                        challenge = response.headers.get("WWW-Authenticate", "").lower()
                        if session.auth or not challenge.startswith("digest"):
                            raise CameraError("The camera refused the password. Check its URL.")
                        login = requests.utils.get_auth_from_url(url)
                        session.auth = requests.auth.HTTPDigestAuth(*login)
                        continue
                    response.raise_for_status()
                    kind = response.headers.get("Content-Type", "").lower()
                    if "html" in kind:
                        raise CameraError("That URL is a web page. Give the camera's stream URL.")
                    if not kind.startswith(("image/", "multipart/")):
                        break
                    if kind.startswith("image/"):
                        yield partial(_decoded, response.raw.read(MAX_JPEG_BYTES, True))
                    else:
                        chunks = iter(partial(response.raw.read1, 1 << 18), b"")
                        yield from (partial(_decoded, jpeg) for jpeg in split_jpegs(chunks))
                        return
                time.sleep(SNAPSHOT_EVERY_S)
    except requests.RequestException, urllib3.exceptions.HTTPError, ValueError:
        raise CameraError(_UNREACHABLE) from None  # the cause would show the password
    yield from _captured(_ffmpeg(url), _UNREACHABLE)
