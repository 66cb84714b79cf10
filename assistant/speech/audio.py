"""Sound as mono float32 arrays at one sample rate, and what is done to it."""

from collections.abc import Iterable, Iterator
from itertools import chain

import miniaudio
import numpy as np

SAMPLE_RATE_HZ = 22050
_FRAME = 440  # 20 ms: a few pitch periods, and shorter than a speech sound
_HOP = _FRAME // 2
_REACH = 130  # half the longest pitch period, each way


def decoded(file_bytes: bytes) -> np.ndarray:
    """From WAV, AIFF or MP3."""
    sound = miniaudio.decode(file_bytes, miniaudio.SampleFormat.FLOAT32, 1, SAMPLE_RATE_HZ)
    return np.asarray(sound.samples, np.float32)


def resampled(samples: np.ndarray, rate_hz: int) -> np.ndarray:
    if rate_hz == SAMPLE_RATE_HZ:
        return samples
    floats = miniaudio.SampleFormat.FLOAT32
    converted = miniaudio.convert_frames(
        floats, 1, rate_hz, samples.tobytes(), floats, 1, SAMPLE_RATE_HZ
    )
    return np.frombuffer(converted, np.float32)


def tone(pitch_hz: float, length_s: float) -> np.ndarray:
    times_s = np.arange(round(length_s * SAMPLE_RATE_HZ)) / SAMPLE_RATE_HZ
    return 0.4 * np.sin(2 * np.pi * pitch_hz * times_s) * np.hanning(len(times_s))


def to_pcm(samples: np.ndarray) -> bytes:
    return (samples.clip(-1, 1) * 32767).astype("<i2").tobytes()


def joined(chunks: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.zeros(0, np.float32), *chunks])


def sped_up(chunks: Iterable[np.ndarray], factor: float) -> Iterator[np.ndarray]:
    """Change the pace and keep the pitch, by waveform-similarity overlap-add, as chunks arrive."""
    if abs(factor - 1) < 0.02:
        yield from chunks
        return
    window = np.hanning(_FRAME + 1)[:-1].astype(np.float32)
    source, fading = np.zeros(_REACH, np.float32), np.zeros(_HOP, np.float32)
    index, start, lead = 0, _REACH, 2 * (_FRAME + _REACH)
    for chunk in chain(chunks, [np.zeros(lead - _REACH, np.float32)]):
        source, hops = np.concatenate([source, chunk]), []
        while (earliest := round(index * _HOP * factor)) + lead <= len(source):
            if index:
                # Of the frames near the right time, take the one most like the last one's sequel.
                sequel = source[start + _HOP : start + _HOP + _FRAME]
                likeness = np.correlate(source[earliest : earliest + _FRAME + 2 * _REACH], sequel)
                start = earliest + int(likeness.argmax())
            frame = window * source[start : start + _FRAME]
            hops.append(fading + frame[:_HOP])
            index, fading = index + 1, frame[_HOP:]
        yield joined(hops)
