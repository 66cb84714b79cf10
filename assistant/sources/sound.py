"""A sound file or a recording, as mono samples at the rate that hearing wants."""

import io
import os
from pathlib import Path

import numpy as np

from assistant.errors import NotASound, SoundError, SoundTooLong, reason

RATE_HZ = 16000
MAX_SECONDS = 30
SLACK_SECONDS = 1  # a recorder stops a little late
MAX_MEGABYTES = 50
MAX_BYTES = MAX_MEGABYTES * 2**20
# Only these: a playlist would make FFmpeg open other files, or the network.
_FORMATS = "wav,w64,flac,mp3,mov,ogg,matroska,aiff,caf,aac"

Sound = str | os.PathLike[str] | bytes | np.ndarray


def samples_of(sound: Sound, *, is_growing: bool = False) -> np.ndarray:
    """An array is taken as it is. A recording that `is_growing` may end in mid-packet."""
    samples = sound if isinstance(sound, np.ndarray) else _decoded(_file_bytes(sound), is_growing)
    if samples.ndim != 1:
        raise SoundError("Give the samples as one channel, at 16 kilohertz.")
    if len(samples) > (MAX_SECONDS + SLACK_SECONDS) * RATE_HZ and not is_growing:
        raise SoundTooLong(f"This sound is over {MAX_SECONDS} seconds long. Use a shorter one.")
    if not (len(samples) or is_growing):
        raise SoundError("This sound file is empty. Record it again.")
    return np.nan_to_num(samples[: MAX_SECONDS * RATE_HZ].astype(np.float32)).clip(-1, 1)


def _file_bytes(sound: str | os.PathLike[str] | bytes) -> bytes:
    if not isinstance(sound, bytes):
        try:
            with Path(sound).expanduser().open("rb") as file:
                sound = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise SoundError(
                f"I cannot open this file: {reason(error)}. Check its name."
            ) from error
    if len(sound) > MAX_BYTES:
        raise SoundTooLong(f"This sound is over {MAX_MEGABYTES} megabytes. Use a shorter one.")
    return sound


def _decoded(content: bytes, is_growing: bool) -> np.ndarray:
    import av  # slow to import, and a microphone needs none

    parts, count, has_opened = [np.zeros(0, np.float32)], 0, False
    options = {"format_whitelist": _FORMATS, "protocol_whitelist": "none"}
    try:
        with av.open(io.BytesIO(content), "r", options=options) as container:
            stream, has_opened = container.streams.audio[0], True
            resampler = av.AudioResampler("flt", "mono", RATE_HZ)
            for frame in container.decode(stream):
                parts += [each.to_ndarray()[0] for each in resampler.resample(frame)]
                if (count := count + frame.samples) > frame.rate * (
                    MAX_SECONDS + 2 * SLACK_SECONDS
                ):
                    break
            parts += [each.to_ndarray()[0] for each in resampler.resample(None)]
    except (av.FFmpegError, IndexError, ValueError, OSError) as error:
        if is_growing or not content:
            return np.concatenate(parts)
        if has_opened:
            raise SoundError(
                "This sound is damaged or cut off. Record or copy it again."
            ) from error
        raise NotASound(
            "This file is not a sound that I can open, or it is damaged. "
            "Use WAV, FLAC, MP3, M4A or Ogg."
        ) from error
    return np.concatenate(parts)
