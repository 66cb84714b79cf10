"""The live loop's policy for a phone, one frame a request. The phone carries the state."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import cv2
import msgspec

from assistant.camera.pictures import Document
from assistant.config import LiveSettings
from assistant.policy.attention import Attention, Motion
from assistant.policy.novelty import Novelty
from assistant.policy.seeking import Seeking
from assistant.results import Change, Result
from assistant.vision.scene import FINE_SIDE_PX, Glimpse, change, is_moving
from assistant.web.refusal import Refusal

Run = Callable[..., tuple[list[str], Result]]  # (task, **switches)
WATCHES = ("continuous", "text", "read", "scan")


@dataclass
class _State:
    attention: Attention
    seeking: Seeking
    novelty: Novelty = field(default_factory=Novelty)
    previous_jpeg: bytes = b""
    reference_jpeg: bytes = b""
    was_speaking: bool = False


def watch(
    kind: str, picture: bytes, packed: str, now_s: float, settings: LiveSettings, run: Run
) -> dict[str, Any]:
    """What to say about this frame, if anything, and the state to send with the next."""
    mode: Any = "text" if kind == "text" else "continuous"
    state = _State(Attention(mode, settings.pace_s), Seeking(kind, now_s + settings.seek_s))
    if packed:
        try:
            state = msgspec.json.decode(packed, type=_State)
        except msgspec.DecodeError as error:
            raise Refusal(400, "That state is not one of mine. Start again without it.") from error
        state.attention.mode, state.seeking.task = mode, kind
    if kind in ("read", "scan"):
        sentences, result = _seek(state.seeking, now_s, run)
        is_done = state.seeking.is_over(now_s)
    else:
        sentences, result = _attend(state, picture, now_s, run)
        is_done = False
    return {
        "sentences": sentences,
        "result": result.as_json() if result else None,
        "done": is_done,
        "state": "" if is_done else msgspec.json.encode(state).decode(),
    }


def _seek(seeking: Seeking, now_s: float, run: Run) -> tuple[list[str], Result | None]:
    advice = seeking.consider(now_s, *run(seeking.task))
    if seeking.best and seeking.is_over(now_s):
        return seeking.best
    return [advice] if advice else [], None


def _attend(
    state: _State, picture: bytes, now_s: float, run: Run
) -> tuple[list[str], Result | None]:
    glimpse = _glimpse(picture)
    motion: Motion = "still"
    if state.previous_jpeg and is_moving(_glimpse(state.previous_jpeg), glimpse):
        motion = "moving"
    changed: Change = "scene"
    if state.reference_jpeg:
        changed = change(_glimpse(state.reference_jpeg), glimpse, look_closely=motion == "still")
    # The phone sends no frame while it speaks.
    look = state.attention.wants(now_s, changed, motion, busy=state.was_speaking)
    state.previous_jpeg, state.was_speaking = _jpeg(glimpse), False
    if not look:
        return [], None
    state.attention.looked(now_s, motion)
    state.reference_jpeg = state.previous_jpeg
    sentences, result = run("describe", caption=look == "describe")
    state.attention.answered(now_s)
    if news := state.novelty.news(now_s, sentences, result):
        state.novelty.heard(now_s, sentences, result)
        state.was_speaking = True
        return news, replace(result, spoken=" ".join(news))
    return [], None


def _jpeg(glimpse: Glimpse) -> bytes:
    return cv2.imencode(".jpg", glimpse.fine, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def _glimpse(picture: bytes) -> Glimpse:
    return Glimpse.of(Document(picture).page(needed_side_px=FINE_SIDE_PX))
