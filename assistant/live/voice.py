"""Carry what is said to the listener: as speech, plain lines or JSON lines."""

from typing import Any, Protocol

from assistant.conversation.effects import Record, Say, Tone
from assistant.engine.result import result_of
from assistant.errors import SpeechError
from assistant.language.english import status
from assistant.language.english.sentences import spoken
from assistant.speech.outputs import AwaitedDevice
from assistant.speech.speaker import Speaker

LEAD_S = 0.12  # the next sentence is made during the pause after this one
NO_VOICE = Tone(220, 0.3)


class Listener(Protocol):
    speaker: Speaker | None
    device: AwaitedDevice | None

    def show(self, sentence: str) -> None: ...

    def record(self, fields: dict[str, Any]) -> None: ...


class Voice:
    def __init__(self, listener: Listener) -> None:
        self._listener, self._speaker = listener, listener.speaker
        self._turn: int | None = None
        self._voice_failure: str | None = None

    def say(self, say: Say) -> None:
        self._turn = say.turn
        self._listener.show(say.spoken)
        if self._speaker:
            self._speaker.say(say.spoken)

    def hush(self) -> None:
        self._turn = None
        if self._speaker:
            self._speaker.stop()

    def tone(self, tone: Tone) -> None:
        if self._speaker:
            self._speaker.tone(tone.pitch_hz, tone.length_s)

    def set_pace(self, words_per_minute: int) -> None:
        if self._speaker:
            self._speaker.words_per_minute = words_per_minute

    def record(self, record: Record) -> None:
        sentences = [spoken(each) for each in record.said]
        if record.findings is None:
            self._listener.record({"spoken": " ".join(sentences)})
        else:
            self._listener.record(result_of(record.findings, sentences).as_json())

    def ended_turn(self) -> int | None:
        """Each is given once."""
        if self._turn is None or self._is_speaking():
            return None
        turn, self._turn = self._turn, None
        return turn

    def failure(self) -> str | None:
        failure = self._listener.device.check() if self._listener.device else None
        return failure and f"{failure} {status.WAITING_FOR_SOUND}"

    def _is_speaking(self) -> bool:
        try:
            return bool(self._speaker and self._speaker.is_speaking(LEAD_S))
        except SpeechError as error:
            self.tone(NO_VOICE)  # there is no voice to say it with
            if str(error) != self._voice_failure:
                self._voice_failure = str(error)
                self._listener.show(str(error))
                self._listener.record({"spoken": str(error)})
            return False
