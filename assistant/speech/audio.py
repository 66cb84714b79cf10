"""Sound as mono float32 arrays at one sample rate, and what is done to it."""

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


def sped_up(samples: np.ndarray, factor: float) -> np.ndarray:
    """Change the pace and keep the pitch, by waveform-similarity overlap-add."""
    if abs(factor - 1) < 0.02:
        return samples
    frames = int(len(samples) / factor / _HOP) + 1
    source = np.pad(samples, (_REACH, 2 * _FRAME + _REACH))
    window = np.hanning(_FRAME + 1)[:-1].astype(np.float32)
    output = np.zeros(frames * _HOP + _FRAME, np.float32)
    start = _REACH
    for index in range(frames):
        if index:
            # Of the frames near the right time, take the one most like the last one's sequel.
            earliest = round(index * _HOP * factor)
            sequel = source[start + _HOP : start + _HOP + _FRAME]
            likeness = np.correlate(source[earliest : earliest + _FRAME + 2 * _REACH], sequel)
            start = earliest + int(likeness.argmax())
        output[index * _HOP : index * _HOP + _FRAME] += window * source[start : start + _FRAME]
    return output[: frames * _HOP]
