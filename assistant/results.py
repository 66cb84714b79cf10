"""What the product finds, and what it hands back. Plain frozen data."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """A whole sentence, or with `fraction`, the name of a step that is under way."""

    message: str
    fraction: float | None = None


Report = Callable[[Progress], None]
