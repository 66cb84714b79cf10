"""Put questions to the caption model about one picture, which is read into its cache once."""

from collections.abc import Callable

import numpy as np

from assistant.errors import RequestError
from assistant.vision.caption import BRIEFLY, MAX_TEXT_TOKENS, YES_OR_NO, Captioner, turn
from assistant.vision.continuations import Continuations
from assistant.vision.search import Hypothesis, search

MAX_ANSWER_TOKENS = 12
MAX_SENTENCE_TOKENS = 36


class Dialogue:
    """Good until the captioner is next used for anything else."""

    def __init__(
        self, captioner: Captioner, picture: np.ndarray, check_cancel: Callable[[], None]
    ) -> None:
        self._captioner, self._check_cancel = captioner, check_cancel
        self._unread = captioner.look(picture, may_recall=True)
        self.view = captioner.probe.view_of(picture, self._unread)
        self._picture_tokens = len(captioner.prompt.before) + len(self._unread)

    def chance_of_yes(self, question: str) -> float:
        return self._captioner.chance_of_yes(self._turn(f"{question} {YES_OR_NO}")([()])[0])

    def answer(self, question: str) -> tuple[str, Hypothesis]:
        return self._sentence(self._turn(f"{question}\n{BRIEFLY}"), MAX_ANSWER_TOKENS)

    def completion(self, question: str, opening: str) -> tuple[str, Hypothesis]:
        """The rest of an answer that we begin."""
        return self._sentence(self._turn(question, f" {opening}"), MAX_ANSWER_TOKENS)

    def next_sentence(self, so_far: str) -> tuple[str, Hypothesis] | None:
        """Of a longer description. None at its end, or when there is no room for more."""
        room_tokens = MAX_TEXT_TOKENS - self._picture_tokens - 2 * MAX_SENTENCE_TOKENS
        if len(self._captioner.tokens(so_far)) > room_tokens:
            return None
        step = self._turn("Describe this image in detail.", f" {so_far}")
        text, written = self._sentence(step, MAX_SENTENCE_TOKENS)
        return (text, written) if text.endswith(".") else None

    def _turn(self, request: str, opening: str = "") -> Continuations:
        tokens, decoder = self._captioner.tokens(turn(request, opening)), self._captioner.decoder
        if self._picture_tokens + len(tokens) + MAX_ANSWER_TOKENS > MAX_TEXT_TOKENS:
            raise RequestError("That question is too long for me. Make it shorter.")
        unread = np.concatenate([self._unread, decoder.embed(tokens)])
        decoder.length = kept = self._picture_tokens - len(self._unread)
        self._unread = self._unread[:0]
        end = decoder.link(range(kept, kept + len(unread)), kept - 1)
        return Continuations(decoder, unread, end, {}, self._check_cancel)

    def _sentence(self, step: Continuations, max_tokens: int) -> tuple[str, Hypothesis]:
        written = search(step, self._captioner.endings, 1, max_tokens)
        return self._captioner.tokenizer.decode(list(written.tokens)).strip(), written
