"""Whisper's view of a sound: the logarithm of its power in 80 bands, every 10 ms."""

from functools import cache

import numpy as np

from assistant.sources.sound import RATE_HZ

WINDOW, HOP, BANDS = 400, 160, 80
RANGE_DECADES = 8


def log_mel(samples: np.ndarray, length_s: int) -> np.ndarray:
    """[1, bands, frames], with silence added to make up the length."""
    whole = np.pad(samples, (0, length_s * RATE_HZ - len(samples)))
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(whole, WINDOW // 2, "reflect"), WINDOW)
    power = np.abs(np.fft.rfft(frames[::HOP][:-1] * np.hanning(WINDOW + 1)[:-1])) ** 2
    # Not a matrix product, whose own threads would go on spinning beside the model's.
    logs = np.log10(np.maximum(np.einsum("ft,bt->bf", power, _filters()), 1e-10))
    return ((np.maximum(logs, logs.max() - RANGE_DECADES) + 4) / 4)[None].astype(np.float32)


@cache
def _filters() -> np.ndarray:
    """Slaney's triangles: evenly spaced up to 1 kHz, which is 15 mels, and by ratio above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE_HZ / 2000) / step, BANDS + 2)
    edges_hz = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))
    bins_hz = np.fft.rfftfreq(WINDOW, 1 / RATE_HZ)
    triangles = np.lib.stride_tricks.sliding_window_view(edges_hz, 3)
    return np.array([np.interp(bins_hz, e, (0, 2 / (e[2] - e[0]), 0)) for e in triangles])
