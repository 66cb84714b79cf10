"""Settle on one row of seven-segment digits, and read it in several crops that must agree."""

import math
import re
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from assistant.findings import UNCLEAR
from assistant.models.sessions import Hardware, open_session
from assistant.vision.text.display_nets import (
    CROP_HEIGHT_PX,
    KINDS,
    NO_DISPLAY,
    READER,
    SYMBOLS,
    UPRIGHT,
    UPSIDE_DOWN,
    network_input,
)
from assistant.vision.text.strips import Strip, cut_out

# Lengths along a row are in heights of its digits.
GLANCE_MARGIN = 1.2
FARTHEST_SIGN = 3.6
READING_MARGIN = 1.4
WIDEST_GAP = 1.2
LONGEST_ROW = 16
MOST_MOVES = 5
LEAST_DIGIT_PX = 9
SEARCH_FILL = 0.74  # the share of a crop's height that the digits fill
GOOD_PITCH_PX = 21  # from one digit to the next, in a crop
# For each crop: its fill, its stretch, and its shift down.
CROPS = (
    (0.79, 1.0, 0), (0.73, 1.12, 0.018), (0.87, 0.9, 0), (0.85, 1.15, -0.012),
    (0.73, 0.92, -0.018), (0.82, 1.05, 0.018),
)  # fmt: skip
LEAST_DISPLAY_CHANCE = 0.6
SURE_UPRIGHT = 0.85
MAYBE_SIGN = 0.25
SURE_MEAN, SURE_LEAST = 0.85, 0.4
_READING = re.compile(r"-?\d+(\.\d+)?(°?[CF]|°)?|\d\d?(:\d\d){1,2}|[EFHPLAUCdt]\d\d?")
_BEFORE_DEGREES = re.compile(r"-?[\d.]+(?=°[CF]?$)")
_UNLIT = re.compile(r"8(?:[.:]?8){2,}")  # as a display looks when it is off, or testing itself
_WORDS = {"0FF": "OFF", "0n": "On", "H1": "HI", "L0": "LO", "0L": "OL"} | {
    word: word for word in ("Err", "End", "Lo", "on", "Hot", "door", "FULL")
}


@dataclass(frozen=True)
class Display:
    row: Strip  # as high as the digits, with no margin. Its score is the chance of a display.
    guess: str
    is_sure: bool

    @property
    def text(self) -> str:
        return _WORDS.get(self.guess, self.guess) if self.is_sure else UNCLEAR


@dataclass(frozen=True)
class _View:
    """What the reader makes of each step along a crop."""

    crop: Strip
    along_px: np.ndarray
    symbols: np.ndarray  # [steps, SYMBOLS]
    kinds: np.ndarray  # [steps, KINDS]
    down_px: np.ndarray
    heights_px: np.ndarray


class DisplayReader:
    def __init__(self, hardware: Hardware) -> None:
        self._session = open_session(READER, hardware)

    def settled(self, picture: np.ndarray, rough: Strip, stretch: float) -> Strip | None:
        """The whole row that `rough` touches, the right way up. None if it is not a display."""
        row, has_turned = rough, False
        for move in range(MOST_MOVES):
            if row.height < LEAST_DIGIT_PX or row.aspect > LONGEST_ROW:
                return None
            margin = FARTHEST_SIGN if move else GLANCE_MARGIN
            view = self._view(picture, row, margin, SEARCH_FILL, stretch)
            if not len(steps := _steps_of_row(view, row)):
                return None
            last, row = row, _fitted(view, steps)
            kinds = view.kinds[steps].mean(0)
            if move and kinds[UPSIDE_DOWN] > 2 * kinds[UPRIGHT] and not has_turned:
                row, has_turned = row.flipped(), True
            elif move and _is_alike(row, last):
                break
        return row

    def read(self, picture: np.ndarray, row: Strip) -> Display | None:
        good_stretch = GOOD_PITCH_PX / (self._pitch(picture, row) * CROP_HEIGHT_PX)
        views = [
            self._view(picture, row, READING_MARGIN, fill, more * good_stretch / fill, shift)
            for fill, more, shift in CROPS
        ]
        reach_px = max(row.length / 2 - 0.2 * row.height, 0.2 * row.height)
        kinds = np.mean([view.kinds[abs(view.along_px) <= reach_px].mean(0) for view in views], 0)
        if (chance := float(1 - kinds[NO_DISPLAY])) < LEAST_DISPLAY_CHANCE:
            return None
        guess, is_agreed = _agreed([view.symbols for view in views])
        if not is_agreed and (number := _BEFORE_DEGREES.match(guess)):
            # Doubt about the unit need not cost the number.
            guess, is_agreed = _agreed([_without_degrees(view.symbols) for view in views])
            is_agreed &= guess == number[0]
            row = _up_to_degrees(row, views[0])
        is_whole = guess in _WORDS or (_READING.fullmatch(guess) and not _UNLIT.fullmatch(guess))
        is_upright = kinds[UPRIGHT] > SURE_UPRIGHT
        return Display(replace(row, score=chance), guess, all((is_agreed, is_whole, is_upright)))

    def _pitch(self, picture: np.ndarray, row: Strip) -> float:
        """From one digit to the next. Makers differ, and so does the angle of the camera."""
        guess = _likeliest(self._view(picture, row, READING_MARGIN, SEARCH_FILL, 1).symbols)
        cells = len(re.sub("[.:°]", "", guess)) - 0.3 - 0.5 * guess.startswith("1")
        return float(np.clip(row.aspect / cells, 0.62, 1.5)) if cells > 1 else 0.8

    def _view(
        self,
        picture: np.ndarray,
        row: Strip,
        margin: float,
        fill: float,
        stretch: float,
        shift: float = 0,
    ) -> _View:
        x, y = row.point(0, shift * row.height)
        crop = Strip(x, y, row.length + 2 * margin * row.height, row.height / fill, row.angle)
        width_px = 4 * max(4, round(crop.aspect * CROP_HEIGHT_PX * stretch / 4))
        pixels = cut_out(picture, crop, CROP_HEIGHT_PX, width_px / (crop.aspect * CROP_HEIGHT_PX))
        scores = self._session.run(None, {"x": network_input(pixels)[None]})[0][0, :, 0].T
        symbols, kinds, geometry = np.split(scores, np.cumsum([len(SYMBOLS), len(KINDS)]), 1)
        along_px = ((np.arange(len(scores)) + 0.5) / len(scores) - 0.5) * crop.length
        down_px, heights_px = ((geometry - (0.5, 0)) * crop.height).T
        return _View(crop, along_px, _softmax(symbols), _softmax(kinds), down_px, heights_px)


