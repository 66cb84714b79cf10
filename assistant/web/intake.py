"""Take in a request's body, in memory, within limits on its size, its time and the queue."""

import io
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from flask import Request
from werkzeug.exceptions import HTTPException
from werkzeug.formparser import FormDataParser

from assistant.language.english import server as words
from assistant.sources.pictures import MAX_BYTES
from assistant.web.refusal import Refusal
from assistant.web.server import CLIENT

MAX_BODY_BYTES = MAX_BYTES + 2**20  # room for a form's other fields
MAX_HELD_BYTES = 3 * MAX_BODY_BYTES
MAX_QUEUED = 8
MAX_FORM_PARTS = 16
UPLOAD_LIMIT_S = 60
CHUNK_BYTES = 2**16


def _busy() -> Refusal:
    return Refusal(503, words.BUSY, retry_after_s=2)


class Intake:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held_bytes = self._queued = 0

    @contextmanager
    def admitted(
        self, request: Request, limit_bytes: int = MAX_BODY_BYTES, *, is_queued: bool = True
    ) -> Iterator[bytes]:
        """The body, with a place in the queue. A slow upload holds only what it has sent."""
        if is_queued and self._queued >= MAX_QUEUED:
            raise _busy()
        with ExitStack() as stack:
            sizes: list[int] = []
            stack.callback(lambda: self._hold(-sum(sizes), 0))

            def count(size_bytes: int) -> None:
                self._hold(size_bytes, 0)
                sizes.append(size_bytes)

            body = read_body(request, limit_bytes, count)
            self._hold(0, is_queued)
            stack.callback(self._hold, 0, -is_queued)
            yield body

    def _hold(self, size_bytes: int, places: int) -> None:
        with self._lock:
            if self._held_bytes + size_bytes > MAX_HELD_BYTES or self._queued + places > MAX_QUEUED:
                raise _busy()
            self._held_bytes += size_bytes
            self._queued += places


def read_body(
    request: Request, limit_bytes: int, count: Callable[[int], None] = lambda size_bytes: None
) -> bytes:
    too_large = Refusal(413, words.too_large(min(limit_bytes, MAX_BYTES)))
    if (request.content_length or 0) > limit_bytes:
        raise too_large
    body = io.BytesIO()
    for chunk in _chunks(request):
        count(len(chunk))
        body.write(chunk)
        if body.tell() > limit_bytes:
            raise too_large
    if body.tell() < (request.content_length or 0):
        raise Refusal(400, words.CUT_OFF)
    if client := request.environ.get(CLIENT):
        client.has_arrived()
    return body.getvalue()


def discard_body(request: Request) -> bool:
    """Many clients hear no refusal until they have sent all. False if some is left unread."""
    left_bytes = 4 * MAX_BODY_BYTES
    with suppress(Refusal):
        for chunk in _chunks(request):
            left_bytes -= len(chunk)
            if left_bytes < 0:
                return False
        return True
    return False


def _chunks(request: Request) -> Iterator[bytes]:
    deadline_s = time.monotonic() + UPLOAD_LIMIT_S
    try:
        while chunk := request.stream.read(CHUNK_BYTES):
            yield chunk
            if time.monotonic() > deadline_s:
                raise TimeoutError
    except (OSError, ValueError, HTTPException) as error:
        raise Refusal(400, words.CUT_OFF) from error


def file_and_fields(
    request: Request, body: bytes, name: str = "image"
) -> tuple[bytes, dict[str, str]]:
    """The file is the body itself, or the form field of that name."""
    if request.mimetype != "multipart/form-data":
        return body, {}

    def in_memory(*_: Any, **__: Any) -> IO[bytes]:  # Werkzeug's default spills to disk
        return io.BytesIO()

    parser = FormDataParser(in_memory, max_form_parts=MAX_FORM_PARTS)
    try:
        _, fields, files = parser.parse(
            io.BytesIO(body), request.mimetype, len(body), request.mimetype_params
        )
        return files[name].read(), fields.to_dict()
    except (HTTPException, KeyError) as error:
        raise Refusal(400, words.no_file(name)) from error
