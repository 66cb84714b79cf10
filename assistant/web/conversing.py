"""One step of the conversation for the page, which carries out the effects."""

from typing import Any

import msgspec

from assistant.config import Settings
from assistant.conversation.conversation import Conversation
from assistant.conversation.effects import PRESSED, Effect, Record, Say
from assistant.conversation.history import Answer, is_fresh
from assistant.conversation.review import paragraph_starts
from assistant.findings import Transcript, codes_in, first
from assistant.language.english.page import LABELS
from assistant.language.english.sentences import shown
from assistant.speech.script import parts_of
from assistant.vision.payloads import holds_secret, payload_of
from assistant.web.bodies import Step
from assistant.web.carried import sight_of, untrusted_state

WORKING_STEP_S, SPEAKING_STEP_S, IDLE_STEP_S = 0.5, 2.0, 5.0


def step(asked: Step, settings: Settings) -> dict[str, Any]:
    sights = [sight_of(asked.thumbnails)] if asked.thumbnails else []
    with untrusted_state():
        if asked.state:
            conversation = msgspec.json.decode(asked.state, type=Conversation)
        else:
            conversation = Conversation.new(settings, "on-demand")
            conversation.state.words_per_minute = (
                asked.words_per_minute or settings.speech.words_per_minute
            )
        state = conversation.state
        listed = {answer.number: _version(answer) for answer in state.history.answers}
        if not conversation.wants_frames:
            state.sight = None  # the page has sent none, so the last may be long gone
        effects = conversation.step(asked.now_s, *sights, *asked.events)
        answers, current = state.history.answers, state.history.current
        return {
            "state": msgspec.json.encode(conversation).decode(),
            "effects": [_as_json(effect) for effect in effects if _is_for_page(effect)],
            "changed": [_listing(a) for a in answers if listed.get(a.number) != _version(a)],
            "status": {
                "results": [answer.number for answer in answers if answer.sentences],
                "current": current.number if current and not current.is_failure else None,
                "pictures": sorted(conversation.pictures),
                "has_photo": bool(state.photo),
                "is_working": conversation.is_working,
                "is_continuous": conversation.is_continuous,
                "wants_frames": conversation.wants_frames,
                "words_per_minute": state.words_per_minute,
                "next_step_s": _next_step_s(conversation),
            },
        }


def _is_for_page(effect: Effect) -> bool:
    """It sounds a press by itself, at once."""
    return effect is not PRESSED and not isinstance(effect, Record)


def _as_json(effect: Effect) -> Any:
    """What is to be said goes as the body of a request for its speech."""
    if not isinstance(effect, Say):
        return msgspec.to_builtins(effect)
    plain = msgspec.structs.replace(effect, spoken="", upcoming=None)
    upcoming = _speech(effect.upcoming) if effect.upcoming else None
    return msgspec.to_builtins(plain) | {"spoken": _speech(effect.spoken), "upcoming": upcoming}


def _speech(sentence: str) -> dict[str, Any]:
    parts = parts_of(sentence)
    foreign = parts if any(part.language for part in parts) else ()
    return {"text": "".join(part.text for part in parts), "parts": msgspec.to_builtins(foreign)}


def _version(answer: Answer) -> tuple[object, ...]:
    return tuple(answer.sentences), answer.is_complete


def _listing(answer: Answer) -> dict[str, Any]:
    findings, starts = answer.findings or [], paragraph_starts(answer)
    exact = []
    for code in codes_in(findings):
        label = LABELS["secret" if holds_secret(payload_of(code)) else "value"]
        exact.append({"label": label, "text": code.value})
    if (transcript := first(Transcript, findings)) and transcript.text:
        exact.insert(0, {"label": LABELS["printed"], "text": transcript.text})
    return {
        "number": answer.number,
        "paragraphs": [
            [shown(each) for each in answer.sentences[start:end]]
            for start, end in zip(starts, [*starts[1:], None], strict=True)
        ],
        "exact": exact,
    }


def _next_step_s(conversation: Conversation) -> float | None:
    """How long the page may wait, if nothing happens. An idle step lets old pictures go."""
    state = conversation.state
    if conversation.is_busy:
        return WORKING_STEP_S if conversation.is_working else SPEAKING_STEP_S
    return IDLE_STEP_S if any(is_fresh(a, state.now_s) for a in state.history.answers) else None
