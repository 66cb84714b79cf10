"""When to run a model on the live view, and when its answer has gone stale."""

from dataclasses import dataclass
from typing import Literal

from assistant.results import Change, Mode

Look = Literal["describe", "text"]

STALE_AFTER_S = 1.5
TEXT_EVERY_S = 1.0  # a flickering screen must not keep the reader running flat out


@dataclass
class Attention:
    mode: Mode
    pace_s: float
    is_hushed: bool = False
    _looked_s: float | None = None
    _busy_s: float = 0.0
    _left_view_s: float | None = None
    _is_paced: bool = False

    def wants(self, now_s: float, change: Change, *, moving: bool, busy: bool) -> Look | None:
        """`change` is since the last look. `busy`: that look is still running, or being spoken."""
        if busy:
            self._busy_s = now_s
        if change != "scene":
            self._left_view_s = None
        elif self._left_view_s is None:
            self._left_view_s = now_s
        if self.is_hushed or self.mode == "on-demand" or change == "none":
            return None
        whole: Look = "describe" if self.mode == "continuous" else "text"
        if self._looked_s is None:
            return whole
        if moving:
            is_due = now_s - max(self._busy_s, self._looked_s) >= self.pace_s
            return whole if is_due and not busy else None
        if change == "scene":
            # A walker's pause for one frame must not throw away the look that is under way.
            return None if busy and self._is_paced else whole
        return "text" if not busy and now_s - self._looked_s >= TEXT_EVERY_S else None

    def looked(self, now_s: float, *, moving: bool) -> None:
        self._looked_s, self._left_view_s, self._is_paced = now_s, None, moving

    def answered(self, now_s: float) -> None:
        """A walker's view has always moved on, so its clock starts with the answer."""
        if self._is_paced:
            self._is_paced, self._left_view_s = False, now_s

    def is_stale(self, now_s: float) -> bool:
        if self._is_paced or self._left_view_s is None:
            return False
        return now_s - self._left_view_s > STALE_AFTER_S
