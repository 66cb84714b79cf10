"""Read and Scan keep looking, with guidance, until the page or code is whole and sharp."""

from dataclasses import dataclass

from assistant.narration.reading import word_count
from assistant.results import Result

ADVICE_GAP_S = 2.0


@dataclass
class Seeking:
    task: str
    deadline_s: float
    best: tuple[list[str], Result] | None = None
    is_satisfied: bool = False
    _advice: str | None = None
    _advised_s: float = -ADVICE_GAP_S

    def consider(self, now_s: float, sentences: list[str], result: Result) -> str | None:
        """Take one attempt's outcome. Returns guidance, if there is any that is new."""
        self.is_satisfied = not result.advice
        if self.is_satisfied or not self.best or _worth(result) >= _worth(self.best[1]):
            self.best = sentences, result
        is_too_soon = now_s - self._advised_s < ADVICE_GAP_S
        if self.is_over(now_s) or result.advice == self._advice or is_too_soon:
            return None
        self._advice, self._advised_s = result.advice, now_s
        return result.advice

    def is_over(self, now_s: float) -> bool:
        return self.is_satisfied or (self.best is not None and now_s >= self.deadline_s)


def _worth(result: Result) -> int:
    return word_count(result.text) + len(result.codes)
