"""A second look under any sequence of objections, bids and waits."""

import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from game import engine
from game.clock import DAY
from game.refusal import Refusal
from tests.game.rocket.conftest import new_table

NAMES = st.sampled_from(["Ann", "Bob", "Cy", "Di"])
MOVES = st.sampled_from(
    [
        *(
            "join",
            "join",
            "wait",
            "fight",
            "bid all",
            "bid Brawler",
            "bid Iron Jaw",
            "bid Climber",
            "ready",
            "agree",
        ),
        *("counter social", "insist", "concede", "extend", "refuse", "stakes No.", "support Bob = Brawler"),
        *("lend Ann = Old Revolver", "lend Bob = Old Revolver"),
    ]
)


def open_second_look(at):
    at.conflict.appeals, at.conflict.rolls_at, at.conflict.pace = 7, 3 * DAY, "slow"
    new_table().rules.second_look(at, "physical", "It is shut.", None)


@settings(max_examples=150)
@given(st.lists(st.tuples(NAMES, MOVES), max_size=25), st.binary(min_size=32, max_size=32))
def test_it_rolls_once_on_time_and_leaves_nothing_staked(steps, seed):
    table = new_table()
    table.open("Ann", "Bob", open_second_look, seed=seed.hex())
    for name, move in steps:
        with contextlib.suppress(Refusal):
            if move == "wait":
                table.pass_real_time(DAY / 10)
            elif move != "join":
                table.play(f"{name}: {move}")
            elif name != "Bob":
                table.rules.join_second_look(at := table.table(), table.people[name])
                engine.advance(table.rules, at)
                table._keep(at)
        conflict = table.conflict
        assert not conflict.closed and conflict.resisting.name == "Bob"
        assert conflict.dice_bid(conflict.acting.id) == max(map(conflict.dice_bid, conflict.objectors))
    while not table.conflict.closed:
        table.expire()
    assert table.real == 3 * DAY and table.conflict.verdict is None
    assert not any(trait.use for sheet in table.sheets.values() for trait in sheet.traits)
    assert not table.having("Bob", "lost")
    for who in table.conflict.helpers:
        assert len(table.having(who.name, "lost")) <= 2  # one bid, and one loan
