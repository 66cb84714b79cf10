"""The routes."""

import json
import math
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from typing import Any

from flask import Flask, Response, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from assistant.errors import (
    AssistantError,
    Cancelled,
    NotAPicture,
    PictureError,
    PictureTooLarge,
    QuestionError,
)
from assistant.pipeline import Assistant
from assistant.results import Result
from assistant.speech.speaker import as_wav
from assistant.speech.voices import Voice
from assistant.tasks import TASKS, Task
from assistant.web import guard
from assistant.web.intake import Intake, discard_body, picture_and_fields, read_body
from assistant.web.openapi import JSON, JSON_LINES, MAX_SPEECH_CHARACTERS, WAV, document
from assistant.web.pairing import Pairing
from assistant.web.refusal import Refusal
from assistant.web.server import CLIENT
from assistant.web.watch import WATCHES, watch

STUCK_AFTER_S = 60
_STATUSES: dict[type, int] = {
    PictureTooLarge: 413,
    NotAPicture: 415,
    PictureError: 400,
    QuestionError: 400,
}


def create_app(assistant: Assistant, voice: Voice, pairing: Pairing | None = None) -> Flask:
    """With `pairing`, it may be reached over a network, and only by paired devices."""
    app, intake, settings = Flask(__name__), Intake(), assistant.settings
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.before_request(lambda: guard.check(request, pairing, settings.server.hosts))
    app.register_error_handler(Exception, _refused)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(guard.HEADERS)
        client = request.environ.get(CLIENT)
        if not discard_body(request) and client:
            client.must_close()
        return response

    def spoken(text: str) -> Response:
        if len(text) > MAX_SPEECH_CHARACTERS:
            raise Refusal(
                400, f"That is over {MAX_SPEECH_CHARACTERS} characters. Send it in parts."
            )
        return Response(
            as_wav(voice, text, settings.speech, request.environ.get(CLIENT)), mimetype=WAV
        )

    def items_of(task: str, picture: bytes, **switches: Any) -> Any:
        return assistant.stream(task, picture, cancel=request.environ.get(CLIENT), **switches)

    def run_task(task: Task) -> Response:
        switches: dict[str, Any] = {
            each.keyword: _switch(each.keyword, each.default) for each in task.switches
        }
        form = request.accept_mimetypes.best_match([JSON, JSON_LINES, WAV], JSON)
        with ExitStack() as stack:
            picture, fields = picture_and_fields(
                request, stack.enter_context(intake.admitted(request))
            )
            if task.takes_question:
                switches["question"] = fields.get("question") or request.args.get("question", "")
            items = items_of(task.name, picture, **switches)
            stack.callback(items.close)
            if form == JSON_LINES:
                # The first is awaited here, so that a bad picture still gets its status.
                response = Response(_lines(chain([next(items)], items)), mimetype=JSON_LINES)
                response.call_on_close(stack.pop_all().close)
                return response
            *_, result = items
            return spoken(result.spoken) if form == WAV else jsonify(result.as_json())

    for task in TASKS.values():
        app.add_url_rule(f"/v1/{task.name}", task.name, partial(run_task, task), methods=["POST"])

    @app.post("/v1/live")
    def live() -> dict[str, Any]:
        with intake.admitted(request) as body:
            picture, fields = picture_and_fields(request, body)

            def run(task: str, **switches: bool) -> tuple[list[str], Result]:
                *sentences, result = items_of(task, picture, **switches)
                return sentences, result

            kind, now_s = _watch_fields(fields)
            return watch(kind, picture, fields.get("state", ""), now_s, settings.live, run)

    @app.post("/v1/speech")
    def speech() -> Response:
        with intake.admitted(request, 16 * MAX_SPEECH_CHARACTERS) as body:
            return spoken(_text_field(body, "text"))

    @app.post("/v1/pair")
    def pair() -> dict[str, str]:
        code = _text_field(read_body(request, 1024), "code")
        return {"token": pairing.exchange(code) if pairing else ""}

    @app.get("/v1/health")
    def health() -> dict[str, Any]:
        if assistant.stuck_s() > STUCK_AFTER_S:
            raise Refusal(503, "The model has stopped answering. Restart the server.", 30)
        return {"status": "ok", "tasks": list(TASKS), "needs_pairing": pairing is not None}

    app.add_url_rule("/v1/openapi.json", "openapi", lambda: document(paired=pairing is not None))
    app.add_url_rule(
        "/", "page", lambda: render_template("page.html", tasks=TASKS, paired=pairing is not None)
    )
    return app


def _switch(keyword: str, default: bool) -> bool:
    value = request.args.get(keyword, str(default)).lower()
    if value not in ("true", "false") or len(request.args.getlist(keyword)) > 1:
        raise Refusal(400, f"The option {keyword} must be true or false.")
    return value == "true"


def _watch_fields(fields: dict[str, str]) -> tuple[str, float]:
    try:
        kind, now_s = fields["watch"], float(fields["now_s"])
        if kind in WATCHES and math.isfinite(now_s):
            return kind, now_s
    except (KeyError, ValueError):
        pass
    raise Refusal(400, f"Send now_s, a number, and watch, one of: {', '.join(WATCHES)}.")


def _text_field(body: bytes, name: str) -> str:
    try:
        text = json.loads(body)[name]
    except (ValueError, LookupError, TypeError, RecursionError):
        text = None
    if not (isinstance(text, str) and text):
        raise Refusal(400, f"Send a JSON object with some words in the field called {name}.")
    return text


def _lines(items: Iterator[str | Result]) -> Iterator[str]:
    try:
        for item in items:
            fields = item.as_json() if isinstance(item, Result) else {"sentence": item}
            yield json.dumps(fields) + "\n"
    except Exception as error:  # the status has gone already
        yield json.dumps({"error": str(_as_refusal(error))}) + "\n"


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return Refusal(error.code or 400, f"{error.name.capitalize()}. See /v1/openapi.json.")
    if isinstance(error, AssistantError):
        return Refusal(_STATUSES.get(type(error), 503), str(error))
    if isinstance(error, Cancelled):
        return Refusal(400, "The connection was closed before the answer was ready.")
    # The kind alone: the message could hold text from the picture.
    return Refusal(500, f"Something went wrong in the server: {type(error).__name__}. Try again.")


def _refused(error: Exception) -> Response:
    refusal = _as_refusal(error)
    response = jsonify(error=str(refusal))
    response.status_code = refusal.status
    if refusal.retry_after_s:
        response.headers["Retry-After"] = str(refusal.retry_after_s)
    if refusal.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if methods := getattr(error, "valid_methods", None):
        response.headers["Allow"] = ", ".join(methods)
    # Or the cycle through its traceback would keep the upload in memory.
    error.__traceback__ = error.__cause__ = error.__context__ = None
    return response
