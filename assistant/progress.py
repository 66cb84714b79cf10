"""How slow work tells of itself, and how it is called off."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Progress:
    """A whole sentence, or with `fraction`, the name of a step that is under way."""

    message: str
    fraction: float | None = None


Report = Callable[[Progress], None]


def print_progress(progress: Progress) -> None:
    if progress.fraction is None:
        print(progress.message, file=sys.stderr)


class CancelToken(Protocol):
    """Such as a threading.Event."""

    def is_set(self) -> bool: ...
