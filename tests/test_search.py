import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from assistant.vision.search import search


def searched(table, beams, max_tokens=8):
    """`table[token]` holds the next token's probabilities. Token 0 starts and ends a text."""
    logits = np.log(np.array(table, np.float32))
    return search(
        lambda texts: [logits[(0, *text)[-1]] for text in texts], frozenset({0}), beams, max_tokens
    )


def test_beams_find_what_greedy_search_misses():
    table = [[0.01, 0.5, 0.48, 0.01], [0.3, 0.25, 0.2, 0.25], [0.97, 0.01, 0.01, 0.01], [0.25] * 4]
    assert searched(table, 1).tokens == (1, 0)
    assert searched(table, 2).tokens == (2, 0)


@given(st.integers(0, 10**6), st.integers(1, 5))
def test_the_score_is_that_of_the_tokens_returned(seed, beams):
    table = np.random.default_rng(seed).dirichlet(np.ones(6), 6)
    found = searched(table, beams)
    steps = zip((0, *found.tokens), found.tokens, strict=False)
    assert np.isclose(found.log_probability, sum(np.log(table[step]) for step in steps), atol=1e-3)
    assert found.finished == (found.tokens[-1] == 0)
    assert len(found.tokens) <= 8
