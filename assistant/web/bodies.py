"""The JSON that routes take."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from assistant.config import Pace
from assistant.conversation.events import Event
from assistant.language.english import server as words
from assistant.language.identify import LANGUAGES
from assistant.speech.script import Part, Script
from assistant.web.refusal import Refusal

JSON, JSON_LINES, WAV = "application/json", "application/x-ndjson", "audio/wav"
MAX_SPEECH_CHARACTERS = 5000


class Speech(Struct):
    text: Annotated[str, Meta(min_length=1, max_length=MAX_SPEECH_CHARACTERS)]
    words_per_minute: Pace | None = None
    parts: list[Part] = []  # in place of the text, where some of it is in another language

    def script(self) -> str:
        if any(part.language not in (None, *LANGUAGES) for part in self.parts):
            raise Refusal(400, words.malformed("a part's language is not known"))
        return Script(self.parts) if self.parts else self.text


class PairingCode(Struct):
    code: Annotated[str, Meta(min_length=1)]


class Thumbnails(Struct):
    """Small JPEG copies of the view."""

    now: bytes
    before: bytes | None = None
    taken: bytes | None = None  # the last frame that a task was given


class Step(Struct):
    now_s: float
    state: str = ""  # from the last reply
    events: list[Event] = []
    thumbnails: Thumbnails | None = None
    words_per_minute: Pace | None = None  # for a new conversation


def decoded[B](body: bytes, kind: type[B]) -> B:
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError) as error:
        raise Refusal(400, words.malformed(str(error).replace("`", ""))) from error
