from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.clock import DAY, HOUR, YEAR
from game.rocket import combat, heist, narrative
from game.rocket.holdings import holdings
from game.rocket.state import ATTRIBUTES
from tests.game.rocket.conftest import new_table
from tests.game.wandering import open_conflicts, wander


@pytest.mark.slow
@settings(max_examples=60)
@given(st.integers(0, 2**32), st.booleans())
def test_whatever_is_played_each_piece_has_one_user_and_all_that_is_not_destroyed_comes_home(seed, lethal):
    table, random = new_table(), Random(seed)
    table.tuned |= {"guard.victim": 0, "rocket.lethal": "open" if lethal else "consent"}
    table.attentive = ["Di"]
    traits = {key: [trait.name for trait in sheet.traits] for key, sheet in table.sheets.items()}

    def begin(first, second, seed):
        table.tuned[random.choice(("rocket.recovery.trait", "rocket.recovery.basic"))] = random.choice(
            (HOUR, DAY)
        )
        table.pass_game_time(0)
        attribute, kind = random.choice(ATTRIBUTES[:3]), random.random()
        if kind < 0.5:
            piece = random.choice([each.name for each in table.sheet(second).traits if each.equipment])
            table.open(first, second, heist.heist, piece, seed=seed)
        elif kind < 0.75:
            table.open(first, second, combat.attack, attribute, lethal=random.random() < 0.2, seed=seed)
        else:
            table.open(first, second, narrative.challenge, attribute, "So.", "Not so.", seed=seed)

    def check():
        assert {key: [trait.name for trait in sheet.traits] for key, sheet in table.sheets.items()} == traits
        held = [each for sheet in table.sheets.values() for each in holdings(table.sheet_set, sheet)]
        users = Counter(each.item for each in held if each.status in ("ready", "staked"))
        assert set(users.values()) == {1}
        pieces = [trait for sheet in table.sheets.values() for trait in sheet.traits]
        staked = Counter(use.conflict for trait in pieces for use in trait.uses if use.bid)
        assert staked == Counter(conflict.id for conflict in open_conflicts(table) for _ in conflict.bids)
        for use in (use for trait in pieces for use in trait.also):
            conflict = table.conflicts[use.conflict - 1]
            assert conflict.kind != "narrative" and conflict.resisting.id == use.holder
        for sheet in table.sheets.values():
            lost = Counter(item for each in sheet.schedules if each.cause == "lost" for item in each.items)
            assert set(lost.values()) <= {1}

    wander(table, random, begin, check, steps=120)
    table.pass_game_time(YEAR)
    for name in table.people:
        assert (
            len(table.having(name, "ready") + table.having(name, "destroyed"))
            == len(table.state(name)["traits"])
            == 17
        )
