"""Piper, the default: a neural voice that needs no system package."""

import json
from pathlib import Path

import numpy as np
from piper import PiperConfig, PiperVoice

from assistant.config import Settings
from assistant.errors import SpeechError
from assistant.models.catalogue import PIPER_VOICE
from assistant.models.files import fetch, is_intact
from assistant.models.sessions import Hardware, open_session
from assistant.models.store import voice_file
from assistant.results import Report
from assistant.speech.audio import resampled, sped_up

NATURAL_WORDS_PER_MINUTE = 175


class Piper:
    def __init__(self, model: Path, hardware: Hardware) -> None:
        try:
            config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            self._voice = PiperVoice(open_session(model, hardware), config)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise SpeechError(
                f"The Piper voice {model} is missing or damaged. It needs both its .onnx file "
                "and its .onnx.json file."
            ) from error

    def synthesize(self, text: str, words_per_minute: int) -> np.ndarray:
        chunks = [chunk.audio_float_array for chunk in self._voice.synthesize(text)]
        samples = np.concatenate([np.zeros(0, np.float32), *chunks])
        samples = resampled(samples, self._voice.config.sample_rate)
        # Piper's own length scale swallows sounds, and gets nowhere near twice the pace.
        return sped_up(samples, words_per_minute / NATURAL_WORDS_PER_MINUTE)


def default_voice_is_whole(settings: Settings) -> bool:
    folder = voice_file(settings.model).parent
    return all(is_intact(folder / file.name, file.sha256) for file in PIPER_VOICE)


def open_piper(settings: Settings, report: Report) -> Piper:
    if settings.speech.piper_model:
        return Piper(Path(settings.speech.piper_model), Hardware.of(settings.model))
    model = voice_file(settings.model)
    if not default_voice_is_whole(settings):  # asked first, since the folder may be read-only
        fetch(PIPER_VOICE, model.parent, "the voice", report)
    return Piper(model, Hardware.of(settings.model))
