"""No command, page or request of the web client's makes more queries as the game ages."""

import pytest

from benchmarks import sampling

SEARCHES = (
    "`facts {word",
    "`facts va",
    "`facts/check ",
    "client: touched_facts",
    "`facts/all {word",
    "GET /facts/?q=",
    "`lookup ",
    "client: search",
    "GET /search/?q=",
)
"""A search walks its stages until a page is full, so its count rises and falls with what there is to find."""
MOST_IN_A_SEARCH = 30
BY_THE_BATCH = ("an idle tick", "`clock/advance ", "`purge/confirm ")
"""These run the ticker or erase a batch, and an older game has more that is due, and more to erase."""


def queries_in(cost):
    """An account's daily total is saved once in so many characters, by whichever command passes that mark."""
    return sum("world_dailytotal" not in each for each in cost.queries)


@pytest.mark.slow
def test_everything_has_a_sample_whose_queries_do_not_grow_with_the_game(game):
    aged, runs = sampling.prepare(scale=0.02), []
    for _ in range(2):
        aged.grow(1)
        runs.append(sampling.sample(aged, online=2))
    young, old = runs
    assert not young.failures + old.failures, "\n".join(young.failures or old.failures)
    missing = sampling.everything() - young.reached
    assert not missing, f"These need a line in benchmarks/samples.txt: {sorted(missing)}"
    counts = {name: (queries_in(cost), queries_in(old.costs[name])) for name, cost in young.costs.items()}
    assert max(max(pair) for name, pair in counts.items() if name.startswith(SEARCHES)) <= MOST_IN_A_SEARCH
    unequal = {name: pair for name, pair in counts.items() if pair[0] != pair[1]}
    assert not [
        (name, pair) for name, pair in unequal.items() if not name.startswith(SEARCHES + BY_THE_BATCH)
    ]
