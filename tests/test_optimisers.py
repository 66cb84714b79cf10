import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant_training.papers.optimisers import (
    butterfly,
    harem_sizes,
    minimise,
    random_search,
    red_deer,
)
from optimisers import FUNCTIONS, median_best

PAPERS = [red_deer, butterfly]


@pytest.mark.parametrize("optimiser", PAPERS)
@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_beats_random_search_on_the_same_budget(optimiser, function):
    ours, chance = (median_best(o, function, 1000, seeds=5) for o in (optimiser, random_search))
    assert ours < 0.7 * chance


@pytest.mark.parametrize("optimiser", PAPERS)
def test_each_finds_the_bottom_of_a_bowl(optimiser):
    best = minimise(optimiser, lambda point: np.sum((point - (0.2, 0.9)) ** 2), 2, 1000, 0)
    assert best.point == pytest.approx((0.2, 0.9), abs=0.01)


@given(
    st.sampled_from([*PAPERS, random_search]),
    st.integers(1, 5),
    st.integers(1, 90),
    st.integers(0, 99),
    st.sampled_from([np.sum, lambda _: 1.0, lambda point: np.nan if point[0] > 0.5 else 0.0]),
)
def test_a_search_keeps_to_its_budget_bounds_and_seed(optimiser, dimensions, budget, seed, cost):
    tried = []
    best = minimise(optimiser, lambda p: tried.append(p) or cost(p), dimensions, budget, seed)
    assert len(tried) == budget
    assert 0 <= np.min(tried) <= np.max(tried) <= 1
    assert not any(cost(point) < best.cost for point in tried)
    assert (minimise(optimiser, cost, dimensions, budget, seed).point == best.point).all()


@given(st.lists(st.integers(-50, 50), min_size=2, max_size=6), st.integers(0, 40))
def test_every_hind_has_one_harem_and_the_best_commander_the_most(costs, hinds):
    sizes = harem_sizes(np.array(costs, float), hinds)
    assert sizes.sum() == hinds
    assert sizes[np.argmin(costs)] >= sizes.max() - 1 >= -1
