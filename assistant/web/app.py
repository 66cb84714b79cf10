"""The routes. Each needs pairing, unless it is declared open."""

from dataclasses import replace
from functools import cache, partial
from typing import Any

import msgspec
from flask import Flask, Response, abort, request

from assistant.ears import Ears
from assistant.engine.assistant import Assistant
from assistant.engine.worker import STUCK_AFTER_S
from assistant.language.english import server as words
from assistant.language.english.page import PHRASES
from assistant.speech.script import parts_of
from assistant.speech.speaker import as_wav
from assistant.speech.voices import Voice
from assistant.tasks import TASKS
from assistant.web import conversing, guard, page, watching
from assistant.web.bodies import (
    JSON,
    MAX_SPEECH_CHARACTERS,
    WAV,
    PairingCode,
    Speech,
    Step,
    decoded,
)
from assistant.web.guard import open_to_all
from assistant.web.intake import Intake, discard_body, file_and_fields, read_body
from assistant.web.openapi import document
from assistant.web.pairing import Pairing
from assistant.web.refusal import Refusal, refused
from assistant.web.running import run_task
from assistant.web.server import CLIENT

UNHEALTHY_AFTER_S = 4 * STUCK_AFTER_S


def create_app(assistant: Assistant, voice: Voice, pairing: Pairing | None = None) -> Flask:
    """With `pairing`, it may be reached over a network, and only by paired devices."""
    app, intake, settings = Flask(__name__), Intake(), assistant.settings
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.register_error_handler(Exception, refused)
    open_to_all(app.view_functions["static"])

    @app.before_request
    def check() -> None:
        view = app.view_functions.get(request.endpoint or "")
        guard.check(request, view, pairing, settings.server.hosts)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(guard.HEADERS)
        client = request.environ.get(CLIENT)
        if not discard_body(request) and client:
            client.must_close()
        return response

    def spoken(sentences: list[str], words_per_minute: int | None = None) -> Response:
        if (
            sum(max(len(p.text), len(p.in_english)) for s in sentences for p in parts_of(s))
            > MAX_SPEECH_CHARACTERS
        ):
            raise Refusal(400, words.too_long_to_speak(MAX_SPEECH_CHARACTERS))
        pace = words_per_minute or settings.speech.words_per_minute
        paced = replace(settings.speech, words_per_minute=pace)
        return Response(as_wav(voice, sentences, paced, request.environ.get(CLIENT)), mimetype=WAV)

    for task in TASKS.values():
        view = partial(run_task, task, assistant, intake, spoken)
        app.add_url_rule(f"/v1/{task.name}", f"task {task.name}", view, methods=["POST"])

    @app.post("/v1/live")
    def live() -> dict[str, Any]:
        with intake.admitted(request) as body:
            picture, fields = file_and_fields(request, body)
            return watching.watch(assistant, picture, fields, request.environ.get(CLIENT))

    ears = Ears(settings)

    @app.post("/v1/hear")
    def hear() -> Response:
        with intake.admitted(request, is_queued=False) as body:  # "stop" waits for no picture
            sound, _ = file_and_fields(request, body, "audio")
            is_growing = request.args.get("growing") == "true"
            hearing = ears.hear_so_far(sound) if is_growing else ears.hear(sound)
            return Response(msgspec.json.encode(hearing), mimetype=JSON)

    @app.post("/v1/ears")
    def prepare_ears() -> dict[str, Any]:
        ears.prepare()
        return {}

    @app.post("/v1/conversation")
    def conversation() -> dict[str, Any]:
        with intake.admitted(request, is_queued=False) as body:  # Stop waits for no model
            return conversing.step(decoded(body, Step), settings)

    @app.post("/v1/speech")
    def speech() -> Response:
        with intake.admitted(request, 64 * MAX_SPEECH_CHARACTERS) as body:
            wanted = decoded(body, Speech)
            return spoken([wanted.script()], wanted.words_per_minute)

    @cache
    def phrase_wav(name: str) -> bytes:
        return as_wav(voice, [PHRASES[name]], settings.speech, None)

    @app.get("/phrases/<name>.wav")
    @open_to_all
    def phrase(name: str) -> Response:
        return Response(phrase_wav(name), mimetype=WAV) if name in PHRASES else abort(404)

    @app.post("/v1/pair")
    @open_to_all
    def pair() -> dict[str, str]:
        code = decoded(read_body(request, 1024), PairingCode).code
        return {"token": pairing.exchange(code) if pairing else ""}

    @app.get("/v1/health")
    @open_to_all
    def health() -> dict[str, Any]:
        if assistant.stuck_s() > UNHEALTHY_AFTER_S:
            raise Refusal(503, words.STUCK, 30)
        return {
            "status": "ok",
            "tasks": list(TASKS),
            "needs_pairing": pairing is not None,
            "is_admitted": guard.is_admitted(request, pairing),
        }

    @app.get("/v1/openapi.json")
    @open_to_all
    def openapi() -> dict[str, Any]:
        return document(paired=pairing is not None)

    @app.get("/")
    @open_to_all
    def home() -> str:
        return page.rendered()

    return app
