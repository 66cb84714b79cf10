"""The pointer: a reading model that picks the statements that answer, and writes nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.models.adapted import POINTER, AdaptedManifest, opened
from assistant.models.bundle import Bundle
from assistant.models.meanings import Meanings
from assistant.models.windows import Printed, Window, windows

JOINED_ABOVE = 3  # times its chance of being the other end
LEAST_CHANCE = 0.004
MOST_REWEIGHED, MEANING_WEIGHT = 6, 5.5
HEADING_ABOVE = 0.5


@dataclass(frozen=True)
class Choice:
    run: range  # of statements, such as a label and its value
    chance: float
    heading: int | None  # the one that gives them their meaning


@dataclass(frozen=True)
class Pointing:
    choices: list[Choice]  # the best first, and no two overlap
    kinds: dict[str, float]  # the chance that the page is of each


class Pointer:
    def __init__(self, bundle: Bundle[AdaptedManifest], threads: int = 0) -> None:
        self._kinds = bundle.manifest.labels
        self._tokenizer, self._session = opened(POINTER, bundle, threads)
        self._meanings = Meanings(bundle.folder)

    def point(
        self,
        question: str,
        page: Sequence[Printed],
        check_cancel: Callable[[], None],
        favours: Sequence[float] = (),
    ) -> Pointing:
        """`favours` holds a factor on the odds of each statement."""
        found: list[Choice] = []
        kinds: dict[str, float] = {}
        for window in windows(self._tokenizer, question, page):
            check_cancel()
            logits, chances = self._session.run(None, {"tokens": np.array([window.tokens])})
            found += choices_in(window, logits[0], favours)
            kinds = kinds or dict(zip(self._kinds, chances[0].tolist(), strict=True))
        return Pointing(self._reweighed(question, page, apart(found)[:MOST_REWEIGHED]), kinds)

    def _reweighed(
        self, question: str, page: Sequence[Printed], choices: list[Choice]
    ) -> list[Choice]:
        """The sentence model knows more synonyms. It shares out the chance, and adds none."""
        if len(choices) < 2:
            return choices
        asked, chances = self._meanings.of(question), np.array([c.chance for c in choices])
        texts = (" ".join(page[index][0] for index in choice.run) for choice in choices)
        cosines = np.array([self._meanings.of(text) @ asked for text in texts])
        weights = chances * np.exp(MEANING_WEIGHT * cosines)
        shares = (weights * chances.sum() / weights.sum()).tolist()
        return apart([replace(c, chance=s) for c, s in zip(choices, shares, strict=True)])


def choices_in(window: Window, logits: np.ndarray, favours: Sequence[float] = ()) -> list[Choice]:
    """`logits` is [tokens, 3]: for an answer's start, end and heading. The first token is none."""
    shares = np.exp(logits - logits.max(0))
    pooled = np.add.reduceat(shares[: window.bounds[-1]], window.bounds[:-1])
    if favours:
        pooled[:, :2] *= np.array(favours[window.first :][: len(pooled)], np.float32)[:, None]
    starts, ends, headings = (pooled / (pooled.sum(0) + shares[0])).T
    chances, heading = (starts + ends) / 2, int(headings.argmax())
    found = []
    for best in np.flatnonzero(chances > LEAST_CHANCE).tolist():
        first = last = best
        # Such as a label that only starts the answer, and a value that only ends it.
        if best and starts[best - 1] > max(starts[best], JOINED_ABOVE * ends[best - 1]):
            first -= 1
        elif best + 1 < len(ends) and ends[best + 1] > max(
            ends[best], JOINED_ABOVE * starts[best + 1]
        ):
            last += 1
        has_heading = (
            best == chances.argmax() and heading < first and headings[heading] > HEADING_ABOVE
        )
        run = range(window.first + first, window.first + last + 1)
        chance = float(chances[first : last + 1].sum())
        found.append(Choice(run, chance, window.first + heading if has_heading else None))
    return found


def apart(choices: list[Choice]) -> list[Choice]:
    kept: list[Choice] = []
    for choice in sorted(choices, key=lambda each: -each.chance):
        if not any(set(choice.run) & set(other.run) for other in kept):
            kept.append(choice)
    return kept
