import pytest

from game.clock import DAY, HOUR
from game.refusal import Refusal
from game.rocket import combat, heist


def fight(table, winners, *before, lethal=False):
    table.open("Ann", "Bob", combat.attack, "stealth", lethal=lethal)
    table.play(*before, "Ann: bid Soft Step")
    table.roll(winners)


@pytest.mark.parametrize(
    ("winners", "wounds"),
    [
        ("arara", ["Knows the Alleys"]),
        ("araa", ["Knows the Alleys", "Dark Overcoat"]),
        ("aaa", ["Knows the Alleys", "Dark Overcoat", "Brawler"]),
    ],
)
def test_the_loser_takes_wounds_by_margin_from_the_governing_attribute_first(table, winners, wounds):
    fight(table, winners)
    assert [table.trait("Bob", name)["returns"] for name in wounds] == [
        DAY * (n + 1) for n in range(len(wounds))
    ]
    assert set(table.having("Bob", "wounded")) == set(wounds)


def test_an_attacker_who_loses_is_wounded_as_well_as_losing_the_bid(table):
    fight(table, "rarar")
    assert (table.having("Ann", "lost"), table.having("Ann", "wounded")) == (
        ["Soft Step"],
        ["Patient as Stone"],
    )


def test_nobody_has_more_than_six_wounds(table):
    table.tuned["guard.victim"] = 0
    for _ in range(3):
        fight(table, "aaa")
    assert len(table.having("Bob", "wounded")) == 6


def test_a_beaten_target_is_guarded_except_from_a_follow_up(table):
    fight(table, "aaa")
    table.open("Cy", "Bob", combat.attack, "physical")
    assert "lately lost a combat" in table.conflict.guard and "cannot use 'bid'" in table.refusal(
        "Cy: bid all"
    )
    table.expire()
    assert table.conflict.outcome == "declined"
    table.open("Bob", "Cy", heist.heist, "Dockers")
    table.play("Bob: bid all")
    table.roll("rrr")
    table.open("Cy", "Bob", combat.attack, "social")
    table.play("Cy: concede")
    table.pass_game_time(12 * HOUR)
    table.open("Di", "Bob", combat.attack, "physical")
    assert table.conflict.phase == "bidding"


def test_with_consent_a_total_winner_may_finish_the_loser(table):
    fight(table, "aaa", "Bob: agree", lethal=True)
    assert (table.waiting(), list(table.options("Ann"))) == (["Ann"], ["spare", "finish", "extend"])
    table.play("Ann: finish")
    assert "Finished by Ann" in table.sheet("Bob").retired


def test_lethal_stakes_cut_both_ways(table):
    fight(table, "rrr", "Bob: agree", lethal=True)
    table.play("Bob: finish")
    assert table.sheet("Ann").retired


def test_a_silent_winner_spares(table):
    fight(table, "aaa", "Bob: agree", lethal=True)
    table.expire()
    assert (table.sheet("Bob").retired, len(table.having("Bob", "wounded"))) == ("", 3)


def test_less_than_a_total_win_only_wounds(table):
    fight(table, "araa", "Bob: agree", lethal=True)
    assert table.conflict.closed


@pytest.mark.parametrize("silent", [True, False])
def test_refusal_or_silence_leaves_an_ordinary_combat(table, silent):
    table.open("Ann", "Bob", combat.attack, "stealth", lethal=True)
    assert "turn" in table.refusal("Ann: agree")
    table.expire() if silent else table.play("Bob: refuse")
    assert (table.conflict.phase, table.conflict.lethal) == ("bidding", False)


def test_lethal_off_refuses_it(table):
    table.tuned["rocket.lethal"] = "off"
    with pytest.raises(Refusal, match="switched off"):
        table.open("Ann", "Bob", combat.attack, "stealth", lethal=True)


def test_lethal_open_needs_no_consent_but_silence_saves_once(table):
    table.tuned |= {"rocket.lethal": "open", "guard.victim": 0}
    table.sheet("Bob").orders = 0
    fates = []
    for _ in range(2):
        table.open("Ann", "Bob", combat.attack, "stealth", lethal=True)
        table.play("Ann: bid Soft Step")
        table.expire(dice=[6, 6, 1] * 3)
        table.play("Ann: finish")
        fates.append(bool(table.sheet("Bob").retired))
    assert fates == [False, True]
