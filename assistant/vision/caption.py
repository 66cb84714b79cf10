"""A picture in, the caption model's sentence out."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from assistant.models.bundle import PROBE, PROMPT, TOKENIZER, VISION, Bundle
from assistant.models.prompt import Prompt
from assistant.models.sessions import int8_saturates, open_session
from assistant.results import Certainty
from assistant.vision.decoder import Decoder
from assistant.vision.resize import resized
from assistant.vision.search import Hypothesis, search

MAX_CAPTION_TOKENS = 30
CAPACITY_TOKENS = 256  # the picture, a question or prompt, and the answer


@dataclass(frozen=True)
class Caption:
    """As the model wrote it, before narration takes out what it may not claim."""

    text: str
    finished: bool
    confidence: float
    certainty: Certainty | None  # None: too doubtful to say at all
    features: np.ndarray


class Captioner:
    def __init__(self, bundle: Bundle, threads: int = 0, beams: int = 1) -> None:
        bundle.verify()
        self._layout = layout = bundle.manifest.preprocessing
        self._beams, self.opening = beams, bundle.manifest.opening
        self.prompt = Prompt.load(bundle.folder / PROMPT)
        self.tokenizer = Tokenizer.from_file(str(bundle.folder / TOKENIZER))
        saturates = int8_saturates(bundle.folder / PROBE)
        self._vision = open_session(bundle.folder / VISION, threads, unsigned_weights=saturates)
        side = layout.side_px // layout.patch_px
        places = np.arange(side * side, dtype=np.int64).reshape(side, side, 1)
        self._places = _in_groups(places, 1, layout.group_patches).reshape(1, -1)
        self.decoder = Decoder(bundle, threads, beams, CAPACITY_TOKENS)
        self.endings = frozenset(
            {
                bundle.manifest.decoder.end_token,
                *self.tokens("."),
            }
        )

    def tokens(self, text: str) -> list[int]:
        return self.tokenizer.encode(text, add_special_tokens=False).ids

    def caption(self, picture: np.ndarray, check_cancel: Callable[[], None]) -> Caption:
        check_cancel()
        features = self.look(picture)
        written = self.write(features, check_cancel)
        hedge_below, withhold_below = self.prompt.confidence_limits
        certainty: Certainty | None = None
        if written.confidence >= withhold_below:
            certainty = "sure" if written.confidence >= hedge_below else "unsure"
        text = (self.opening + self.tokenizer.decode(list(written.tokens))).strip()
        return Caption(text, written.finished, written.confidence, certainty, features)

    def look(self, picture: np.ndarray) -> np.ndarray:
        """The picture as the decoder's embeddings, [tokens, width]."""
        layout = self._layout
        square = resized(picture, layout.side_px, layout.side_px)
        patches = _in_groups(square, layout.patch_px, layout.group_patches)
        return self._vision.run(None, {"patches": patches[None], "places": self._places})[0]

    def write(self, features: np.ndarray, check_cancel: Callable[[], None]) -> Hypothesis:
        def step(tokens: list[int], parents: list[int]) -> np.ndarray:
            check_cancel()
            return self.decoder.step(tokens, parents)

        check_cancel()
        picture = np.concatenate([self.prompt.before, features])
        logits = self.decoder.prefill(picture, self.prompt.memory, self.prompt.after)
        return search(logits, step, self.endings, self._beams, MAX_CAPTION_TOKENS)


def _in_groups(square: np.ndarray, patch_px: int, group_patches: int) -> np.ndarray:
    """[side, side, channels] to [patches, patch_px * patch_px * channels], group after group."""
    axis = (len(square) // (patch_px * group_patches), group_patches, patch_px)
    cut = square.reshape(*axis, *axis, -1).transpose(0, 3, 1, 4, 2, 5, 6)
    return cut.reshape(-1, patch_px * patch_px * square.shape[2])
