"""Take the newest frame, describe it, speak, and go round again."""

from contextlib import closing
from typing import Any, Protocol

from assistant.camera.frames import Camera
from assistant.pipeline import Assistant
from assistant.results import Result


class Listener(Protocol):
    def say(self, sentence: str) -> None: ...

    def record(self, fields: dict[str, Any]) -> None: ...

    def wait(self) -> None: ...


def run_loop(assistant: Assistant, listener: Listener) -> None:
    """Until a video file ends. A camera that fails raises CameraError."""
    source = assistant.settings.camera.source
    Camera(source).close()  # fail now, not after a download
    assistant.load()
    last_spoken = None
    with closing(Camera(source)) as camera:
        while (frame := camera.newest()) is not None:
            *sentences, result = assistant.stream("describe", frame)
            assert isinstance(result, Result)
            if result.spoken != last_spoken:
                last_spoken = result.spoken
                for sentence in sentences:
                    listener.say(str(sentence))
                listener.record(result.as_json())
                listener.wait()  # so that the next frame is new when its turn to be heard comes
