"""The secret that paired devices send, and the short code that earns it."""

import math
import re
import secrets
import threading
import time
from collections import deque

from assistant.language.english import server as words
from assistant.store.pairing import SECRETS, Secrets
from assistant.web.refusal import Refusal

CODE_DIGITS = 8
CODE_LIFE_S = 600
GUESSES_A_MINUTE = 5  # from all devices together: 50 in a code's life, of 100 million


class Pairing:
    """Read from disk each time, so that `assistant pair` takes effect on a running server."""

    def __init__(self) -> None:
        self._guesses_s: deque[float] = deque(maxlen=GUESSES_A_MINUTE)
        self._lock = threading.Lock()

    def code(self) -> tuple[str, int]:
        """The current code, or a new one, and its minutes left."""
        with SECRETS.changing() as record:
            if _life_left_s(record) < 60:
                record.secret = record.secret or secrets.token_urlsafe(32)
                record.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
                record.code_made_s = time.time()
        return record.code, round(_life_left_s(record) / 60)

    def revoke(self) -> None:
        SECRETS.write(Secrets(secrets.token_urlsafe(32)))

    def admits(self, token: str) -> bool:
        return _matches(token, SECRETS.read().secret)

    def exchange(self, typed: str) -> str:
        with self._lock:
            now_s = time.monotonic()
            if len(self._guesses_s) == GUESSES_A_MINUTE and now_s - self._guesses_s[0] < 60:
                wait_s = math.ceil(60 - (now_s - self._guesses_s[0]))
                raise Refusal(429, words.TOO_MANY_CODES, wait_s)
            record = SECRETS.read()
            if _life_left_s(record) and _matches(re.sub(r"\D", "", typed), record.code):
                return record.secret
            self._guesses_s.append(now_s)
        raise Refusal(401, words.WRONG_CODE)


def _life_left_s(record: Secrets) -> float:
    age_s = time.time() - record.code_made_s
    return CODE_LIFE_S - age_s if 0 <= age_s < CODE_LIFE_S else 0


def _matches(given: str, expected: str) -> bool:
    return bool(expected) and secrets.compare_digest(
        given.encode(errors="replace"), expected.encode()
    )
