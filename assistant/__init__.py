"""An offline camera that tells a blind or low-vision person what is in front of them."""

import os
from typing import TYPE_CHECKING, Any

from assistant.errors import AssistantError, Cancelled

# ONNX Runtime reads this once, on import, and otherwise reports usage over the network.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# FFmpeg, inside OpenCV, would print a stream's URL, password and all.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

if TYPE_CHECKING:
    from assistant.config import Settings, load_settings
    from assistant.ears import Ears
    from assistant.engine.assistant import Assistant
    from assistant.engine.result import Result

__all__ = [
    "Assistant",
    "AssistantError",
    "Cancelled",
    "Ears",
    "Result",
    "Settings",
    "load_settings",
]

_HOMES = {
    "Assistant": "engine.assistant",
    "Ears": "ears",
    "Result": "engine.result",
    "Settings": "config",
    "load_settings": "config",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `import assistant` stays cheap."""
    from importlib import import_module

    if name not in _HOMES:
        raise AttributeError(f"module 'assistant' has no attribute {name!r}")
    return getattr(import_module(f"assistant.{_HOMES[name]}"), name)
