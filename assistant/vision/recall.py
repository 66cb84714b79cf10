"""What the vision tower made of the last few pictures, so that a follow-up only decodes."""

import hashlib
import threading
from collections.abc import Callable

import numpy as np

KEPT_PICTURES = 4
KEPT_S = 120.0


class Recall:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[bytes, tuple[np.ndarray, threading.Timer]] = {}  # oldest first

    def features(
        self, picture: np.ndarray, look: Callable[[], np.ndarray], may_recall: bool
    ) -> np.ndarray:
        key = _key(picture)
        with self._lock:
            kept = self._kept.get(key)
        return kept[0] if kept and may_recall else self._keep(key, look())

    def _keep(self, key: bytes, features: np.ndarray) -> np.ndarray:
        timer = threading.Timer(KEPT_S, self._forget, [key])
        timer.daemon = True
        for old in [key, *list(self._kept)[: 1 - KEPT_PICTURES]]:
            self._forget(old)
        with self._lock:
            self._kept[key] = features, timer
        timer.start()
        return features

    def _forget(self, key: bytes) -> None:
        with self._lock:
            if kept := self._kept.pop(key, None):
                kept[1].cancel()


def _key(picture: np.ndarray) -> bytes:
    digest = hashlib.sha256(repr(picture.shape).encode())
    digest.update(np.ascontiguousarray(picture).data)
    return digest.digest()
