"""Red Deer and Butterfly optimisation against random search, on the same budget.

Usage: python benchmarks/optimisers.py [DATA --encoder NAME --out BUNDLE [--cache FOLDER]]

Standard functions; and with DATA, the tuning of `assistant train rdoai`, by its dev loss.
"""

import argparse
from pathlib import Path
from statistics import median

import numpy as np

from assistant.cli.console import Console
from assistant_training.papers.optimisers import (
    Optimiser,
    butterfly,
    minimise,
    random_search,
    red_deer,
)

DIMENSIONS = 4
FUNCTIONS = {  # each is 0 at the origin
    "sphere": lambda x: np.sum(x**2),
    "Rosenbrock": lambda x: np.sum(100 * (x[1:] - x[:-1] ** 2 - 2 * x[:-1]) ** 2 + x[:-1] ** 2),
    "Rastrigin": lambda x: np.sum(x**2 + 10 - 10 * np.cos(2 * np.pi * x)),
    "Ackley": lambda x: (
        20 + np.e - 20 * np.exp(-0.2 * np.mean(x**2) ** 0.5) - np.exp(np.cos(2 * np.pi * x).mean())
    ),
}


def median_best(optimiser: Optimiser, function: str, budget: int, seeds: int) -> float:
    def best(seed: int) -> float:
        # Off centre, or a pull towards the middle would pass for skill.
        bottom = np.random.default_rng([seed, 1]).uniform(0.15, 0.85, DIMENSIONS)
        return minimise(
            optimiser, lambda p: FUNCTIONS[function](10 * (p - bottom)), DIMENSIONS, budget, seed
        ).cost

    return median(map(best, range(seeds)))


def compare_tuning(options: argparse.Namespace) -> None:
    from assistant_training.papers.train import Plan, journal, prepared, usable_splits
    from assistant_training.papers.tuning import tuned

    plan = Plan("rdoai", options.data, options.out, options.encoder, cache=options.cache)
    report = Console(as_json=False).progress
    corpus, _, _ = prepared(plan, usable_splits(plan, report)[0], report)
    for pair in ((red_deer, butterfly), (random_search, random_search)):
        chosen, loss = tuned(corpus, options.trials, 0, journal(plan, corpus), report, pair)
        print(f"{pair[0].__name__}, then {pair[1].__name__}: dev loss {loss:.3f}, {chosen}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--encoder")
    parser.add_argument("--out", type=Path, default=Path("rdoai"), help="its trials are reused")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--trials", type=int, default=24)
    options = parser.parse_args()
    for budget in (options.trials, 1000):
        for function in FUNCTIONS:
            found = {
                optimiser.__name__: f"{median_best(optimiser, function, budget, 20):.2g}"
                for optimiser in (red_deer, butterfly, random_search)
            }
            print(f"{function}, {budget} trials, median of 20 seeds: {found}")
    if options.data:
        compare_tuning(options)


if __name__ == "__main__":
    main()
