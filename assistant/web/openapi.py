"""The API's OpenAPI document, built from the tasks."""

from typing import Any

import msgspec

from assistant.conversation.events import Hearing
from assistant.engine.result import Result
from assistant.engine.wire import FINDINGS
from assistant.tasks import TASKS
from assistant.tasks.task import Task
from assistant.web.bodies import JSON, JSON_LINES, WAV, PairingCode, Speech
from assistant.web.watching import WATCHES

Schema = dict[str, Any]
_TEXT, _FLAG = {"type": "string"}, {"type": "boolean"}
_BYTES = {"type": "string", "format": "binary"}
_RESULT = {"$ref": "#/components/schemas/Result"}
_REFUSALS = {
    400: "The request or its file is faulty.",
    401: "The device is not paired, or the code is wrong.",
    403: "The request came from another site's page.",
    409: "Ambient work gave way to a request.",
    413: "Too large.",
    415: "Not a picture or a sound in a known format.",
    429: "Too many wrong codes. See Retry-After.",
    503: "Busy, or a model has failed. See Retry-After.",
}


def document(*, paired: bool) -> Schema:
    (_, speech, code, hearing), schemas = msgspec.json.schema_components(
        [Result, Speech, PairingCode, Hearing], ref_template="#/components/schemas/{name}"
    )
    frame = _object(image=_BYTES, watch={"enum": list(WATCHES)}, now_s={"type": "number"})
    frame["properties"]["state"] = _TEXT
    texts = {"type": "array", "items": _TEXT}
    seen = _object(
        sentences=texts, result={"anyOf": [_RESULT, {"type": "null"}]}, done=_FLAG, state=_TEXT
    )
    open_to_all: Schema = {"security": []}
    paths = {f"/v1/{task.name}": {"post": _task(task)} for task in TASKS.values()}
    paths["/v1/live"] = {
        "post": _operation("watch a live view", {"multipart/form-data": frame}, {JSON: seen})
    }
    sound = {"application/octet-stream": _BYTES, "multipart/form-data": _object(audio=_BYTES)}
    paths["/v1/hear"] = {"post": _operation("the words in a sound", sound, {JSON: hearing})}
    paths["/v1/speech"] = {"post": _operation("speak", {JSON: speech}, {WAV: _BYTES})}
    pair = _operation("exchange a code for a token", {JSON: code}, {JSON: _object(token=_TEXT)})
    paths["/v1/pair"] = {"post": pair | open_to_all}
    health = _object(status=_TEXT, tasks=texts, needs_pairing=_FLAG, is_admitted=_FLAG)
    paths["/v1/health"] = {"get": _operation("is it working", {}, {JSON: health}) | open_to_all}
    return {
        "openapi": "3.1.0",
        "info": {"title": "assistant", "version": "1"},
        "paths": paths,
        "security": [{"paired": []}] if paired else [],
        "components": {
            "schemas": schemas,
            "securitySchemes": {"paired": {"type": "http", "scheme": "bearer"}},
        },
    }


def _task(task: Task) -> Schema:
    takes: dict[str, Schema] = {
        "application/octet-stream": _BYTES,
        "multipart/form-data": _object(image=_BYTES),
    }
    defaults = {switch.keyword: switch.default for switch in task.switches} | {"ambient": False}
    parameters: list[Schema] = [
        {"name": name, "in": "query", "schema": _FLAG | {"default": default}}
        for name, default in defaults.items()
    ]
    if task.words:
        words = _TEXT | {"maxLength": task.words.max_characters}
        parameters.append({"name": task.words.keyword, "in": "query", "schema": words})
        takes["multipart/form-data"]["properties"][task.words.keyword] = words
    gives = {JSON: _RESULT, JSON_LINES: _TEXT, WAV: _BYTES, FINDINGS: _TEXT}
    return _operation(task.help, takes, gives) | {"parameters": parameters}


def _operation(summary: str, takes: dict[str, Schema], gives: dict[str, Schema]) -> Schema:
    responses = {"200": {"description": "Done.", "content": _content(gives)}}
    for status, meaning in _REFUSALS.items():
        error = _content({JSON: _object(error=_TEXT)})
        responses[str(status)] = {"description": meaning, "content": error}
    body = {"requestBody": {"required": True, "content": _content(takes)}} if takes else {}
    return {"summary": summary, "responses": responses} | body


def _content(schemas: dict[str, Schema]) -> Schema:
    return {kind: {"schema": schema} for kind, schema in schemas.items()}


def _object(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}
