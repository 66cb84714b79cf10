"""A guided task keeps looking, with advice, until the page or code is whole and sharp."""

from dataclasses import dataclass

from assistant.findings import Audible, Finding, Guidance, Transcript, codes_in, first
from assistant.lexicon import word_count

ADVICE_GAP_S = 2.0
TRY_EVERY_S = 1.0  # in a view that has not changed


@dataclass
class Attempt:
    picture: str
    findings: list[Finding]

    @property
    def worth(self) -> int:
        transcript = first(Transcript, self.findings)
        return word_count(transcript.text if transcript else "") + len(codes_in(self.findings))


@dataclass
class Seeking:
    answer: int
    deadline_s: float
    best: Attempt | None = None
    is_satisfied: bool = False
    tried_s: float | None = None
    advice: Audible | None = None  # the last that was given
    _advised_s: float = 0.0

    def consider(self, now_s: float, attempt: Attempt) -> Audible | None:
        """Returns advice, if there is any that is new."""
        guidance = first(Guidance, attempt.findings)
        self.is_satisfied = not guidance
        if self.is_satisfied or not self.best or attempt.worth >= self.best.worth:
            self.best = attempt
        is_too_soon = self.advice and now_s - self._advised_s < ADVICE_GAP_S
        if not guidance or self.is_over(now_s) or guidance.advice == self.advice or is_too_soon:
            return None
        self.advice, self._advised_s = guidance.advice, now_s
        return self.advice

    def is_due(self, now_s: float) -> bool:
        return self.tried_s is None or now_s - self.tried_s >= TRY_EVERY_S

    def is_over(self, now_s: float) -> bool:
        return self.is_satisfied or (self.best is not None and now_s >= self.deadline_s)
