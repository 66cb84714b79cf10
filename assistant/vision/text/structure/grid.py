"""Rows and columns in a photo, where they lean, converge and bend."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from assistant.vision.text.strips import Strip
from assistant.vision.text.structure.sheet import Sheet

CELL_GAP = 0.65  # in a strip's heights; wider than any space between words
ROW_GAP = 0.42  # in lines, from one cell's centre to the next lower one's


def cells_of(sheet: Sheet, strip: Strip) -> Iterator[Strip]:
    """The detector joins neighbouring cells, if they are close."""
    columns = sheet.inked_columns(strip) if strip.aspect > 2.5 else np.zeros(1)
    inked, step = np.flatnonzero(columns), (strip.right - strip.left) / len(columns)
    breaks = np.flatnonzero(np.diff(inked) * step > CELL_GAP * strip.height)
    margin = 0.25 * strip.height
    lefts = [strip.left, *(strip.left + step * inked[breaks + 1] - margin)]
    rights = [*(strip.left + step * (inked[breaks] + 1) + margin), strip.right]
    for left, right in zip(lefts, rights, strict=True):
        yield strip.between(left, right) if len(breaks) else strip


@dataclass(frozen=True)
class Row:
    y: float  # straightened
    cells: tuple[Strip, ...]  # left to right


class Grid:
    """The smooth bend of the page under which its cells line up best."""

    def __init__(self, cells: list[Strip], unit: float, marks: np.ndarray) -> None:
        """`marks` holds the x and y of any lone ones, which may be all that a column has."""
        self._unit = unit
        xs, ys, lefts, rights = np.array([(c.x, c.y, c.left, c.right) for c in cells]).T
        self._centre = np.array([lefts.min() + rights.max(), ys.min() + ys.max()]) / 2
        self._half = np.maximum([rights.max(), ys.max()] - self._centre, unit)
        # The long strips' own slopes come first, or the search could match each row to the next.
        down = self._shares(xs, ys)[1]
        weights = np.array([min(c.aspect, 15) for c in cells]) ** 1.5 / 10
        slopes = np.tan([c.angle for c in cells]) * self._half[0]
        design = np.stack([np.ones_like(down), down], 1) * weights[:, None]
        tilt = np.linalg.solve(design.T @ design + np.eye(2), design.T @ (slopes * weights))
        all_xs, all_ys = np.concatenate([[xs, ys], marks.T], axis=1)
        basis = self._row_basis(all_xs, all_ys)
        self._row_terms = _aligning([all_ys], basis, [*tilt, 0, 0], 0.7 * unit, unit)
        basis = self._column_basis(xs, ys)
        self._column_terms = _aligning(
            [lefts, rights, xs], basis, [0, 0], 0.1 * self._half[1], unit
        )

    def rows(self, cells: list[Strip]) -> list[Row]:
        ys = np.array([c.y - self._drop(c.x, c.y) for c in cells])
        order = np.argsort(ys)
        groups = np.split(order, 1 + np.flatnonzero(np.diff(ys[order]) > ROW_GAP * self._unit))
        return [
            Row(
                float(ys[group].mean()), tuple(sorted((cells[i] for i in group), key=lambda c: c.x))
            )
            for group in groups
        ]

    def span(self, cell: Strip) -> tuple[float, float]:
        """Of its ink, straightened."""
        lean, margin = self._lean(cell.x, cell.y), min(0.2 * cell.height, 0.3 * cell.length)
        return cell.left - lean + margin, cell.right - lean - margin

    def place(self, left: float, right: float, y: float) -> Strip:
        """Where a straightened cell lies."""
        x = (left + right) / 2
        return Strip(x + self._lean(x, y), y + self._drop(x, y), right - left, self._unit)

    def _shares(
        self, x: np.ndarray | float, y: np.ndarray | float
    ) -> tuple[np.ndarray, np.ndarray]:
        return (x - self._centre[0]) / self._half[0], (y - self._centre[1]) / self._half[1]

    def _row_basis(self, x: np.ndarray | float, y: np.ndarray | float) -> np.ndarray:
        across, down = self._shares(x, y)
        return np.array([across, across * down, across**2, across**2 * down])

    def _column_basis(self, x: np.ndarray | float, y: np.ndarray | float) -> np.ndarray:
        across, down = self._shares(x, y)
        return np.array([down, down * across])

    def _drop(self, x: float, y: float) -> float:
        return float(self._row_terms @ self._row_basis(x, y))

    def _lean(self, x: float, y: float) -> float:
        return float(self._column_terms @ self._column_basis(x, y))


def _aligning(
    places: list[np.ndarray], basis: np.ndarray, start: list[float], reach_px: float, unit: float
) -> np.ndarray:
    """The terms, within reach of their start, that gather each set of places most tightly."""
    terms, steps = np.array(start, float), np.linspace(-reach_px, reach_px, 15)
    for index in [*range(len(terms))] * 2:
        tries = np.tile(terms, (len(steps), 1))
        tries[:, index] = start[index] + steps
        gaps = [np.diff(np.sort(each - tries @ basis, axis=1), axis=1) for each in places]
        tightness = sum(np.exp(-gap / (0.3 * unit)).sum(axis=1) for gap in gaps)
        terms = tries[np.argmax(tightness - 0.1 * np.abs(steps) / unit)]
    return terms
