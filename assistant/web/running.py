"""A task's route: its arguments in, and its answer out in the form that was asked for."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import chain

import msgspec
from flask import Response, jsonify, request

from assistant.engine import wire
from assistant.engine.assistant import Assistant
from assistant.engine.result import Result
from assistant.engine.worker import STUCK_AFTER_S
from assistant.findings import Finding
from assistant.language.english import server as words
from assistant.tasks.task import Arguments, Command, Task
from assistant.web.bodies import JSON, JSON_LINES, WAV
from assistant.web.intake import Intake, file_and_fields
from assistant.web.refusal import Refusal, as_refusal
from assistant.web.server import CLIENT


def run_task(
    task: Task, assistant: Assistant, intake: Intake, spoken: Callable[[list[str]], Response]
) -> Response:
    form = request.accept_mimetypes.best_match([JSON, JSON_LINES, WAV, wire.FINDINGS], JSON)
    with ExitStack() as stack:
        picture, fields = file_and_fields(request, stack.enter_context(intake.admitted(request)))
        arguments: Arguments = {
            each.keyword: _switch(fields, each.keyword, each.default) for each in task.switches
        }
        if task.words:
            name = task.words.keyword
            arguments[name] = fields.get(name) or request.args.get(name, "")
        cancel, ambient = request.environ.get(CLIENT), _switch(fields, "ambient", False)
        if form == wire.FINDINGS:
            command = Command(task.name, arguments)
            findings = assistant.findings(command, picture, cancel=cancel, ambient=ambient)
            lines = _finding_lines(stack.enter_context(closing(findings)), assistant)
        else:
            items = assistant.stream(
                task.name, picture, cancel=cancel, ambient=ambient, **arguments
            )
            stack.callback(items.close)
            if form != JSON_LINES:
                *sentences, result = items
                assert isinstance(result, Result)
                return (
                    spoken([s for s in sentences if isinstance(s, str)])
                    if form == WAV
                    else jsonify(result.as_json())
                )
            # The first is awaited here, so that a bad picture still gets its status.
            lines = _sentence_lines(chain([next(items)], items))
        response = Response(lines, mimetype=form)
        response.call_on_close(stack.pop_all().close)
        return response


def _switch(fields: dict[str, str], keyword: str, default: bool) -> bool:
    values = request.args.getlist(keyword) or [fields.get(keyword, str(default))]
    if len(values) > 1 or values[0].lower() not in ("true", "false"):
        raise Refusal(400, words.not_a_switch(keyword))
    return values[0].lower() == "true"


def _sentence_lines(items: Iterator[str | Result]) -> Iterator[bytes]:
    try:
        for item in items:
            fields = item.as_json() if isinstance(item, Result) else {"sentence": item}
            yield f"{json.dumps(fields)}\n".encode()
    except Exception as error:  # the status has gone already
        yield f"{json.dumps({'error': str(as_refusal(error))})}\n".encode()


def _finding_lines(findings: Iterator[Finding | None], assistant: Assistant) -> Iterator[bytes]:
    try:
        for finding in findings:
            if not finding and assistant.stuck_s() > STUCK_AFTER_S:
                raise Refusal(500, words.STUCK)
            yield (msgspec.json.encode(finding) if finding else b"") + b"\n"
    except Exception as error:
        # It was admitted, so the server is not busy, and another try would fail as this one has.
        refusal = as_refusal(error)
        status = 500 if refusal.status == wire.BUSY else refusal.status
        yield msgspec.json.encode(wire.Error(str(refusal), status)) + b"\n"
