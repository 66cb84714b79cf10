"""The secret that paired devices send, and the short code that earns it."""

import math
import re
import secrets
import threading
import time
from collections import deque
from typing import Any

from assistant.private import load_record, private_file, save_record
from assistant.web.refusal import Refusal

CODE_DIGITS = 8
CODE_LIFE_S = 600
GUESSES_A_MINUTE = 5  # from all devices together: 50 in a code's life, of 100 million


class Pairing:
    """Read from disk each time, so that `assistant pair` takes effect on a running server."""

    def __init__(self) -> None:
        self._file = private_file("pairing.json")
        self._guesses_s: deque[float] = deque(maxlen=GUESSES_A_MINUTE)
        self._lock = threading.Lock()

    def code(self) -> tuple[str, int]:
        """The current code, or a new one, and its minutes left."""
        record = load_record(self._file)
        if self._life_left_s(record) < 60:
            record.setdefault("secret", secrets.token_urlsafe(32))
            record["code"] = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
            record["code_made_s"] = time.time()
            save_record(self._file, record)
        return record["code"], round(self._life_left_s(record) / 60)

    def revoke(self) -> None:
        save_record(self._file, {"secret": secrets.token_urlsafe(32)})

    def admits(self, token: str) -> bool:
        return _matches(token, load_record(self._file).get("secret"))

    def exchange(self, typed: str) -> str:
        with self._lock:
            now_s = time.monotonic()
            if len(self._guesses_s) == GUESSES_A_MINUTE and now_s - self._guesses_s[0] < 60:
                wait_s = math.ceil(60 - (now_s - self._guesses_s[0]))
                raise Refusal(429, "Too many wrong codes. Wait a minute, then try again.", wait_s)
            record = load_record(self._file)
            if self._life_left_s(record) and _matches(re.sub(r"\D", "", typed), record["code"]):
                return record["secret"]
            self._guesses_s.append(now_s)
        raise Refusal(401, "That code is wrong or too old. For a new one, run assistant pair.")

    @staticmethod
    def _life_left_s(record: dict[str, Any]) -> float:
        age_s = time.time() - record.get("code_made_s", 0)
        return CODE_LIFE_S - age_s if 0 <= age_s < CODE_LIFE_S else 0


def _matches(given: str, expected: str | None) -> bool:
    return bool(expected) and secrets.compare_digest(
        given.encode(errors="replace"), str(expected).encode()
    )