def _softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    return powers / powers.sum(1, keepdims=True)


def _steps_of_row(view: _View, row: Strip) -> np.ndarray:
    """Of the runs of display in view, the one that shares most with `row`."""
    steps = np.flatnonzero(view.kinds[:, NO_DISPLAY] < 0.5)
    gaps = np.flatnonzero(np.diff(view.along_px[steps]) > WIDEST_GAP * row.height)
    run = max(np.split(steps, gaps + 1), key=lambda s: sum(abs(view.along_px[s]) < row.length / 2))
    if len(run) < 2:
        return run[:0]
    # A scale keeps its minus at the far left, however short the number.
    marks = np.flatnonzero(view.symbols[: run[0], 0] < 1 - MAYBE_SIGN)
    is_sign = len(marks) and view.symbols[marks[-1], 1:].argmax() + 1 == SYMBOLS.index("-")
    return np.r_[marks[-1], run] if is_sign else run


def _fitted(view: _View, steps: np.ndarray) -> Strip:
    along_px, down_px = view.along_px[steps], view.down_px[steps]
    height_px = max(1.0, float(view.heights_px[steps].mean()))
    length_px = float(np.ptp(along_px) + view.along_px[1] - view.along_px[0])
    slope = np.polyfit(along_px, down_px, 1)[0] if length_px > 1.2 * height_px else 0
    x, y = view.crop.point(float(along_px[0] + along_px[-1]) / 2, float(down_px.mean()))
    return Strip(x, y, length_px, height_px, view.crop.angle + math.atan(slope))


def _is_alike(one: Strip, other: Strip) -> bool:
    moved_px = abs(one.height - other.height) + math.hypot(one.x - other.x, one.y - other.y)
    return abs(one.length - other.length) + 3 * moved_px < 0.5 * one.height


def _agreed(crops: list[np.ndarray]) -> tuple[str, bool]:
    """The text that suits all the crops best, and whether it suits them well enough."""
    guesses = sorted(set(map(_likeliest, crops)))
    chances = {guess: [_chance_of(guess, symbols) for symbols in crops] for guess in guesses}
    best = max(guesses, key=lambda guess: sum(chances[guess]))
    return best, bool(np.mean(chances[best]) > SURE_MEAN and min(chances[best]) > SURE_LEAST)


def _up_to_degrees(row: Strip, view: _View) -> Strip:
    """So that the unit can be read as print."""
    places_px = view.along_px[view.symbols[:, SYMBOLS.index("°")] > 0.5]
    end = 0.5 + (places_px.min(initial=math.inf) - 0.2 * row.height) / row.length
    return row.part(0, float(end)) if 0.2 < end < 1 else row


def _without_degrees(symbols: np.ndarray) -> np.ndarray:
    """Only from the degree sign on, since a C before it may be a 0 that was half seen."""
    marks = [SYMBOLS.index(each) for each in "°CF"]
    is_after = np.cumsum(symbols[:, marks[0]]) > 0.02
    bare = symbols.copy()
    bare[:, 0] += is_after * symbols[:, marks].sum(1)
    bare[:, marks] *= ~is_after[:, None]
    return bare


def _likeliest(symbols: np.ndarray) -> str:
    return "".join(SYMBOLS[index] for index, _ in groupby(symbols.argmax(1)) if index)


def _chance_of(text: str, symbols: np.ndarray) -> float:
    """Summed over every way to place it, so that a point that is half seen halves it."""
    states = np.zeros(2 * len(text) + 1, int)
    states[1::2] = [SYMBOLS.index(each) for each in text]
    may_skip = states[2:] != states[:-2]
    chances = np.zeros(len(states))
    chances[0] = 1
    for step in symbols[:, states]:
        before = chances.copy()
        chances[1:] += before[:-1]
        chances[2:] += before[:-2] * may_skip
        chances *= step
    return float(chances[-2:].sum())
