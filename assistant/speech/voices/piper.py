"""Piper, the default: a neural voice that needs no system package."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from piper_tts import PiperConfig, PiperVoice

from assistant.config import Settings
from assistant.errors import SpeechError
from assistant.models.catalogue import PIPER_VOICE
from assistant.models.files import fetch, is_intact
from assistant.models.folders import voice_file
from assistant.models.sessions import Hardware, open_session
from assistant.models.voice_halves import halves
from assistant.progress import Report
from assistant.speech.audio import joined, resampled, sped_up
from assistant.speech.voices import Voice

NATURAL_WORDS_PER_MINUTE = 175
FIRST_CHUNK_FRAMES = 40  # about half a second
CHUNK_GROWTH = 1.5  # so that each chunk is made while the last one plays, on a slow device too
MARGIN_FRAMES = 14  # the vocoder looks no further to either side, so chunks join exactly


class Piper(Voice):
    def __init__(self, model: Path, graphs: list[Path], hardware: Hardware) -> None:
        try:
            config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
            first, *rest = (open_session(graph, hardware) for graph in graphs)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise SpeechError(
                f"The Piper voice {model} is missing or damaged. It needs both its .onnx file "
                "and its .onnx.json file."
            ) from error
        self._voice, self._vocoder = PiperVoice(first, config), rest[0] if rest else None
        self._last_peak = 0.0

    def synthesize(self, text: str, words_per_minute: int) -> np.ndarray:
        return joined(self._paced(text, words_per_minute, in_chunks=False))

    def stream(self, text: str, words_per_minute: int) -> Iterator[np.ndarray]:
        in_chunks = bool(self._vocoder and self._last_peak)
        return self._paced(text, words_per_minute, in_chunks=in_chunks)

    def _paced(self, text: str, words_per_minute: int, *, in_chunks: bool) -> Iterator[np.ndarray]:
        """Piper's own length scale swallows sounds, and gets nowhere near twice the pace."""
        factor = words_per_minute / NATURAL_WORDS_PER_MINUTE
        first_frames = round(FIRST_CHUNK_FRAMES * max(1, factor)) if in_chunks else None
        try:
            yield from sped_up(self._levelled(text, first_frames), factor)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise SpeechError("The Piper voice has failed. Run assistant doctor.") from error

    def _levelled(self, text: str, first_frames: int | None) -> Iterator[np.ndarray]:
        """At full scale. A chunk cannot know its sentence's peak, so it goes by the last one's."""
        voice = self._voice
        for phonemes in filter(None, voice.phonemize(text)):
            made = np.asarray(voice.phoneme_ids_to_audio(voice.phonemes_to_ids(phonemes)))
            peak = 1e-8
            for chunk in self._vocoded(made, first_frames or made.shape[-1]):
                peak = max(peak, float(np.abs(chunk).max()))
                full_scale = max(peak, self._last_peak) if first_frames else peak
                yield resampled(chunk / full_scale, voice.config.sample_rate)
            self._last_peak = peak

    def _vocoded(self, frames: np.ndarray, count: int) -> Iterator[np.ndarray]:
        if not self._vocoder:
            yield frames  # they are samples already
            return
        name, start = self._vocoder.get_inputs()[0].name, 0
        while start < frames.shape[1]:
            early = min(start, MARGIN_FRAMES)
            seen = frames[None, :, start - early : start + count + MARGIN_FRAMES]
            samples = self._vocoder.run(None, {name: seen})[0].reshape(seen.shape[2], -1)
            yield samples[early : early + count].ravel()
            start, count = start + count, round(count * CHUNK_GROWTH)


def default_voice_is_whole(settings: Settings) -> bool:
    folder = voice_file(settings.model).parent
    return all(is_intact(folder / file.name, file.sha256) for file in PIPER_VOICE)


def open_piper(settings: Settings, report: Report) -> Piper:
    if settings.speech.piper_model:
        model = Path(settings.speech.piper_model)
        return Piper(model, [model], Hardware.of(settings.model))
    model = voice_file(settings.model)
    if not default_voice_is_whole(settings):  # asked first, since the folder may be read-only
        fetch(PIPER_VOICE, model.parent, "the voice", report)
    return Piper(model, halves(model, report), Hardware.of(settings.model))
