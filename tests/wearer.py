import threading
import time
from dataclasses import replace

from assistant import Ears
from assistant.config import CameraSettings, SpeechSettings
from assistant.live.loop import Loop
from assistant.speech.outputs import AwaitedDevice
from assistant.speech.speaker import Speaker
from stream_server import StreamServer, shaky_jpegs
from support import eventually, place_of


class Wearer:
    """The real loop, voice and null sound device, on a camera whose view the test sets."""

    def __init__(self, assistant, piper, monkeypatch, stack, picture, mode, **sections):
        self.heard, self.records, self.looks = [], [], []
        self.show, self.record = self.heard.append, self.records.append
        self.server = stack.enter_context(StreamServer(shaky_jpegs(picture)))
        camera = CameraSettings(f"{self.server.url}/stream")
        monkeypatch.setattr(
            assistant, "settings", replace(assistant.settings, camera=camera, **sections)
        )
        findings = assistant.findings
        monkeypatch.setattr(
            assistant,
            "findings",
            lambda command, *a, **k: self.looks.append(command.name) or findings(command, *a, **k),
        )
        self.device = AwaitedDevice("null")
        self.speaker = Speaker(piper, [self.device], SpeechSettings(words_per_minute=400))
        stack.callback(self.speaker.close)
        self.loop = Loop(assistant, Ears(assistant.settings), self, mode)
        self.press = self.loop.press
        thread = threading.Thread(target=self.loop.run)
        thread.start()
        stack.callback(thread.join)
        stack.callback(self.loop.end)
        self._next = 0
        self.hears("Ready.")
        eventually(lambda: self.loop._frame)

    def sees(self, picture):
        self.server.jpegs = shaky_jpegs(picture)

    def hears(self, words):
        """Wait for it, among the sentences since the last one that was waited for."""
        self._next = eventually(lambda: place_of(words, self.heard, self._next), self.heard)

    def hears_nothing(self, seconds=1.5):
        eventually(lambda: not self.speaker.is_speaking())
        time.sleep(seconds)
        assert self.heard[self._next :] == []
