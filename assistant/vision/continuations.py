"""Logits for any text that follows a prompt, in as few runs of the decoder as can be.

A run reads all the weights, so a few more tokens in it cost little. Likely next tokens ride
along as drafts. A wrong one is just never asked for, so they touch nothing but int8 rounding.
"""

from collections.abc import Callable, Mapping

import numpy as np

from assistant.vision.decoder import Decoder
from assistant.vision.search import Text

Followers = Mapping[int, tuple[int, float]]  # a token's likeliest follower, and its chance
START = -1  # stands for the token before the first
MOST_DRAFTS = 4
# A drafted token costs about a tenth of the run that it may save.
LEAST_CHANCE_A_DRAFT = 0.1


class Continuations:
    def __init__(
        self,
        decoder: Decoder,
        prompt: np.ndarray,
        prompt_end: int,
        followers: Followers,
        check_cancel: Callable[[], None],
    ) -> None:
        """`prompt` is linked, up to the entry `prompt_end`, and is yet to be run."""
        self._decoder, self._unread = decoder, prompt
        self._followers, self._check_cancel = followers, check_cancel
        self._entries: dict[Text, int] = {(): prompt_end}
        self._logits: dict[Text, np.ndarray] = {}

    def __call__(self, texts: list[Text]) -> list[np.ndarray]:
        if missing := [text for text in texts if text not in self._logits]:
            self._check_cancel()
            self._run([*missing, *self._drafts(texts)])
        return [self._logits[text] for text in texts]

    def _drafts(self, texts: list[Text]) -> list[Text]:
        """A run is saved only if every text's draft is right."""
        drafts: list[Text] = []
        chance = 1.0
        while len(drafts) + len(texts) <= MOST_DRAFTS:
            guesses = [self._followers.get(text[-1] if text else START, (0, 0.0)) for text in texts]
            chance *= float(np.prod([each for _, each in guesses]))
            if chance < LEAST_CHANCE_A_DRAFT * len(texts):
                break
            texts = [(*text, token) for text, (token, _) in zip(texts, guesses, strict=True)]
            drafts += [text for text in texts if text not in self._logits]
        return drafts

    def _run(self, texts: list[Text]) -> None:
        decoder, new = self._decoder, [text for text in texts if text]
        for entry, text in enumerate(new, decoder.length + len(self._unread)):
            self._entries[text] = decoder.link([entry], self._entries[text[:-1]])
        embeddings = np.concatenate([self._unread, decoder.embed([text[-1] for text in new])])
        self._unread = self._unread[:0]
        self._logits.update(zip(texts, decoder.run(embeddings, len(texts)), strict=True))
