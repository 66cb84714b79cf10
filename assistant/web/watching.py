"""The conversation for a simple client, which sends a frame and speaks what comes back."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import msgspec

from assistant.config import MODES
from assistant.conversation.conversation import Conversation
from assistant.conversation.effects import Record, Run, Say
from assistant.conversation.events import Event, Found, Preempted, Pressed, Spoken
from assistant.engine.assistant import Assistant
from assistant.engine.result import result_of
from assistant.errors import Cancelled
from assistant.language.english import server as words
from assistant.language.english.sentences import spoken
from assistant.progress import CancelToken
from assistant.tasks import TASKS
from assistant.tasks.task import Command
from assistant.vision.scene import Glimpse
from assistant.web.bodies import Thumbnails
from assistant.web.carried import sight_of, small, untrusted_state
from assistant.web.refusal import Refusal

_MODES = {mode: mode for mode in MODES if mode != "on-demand"}
WATCHES = (*_MODES, *(t.name for t in TASKS.values() if t.seeking == "guided" and not t.words))


@dataclass
class _Carried:
    kind: str
    conversation: Conversation
    before: bytes | None = None
    taken: bytes | None = None
    speaking: int | None = None  # the client sends no frame until it has said this turn


def watch(
    assistant: Assistant, picture: bytes, fields: dict[str, str], cancel: CancelToken | None
) -> dict[str, Any]:
    kind, now_s = _kind_and_time(fields)
    with untrusted_state():
        carried = msgspec.json.decode(fields.get("state") or "null", type=_Carried | None)
    thumbnail = cv2.imencode(".jpg", Glimpse.of(small(picture)).fine)[1].tobytes()
    is_new = not carried or carried.kind != kind
    if not carried or is_new:
        mode = _MODES.get(kind, "on-demand")  # type: ignore[call-overload]
        carried = _Carried(kind, Conversation.new(assistant.settings, mode))
    events: list[Event] = [sight_of(Thumbnails(thumbnail, carried.before, carried.taken))]
    events += [Spoken(carried.speaking)] if carried.speaking else []
    events += [Pressed(Command(kind))] if is_new and kind in TASKS else []
    carried.before, carried.speaking = thumbnail, None
    sentences, result, waiting = [], None, deque([events])
    while waiting:
        with untrusted_state():
            effects = carried.conversation.step(now_s, *waiting.popleft())
        for effect in effects:
            if isinstance(effect, Run):
                carried.taken = thumbnail
                waiting.append(list(_outcome(assistant, effect, picture, cancel)))
            elif isinstance(effect, Record) and effect.findings:
                result = result_of(effect.findings, list(map(spoken, effect.said))).as_json()
            elif isinstance(effect, Say):
                sentences.append(effect.spoken)
                carried.speaking = None if effect.upcoming else effect.turn
                waiting += [[Spoken(effect.turn)]] if effect.upcoming else []
    is_done = kind in TASKS and not carried.conversation.is_working
    state = "" if is_done else msgspec.json.encode(carried).decode()
    return {"sentences": sentences, "result": result, "done": is_done, "state": state}


def _outcome(
    assistant: Assistant, run: Run, picture: bytes, cancel: CancelToken | None
) -> Iterator[Event]:
    try:
        findings = assistant.findings(run.command, picture, cancel=cancel, ambient=run.is_ambient)
        yield from (Found(run.job, finding) for finding in filter(None, findings))
    except Cancelled:
        yield Preempted(run.job)


def _kind_and_time(fields: dict[str, str]) -> tuple[str, float]:
    try:
        kind, now_s = fields["watch"], float(fields["now_s"])
        if kind in WATCHES and math.isfinite(now_s):
            return kind, now_s
    except KeyError, ValueError:
        pass
    raise Refusal(400, words.watch_fields(WATCHES))
