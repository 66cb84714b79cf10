"""A picture in, SmolVLM's sentence out."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from tokenizers import Tokenizer

from assistant.models.bundle import PROBE, PROMPT, TOKENIZER, VISION, Bundle, SmolManifest
from assistant.models.prompt import Prompt
from assistant.models.sessions import ALL_CORES, Hardware, int8_saturates, open_session
from assistant.results import Caption, Certainty
from assistant.vision.continuations import MOST_DRAFTS, Continuations
from assistant.vision.decoder import Decoder
from assistant.vision.recall import Recall
from assistant.vision.resize import resized
from assistant.vision.search import Hypothesis, search

MAX_CAPTION_TOKENS = 30
MAX_PROMPT_TOKENS = 128  # with the picture's own
MAX_TEXT_TOKENS = 256  # the picture, a question or prompt, and the answer


class Captioner:
    def __init__(
        self, bundle: Bundle[SmolManifest], hardware: Hardware = ALL_CORES, beams: int = 1
    ) -> None:
        bundle.verify()
        self._layout = layout = bundle.manifest.preprocessing
        side = layout.side_px // layout.patch_px
        places = np.arange(side * side, dtype=np.int64).reshape(side, side, 1)
        self._places = _in_groups(places, 1, layout.group_patches).reshape(1, -1)
        self._beams, self.opening = beams, bundle.manifest.opening
        self._recall = Recall()
        self.prompt = Prompt.load(bundle.folder / PROMPT)
        self.tokenizer = Tokenizer.from_file(str(bundle.folder / TOKENIZER))
        hardware = replace(hardware, int8_saturates=int8_saturates(bundle.folder / PROBE))
        self._vision = open_session(bundle.folder / VISION, hardware)
        capacity = max(
            MAX_TEXT_TOKENS, MAX_PROMPT_TOKENS + MAX_CAPTION_TOKENS * (beams + MOST_DRAFTS)
        )
        self.decoder = Decoder(bundle, hardware, capacity)
        self.decoder.continue_from(0, self.prompt.before)  # every text starts so, and keeps it
        self.endings = frozenset({bundle.manifest.decoder.end_token, *self.tokens(".")})

    def tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def caption(self, picture: np.ndarray, check_cancel: Callable[[], None]) -> Caption:
        check_cancel()
        written = self.write(self.look(picture), check_cancel)
        hedge_below, withhold_below = self.prompt.confidence_limits
        certainty: Certainty | None = None
        if written.confidence >= withhold_below:
            certainty = "sure" if written.confidence >= hedge_below else "unsure"
        text = (self.opening + self.tokenizer.decode(list(written.tokens))).strip()
        return Caption(text, written.finished, written.confidence, certainty)

    def look(self, picture: np.ndarray, *, may_recall: bool = False) -> np.ndarray:
        """The picture as the decoder's embeddings, [tokens, width]."""
        layout = self._layout
        square = resized(picture, layout.side_px, layout.side_px)
        patches = _in_groups(square, layout.patch_px, layout.group_patches)
        inputs = {"patches": patches[None], "places": self._places}
        return self._recall.features(square, lambda: self._vision.run(None, inputs)[0], may_recall)

    def write(self, features: np.ndarray, check_cancel: Callable[[], None]) -> Hypothesis:
        step = self.continuations(features, check_cancel)
        return search(step, self.endings, self._beams, MAX_CAPTION_TOKENS)

    def continuations(
        self, features: np.ndarray, check_cancel: Callable[[], None]
    ) -> Continuations:
        """The memory is stored ahead of the picture but linked after it, so one run reads all."""
        decoder, prompt = self.decoder, self.prompt
        decoder.length = start = len(prompt.before)
        memory = decoder.store(prompt.memory)
        unread = np.concatenate([features, prompt.after])
        new = range(decoder.length, decoder.length + len(unread))
        end = decoder.link([*new[: len(features)], *memory, *new[len(features) :]], start - 1)
        return Continuations(decoder, unread, end, prompt.followers, check_cancel)


def _in_groups(square: np.ndarray, patch_px: int, group_patches: int) -> np.ndarray:
    """[side, side, channels] to [patches, patch_px * patch_px * channels], group after group."""
    axis = (len(square) // (patch_px * group_patches), group_patches, patch_px)
    cut = square.reshape(*axis, *axis, -1).transpose(0, 3, 1, 4, 2, 5, 6)
    return cut.reshape(-1, patch_px * patch_px * square.shape[2])
