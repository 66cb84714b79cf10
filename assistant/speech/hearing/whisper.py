"""Speech in, English words out.

Whisper expects 30 seconds, and loops when it is given much less. Yet what it makes of the silence
after the speech hardly depends on the speech. So only the speech is encoded, and the decoder is
given a stored copy of the rest.
"""

import math
from dataclasses import dataclass

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from assistant.models.bundle import PROBE, TOKENIZER, Bundle
from assistant.models.hearing import DECODER, ENCODER, QUIET, HearingManifest
from assistant.models.sessions import Hardware, int8_saturates, open_session
from assistant.sources.sound import MAX_SECONDS, RATE_HZ
from assistant.speech.hearing.mel import log_mel

Heard = dict[str, np.ndarray]  # each layer's keys and values, [1, heads, sounds, width]
START = "<|startoftranscript|><|en|><|transcribe|><|notimestamps|>"
END = "<|endoftext|>"
LEAST_SECONDS, MARGIN_SECONDS = 3, 1
SOUNDS_A_SECOND = 50
QUIET_STRIDE = 3  # the stored silence is all much alike, and every sound costs time for every token
TOKENS_A_SECOND = 8  # more is a loop
DOUBT_BELOW = -0.7


@dataclass(frozen=True)
class Words:
    text: str
    confidence: float  # the mean log-probability of a token
    tokens: tuple[int, ...]
    has_ended: bool


class Whisper:
    def __init__(self, bundle: Bundle[HearingManifest], threads: int = 0) -> None:
        folder = bundle.folder
        hardware = Hardware(threads, int8_saturates=int8_saturates(folder / PROBE))
        self._encoder = open_session(folder / ENCODER, hardware)
        self._decoder = open_session(folder / DECODER, hardware)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._start = self._tokenizer.encode(START, add_special_tokens=False).ids
        (self._end,) = self._tokenizer.encode(END, add_special_tokens=False).ids
        # These are brackets and notes, with which it would write "(snoring)".
        self._never = [token for token in bundle.manifest.suppressed if token < self._end]
        self._never_first = list(bundle.manifest.suppressed_first)
        self._quiet = load_file(folder / QUIET) if (folder / QUIET).exists() else {}

    def words(self, speech: np.ndarray) -> Words:
        length_s = len(speech) / RATE_HZ
        window_s = min(MAX_SECONDS, max(LEAST_SECONDS, math.ceil(length_s) + MARGIN_SECONDS))
        most_tokens = round(TOKENS_A_SECOND * (length_s + 1))
        first = window_s * SOUNDS_A_SECOND // QUIET_STRIDE
        heard = {
            name: np.concatenate([own, self._quiet[name][:, :, first:]], axis=2, dtype=np.float32)
            for name, own in self.encoded(speech, window_s).items()
        }
        words = self.decoded(heard, most_tokens)
        if window_s == MAX_SECONDS or (words.has_ended and words.confidence > DOUBT_BELOW):
            return words
        return self.decoded(self.encoded(speech, MAX_SECONDS), most_tokens)

    def quiet(self) -> Heard:
        """What to store. It follows a short hiss, since the level of silence is relative."""
        hiss = np.random.default_rng(0).normal(0, 0.05, RATE_HZ).astype(np.float32)
        heard = self.encoded(hiss, MAX_SECONDS)
        return {name: each[:, :, ::QUIET_STRIDE].astype(np.float16) for name, each in heard.items()}

    def encoded(self, speech: np.ndarray, window_s: int) -> Heard:
        names = [each.name for each in self._encoder.get_outputs()]
        outputs = self._encoder.run(None, {"mel": log_mel(speech, window_s)})
        return dict(zip(names, outputs, strict=True))

    def decoded(self, heard: Heard, most_tokens: int) -> Words:
        """Greedily."""
        past = {name.replace("heard", "past"): each[:, :, :0] for name, each in heard.items()}
        wanted = ["logits", *(name.replace("past", "present") for name in past)]
        new, written, log_probability, place = self._start, list[int](), 0.0, 0
        while len(written) < most_tokens and new != [self._end]:
            places = np.arange(place, place := place + len(new), dtype=np.int64)
            inputs = {"tokens": np.array([new], np.int64), "places": places[None]}
            logits, *present = self._decoder.run(wanted, inputs | past | heard)
            past, logits = dict(zip(past, present, strict=True)), logits[0, 0, : self._end + 1]
            logits[self._never + self._never_first * (not written)] = -np.inf
            new = [int(logits.argmax())]
            log_probability -= float(np.log(np.exp(logits - logits.max()).sum()))
            written += new
        text = self._tokenizer.decode(written).strip()
        return Words(text, log_probability / len(written), tuple(written), new == [self._end])
