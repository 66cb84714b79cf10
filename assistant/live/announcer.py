"""Carry utterances to the listener in their turn: as speech, plain lines or JSON lines."""

from collections.abc import Callable
from typing import Any, Protocol

from assistant.errors import SpeechError
from assistant.narration import status
from assistant.policy.turns import Priority, Turns, Utterance
from assistant.speech.outputs import AwaitedDevice
from assistant.speech.speaker import Speaker

LEAD_S = 0.12  # the next sentence is made during the pause after this one


class Listener(Protocol):
    speaker: Speaker | None
    device: AwaitedDevice | None

    def show(self, sentence: str) -> None: ...

    def record(self, fields: dict[str, Any]) -> None: ...


class Announcer:
    def __init__(self, listener: Listener) -> None:
        self.turns = Turns()
        self._listener, self._speaker = listener, listener.speaker
        self._sound_failure: str | None = None
        self._voice_failure: str | None = None
        self._ambient: tuple[Utterance, Callable[[], None]] | None = None

    def tell(self, priority: Priority, *sentences: str) -> None:
        """For words that are not a task's result."""
        self._listener.record({"spoken": " ".join(sentences)})
        self.add(Utterance(priority, list(sentences)))

    def offer(self, sentences: list[str], on_heard: Callable[[], None]) -> None:
        """Ambient speech, which may be dropped before it is heard."""
        self._ambient = Utterance(Priority.AMBIENT, sentences), on_heard
        self.add(self._ambient[0])

    def add(self, utterance: Utterance) -> None:
        self.steer(lambda turns: turns.add(utterance))

    def steer(self, move: Callable[[Turns], Any]) -> Any:
        """Do something to the turns, and cut the sound if that ends the sentence being spoken."""
        was_speaking = self.turns.speaking
        outcome = move(self.turns)
        if self._speaker and was_speaking and not self.turns.speaking:
            self._speaker.stop()
        return outcome

    def stop(self) -> None:
        self.turns.stop()
        if self._speaker:
            self._speaker.stop()

    def tone(self) -> None:
        if self._speaker:
            self._speaker.tone(880, 0.025)

    def light_tone(self, level: float) -> None:
        """Three octaves, from black to white."""
        if self._speaker and not self._is_speaking(0):
            self._speaker.tone(220 * 2 ** (3 * level / 255), 0.08)

    def advance(self) -> bool:
        """Start the next sentence if the voice is free. True if the sound has just come back."""
        is_back = self._watch_device()
        while not self._is_speaking() and (turn := self.turns.next_sentence()):
            utterance, sentence = turn
            if self._ambient and self._ambient[0] is utterance:
                self._ambient[1]()
                self._ambient = None
            self._listener.show(sentence)
            if self._speaker:
                self._speaker.say(sentence)
        return is_back

    def _is_speaking(self, lead_s: float = LEAD_S) -> bool:
        try:
            return bool(self._speaker and self._speaker.is_speaking(lead_s))
        except SpeechError as error:
            # There is no voice to say it with, so a low tone stands in for the sentence.
            assert self._speaker
            self._speaker.tone(220, 0.3)
            if str(error) != self._voice_failure:
                self._voice_failure = str(error)
                self._listener.show(str(error))
                self._listener.record({"spoken": str(error)})
            return False

    def _watch_device(self) -> bool:
        failure = self._listener.device.check() if self._listener.device else None
        had_failed, self._sound_failure = self._sound_failure, failure
        if failure and not had_failed:
            self.stop()  # a reading keeps its place, to be resumed
            self.tell(Priority.FAILURE, f"{failure} {status.WAITING_FOR_SOUND}")
        elif had_failed and not failure:
            self.tell(Priority.FAILURE, status.SOUND_BACK)
            return True
        return False
