"""A network camera on loopback, for benchmarks and tests: MJPEG at /stream, a JPEG at /shot."""

import base64
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any, Literal

import cv2
import numpy as np

State = Literal["on", "cut", "stalled", "frozen"]
FRAMES_A_SECOND = 20


def shaky_jpegs(picture: np.ndarray, frames: int = 8, shake_px: float = 2.0) -> list[bytes]:
    """One scene as a hand-held sensor would give it, with noise and a slight shake."""
    rng, (height, width) = np.random.default_rng(0), picture.shape[:2]
    jpegs = []
    for _ in range(frames):
        move = cv2.getRotationMatrix2D(
            (width / 2, height / 2), rng.uniform(-0.1, 0.1) * shake_px, 1
        )
        move[:, 2] = move[:, 2] + rng.uniform(-shake_px, shake_px, 2)
        moved = cv2.warpAffine(picture, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
        noisy = (moved + rng.normal(0, 4, moved.shape)).clip(0, 255).astype(np.uint8)
        jpegs.append(cv2.imencode(".jpg", noisy[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 85])[1])
    return [jpeg.tobytes() for jpeg in jpegs]


class StreamServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, jpegs: list[bytes], login: str = "") -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.jpegs, self.login = jpegs, login
        self.state: State = "on"
        self.url = f"http://{login}{'@' * bool(login)}127.0.0.1:{self.server_port}"
        self._numbers = count()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def next_jpeg(self) -> bytes:
        jpegs = self.jpegs
        return jpegs[0 if self.state == "frozen" else next(self._numbers) % len(jpegs)]

    def __exit__(self, *_: object) -> None:
        self.state = "cut"
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: StreamServer

    def do_GET(self) -> None:
        server = self.server
        expected = f"Basic {base64.b64encode(server.login.encode()).decode()}"
        if server.state == "cut":
            return
        if server.login and self.headers["Authorization"] != expected:
            self.send_error(401)
            return
        kinds = {"/shot": "image/jpeg", "/stream": "multipart/x-mixed-replace; boundary=frame"}
        self.send_response(200)
        self.send_header("Content-Type", kinds.get(self.path, "text/html"))
        self.end_headers()
        with suppress(OSError):
            if self.path == "/shot":
                self.wfile.write(server.next_jpeg())
            while self.path == "/stream" and server.state != "cut":
                if server.state != "stalled":
                    head = b"--frame\r\nContent-Type: image/jpeg\r\n\r\n"
                    self.wfile.write(head + server.next_jpeg() + b"\r\n")
                time.sleep(1 / FRAMES_A_SECOND)

    def log_message(self, format: str, *args: Any) -> None:
        pass
