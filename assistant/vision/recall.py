"""What was made of the last few pictures, for a short while, so that a follow-up is quick."""

import hashlib
import threading
from collections.abc import Callable

import numpy as np

KEPT_PICTURES = 4
KEPT_S = 120.0


class Recall[T]:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[bytes, tuple[T, threading.Timer]] = {}  # oldest first

    def features(self, picture: np.ndarray, look: Callable[[], T], may_recall: bool) -> T:
        return self.of(fingerprint(picture), look, may_recall)

    def of(self, key: bytes, make: Callable[[], T], may_recall: bool = True) -> T:
        with self._lock:
            kept = self._kept.get(key)
        return kept[0] if kept and may_recall else self._keep(key, make())

    def _keep(self, key: bytes, made: T) -> T:
        timer = threading.Timer(KEPT_S, self._forget, [key])
        timer.daemon = True
        for old in [key, *list(self._kept)[: 1 - KEPT_PICTURES]]:
            self._forget(old)
        with self._lock:
            self._kept[key] = made, timer
        timer.start()
        return made

    def _forget(self, key: bytes) -> None:
        with self._lock:
            if kept := self._kept.pop(key, None):
                kept[1].cancel()


def fingerprint(content: np.ndarray | bytes) -> bytes:
    """Of a picture's pixels, or of its file."""
    if isinstance(content, bytes):
        return hashlib.sha256(content).digest()
    digest = hashlib.sha256(repr(content.shape).encode())
    digest.update(np.ascontiguousarray(content).data)
    return digest.digest()
