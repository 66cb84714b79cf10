"""Red Deer optimisation, Butterfly optimisation and random search, on the unit cube.

Each is a generator that yields a point and is sent its cost. Equations are RDOAI-ICS's.
"""

from collections.abc import Callable, Generator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator as Random


class Trial(NamedTuple):
    cost: float
    point: np.ndarray


type Trying[T] = Generator[np.ndarray, float, T]
Optimiser = Callable[[int, int, Random], Trying[None]]  # dimensions, population, randomness

MALE_SHARE = 0.35
COMMANDER_SHARE = 0.7  # gamma
OWN_HAREM_SHARE = 0.9  # alpha
OTHER_HAREM_SHARE = 0.4  # beta

SENSORY_MODALITY = 1.0  # c
POWER_INDEX = 0.1  # a
GLOBAL_CHANCE = 0.8  # p


def minimise(
    optimiser: Optimiser,
    cost: Callable[[np.ndarray], float],
    dimensions: int,
    budget: int,
    seed: int,
) -> Trial:
    """The best of exactly `budget` trials."""
    population = int(np.clip(budget // 4, 6, 20))
    search = optimiser(dimensions, population, np.random.default_rng(seed))
    point, trials = next(search), []
    for _ in range(budget):
        trials.append(Trial(float(np.nan_to_num(cost(point), nan=1e30, posinf=1e30)), point))
        point = search.send(trials[-1].cost)
    return _best(*trials)


def random_search(dimensions: int, population: int, rng: Random) -> Trying[None]:
    while True:
        yield rng.random(dimensions)


def red_deer(dimensions: int, population: int, rng: Random) -> Trying[None]:
    herd = _ranked((yield from _scattered(dimensions, population, rng)))
    male_count = max(3, round(MALE_SHARE * population))
    while True:
        males, hinds = herd[:male_count], herd[male_count:]  # equation 2
        reach = np.std([deer.point for deer in herd], axis=0)
        for index, male in enumerate(males):  # roaring
            males[index] = _best(male, (yield from _tried(male.point + rng.normal(0, reach))))
        males = _ranked(males)
        commander_count = round(COMMANDER_SHARE * male_count)  # equations 3 and 4
        commanders, stags = males[:commander_count], males[commander_count:]
        for index, commander in enumerate(commanders):  # fighting
            stag = stags[rng.integers(len(stags))]
            middle, lunge = (commander.point + stag.point) / 2, rng.normal(0, reach)
            outcomes = (yield from _tried(middle + lunge)), (yield from _tried(middle - lunge))
            commanders[index] = _best(commander, stag, *outcomes)
        young = []
        for male, hind in _couples(commanders, stags, hinds, rng):
            young.append((yield from _tried((male.point + hind.point) / 2 + rng.normal(0, reach))))
        ranked = _ranked([*commanders, *stags, *hinds, *young])
        rest = ranked[male_count:]
        odds = 1 / np.arange(1, len(rest) + 1)  # the roulette wheel, by rank
        drawn = rng.choice(len(rest), len(hinds), replace=False, p=odds / odds.sum())
        herd = [*ranked[:male_count], *(rest[index] for index in drawn)]


def harem_sizes(costs: np.ndarray, hind_count: int) -> np.ndarray:
    """Equations 5 to 7, rounded so that no hind is lost or counted twice."""
    power = np.abs(costs - costs.max()) + 1e-12
    bounds = np.rint(np.cumsum(power) / power.sum() * hind_count).astype(int)
    return np.diff(bounds, prepend=0)


def _couples(
    commanders: list[Trial], stags: list[Trial], hinds: list[Trial], rng: Random
) -> list[tuple[Trial, Trial]]:
    sizes = harem_sizes(np.array([commander.cost for commander in commanders]), len(hinds))
    harems = np.split(rng.permutation(len(hinds)), np.cumsum(sizes)[:-1])
    couples = []
    for index, commander in enumerate(commanders):
        other = harems[(index + rng.integers(1, len(harems))) % len(harems)]
        for harem, share in ((harems[index], OWN_HAREM_SHARE), (other, OTHER_HAREM_SHARE)):
            chosen = rng.permutation(harem)[: round(share * len(harem))]  # equations 8 and 9
            couples += [(commander, hinds[hind]) for hind in chosen]
    for stag in stags:  # equation 10
        distances = [np.linalg.norm(stag.point - hind.point) for hind in hinds]
        couples.append((stag, hinds[np.argmin(distances)]))
    return couples


def butterfly(dimensions: int, population: int, rng: Random) -> Trying[None]:
    swarm = yield from _scattered(dimensions, population, rng)
    while True:
        swarm = _ranked(swarm)
        for rank, flier in enumerate(swarm):
            intensity = 1 - rank / population
            fragrance = SENSORY_MODALITY * intensity**POWER_INDEX  # equation 13
            one, other = (swarm[i].point - 0.5 for i in rng.choice(population, 2, replace=False))
            r = rng.random(dimensions)
            if rng.random() < GLOBAL_CHANCE:  # equation 15
                move = r * (_best(*swarm).point - flier.point) + (1 - r) * (one - other)
            else:  # equation 16
                move = r**2 * one - other
            swarm[rank] = _best(flier, (yield from _tried(flier.point + move * fragrance)))


def _scattered(dimensions: int, population: int, rng: Random) -> Trying[list[Trial]]:
    trials = []
    for _ in range(population):
        trials.append((yield from _tried(rng.random(dimensions))))
    return trials


def _tried(point: np.ndarray) -> Trying[Trial]:
    inside = np.clip(point, 0, 1)
    return Trial((yield inside), inside)


def _ranked(trials: list[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda trial: trial.cost)


def _best(*trials: Trial) -> Trial:
    return min(trials, key=lambda trial: trial.cost)
