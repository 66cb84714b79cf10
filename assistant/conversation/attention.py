"""When to run a model on the live view, and when its answer has gone stale."""

from dataclasses import dataclass
from typing import Literal

from assistant.config import Mode
from assistant.findings import Change, Motion

Look = Literal["describe", "text"]

STALE_AFTER_S = 1.5
TEXT_EVERY_S = 1.0  # a flickering screen must not keep the reader running flat out
RESTLESS_S = 2.0


@dataclass
class Attention:
    mode: Mode
    pace_s: float
    is_hushed: bool = False
    _looked_s: float | None = None
    _busy_s: float = 0.0
    _left_view_s: float | None = None
    _is_walking: bool = False
    _is_answered: bool = True

    def wants(self, now_s: float, change: Change, motion: Motion, *, busy: bool) -> Look | None:
        """`change` is since the last look. `busy`: that look is still running, or being spoken."""
        if busy:
            self._busy_s = now_s
        if change != "scene":
            self._left_view_s = None
        elif self._left_view_s is None:
            self._left_view_s = now_s
            # A view that goes as soon as it comes had not settled. To start again for every such
            # view would be never to speak.
            self._is_walking |= self._looked_s is not None and now_s - self._looked_s < RESTLESS_S
        if self.is_hushed or self.mode == "on-demand" or change == "none":
            return None
        whole: Look = "describe" if self.mode == "continuous" else "text"
        if self._looked_s is None:
            return whole
        if self._is_restless(motion):
            is_due = now_s - max(self._busy_s, self._looked_s) >= self.pace_s
            return whole if is_due and not busy else None
        if change == "scene":
            return None if self._is_walking and not self._is_answered and busy else whole
        return "text" if not busy and now_s - self._looked_s >= TEXT_EVERY_S else None

    def looked(self, now_s: float, motion: Motion) -> None:
        self._is_walking = self._is_restless(motion)
        self._looked_s, self._left_view_s, self._is_answered = now_s, None, False

    def answered(self, now_s: float) -> None:
        self._is_answered = True
        if self._is_walking and self._left_view_s is not None:
            self._left_view_s = now_s  # a walker's view has always moved on, so count from here

    def is_stale(self, now_s: float) -> bool:
        if self._left_view_s is None or (self._is_walking and not self._is_answered):
            return False
        return now_s - self._left_view_s > STALE_AFTER_S

    def _is_restless(self, motion: Motion) -> bool:
        return motion == "moving" or (motion == "drifting" and self._is_walking)
