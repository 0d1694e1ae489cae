"""How much a conflict says, at 78 columns."""

import pytest

from server.portal.rendering import Display, Rendering
from tests.game.table import rounds


def lines(player):
    return Rendering(player.blocks).text(Display(width=78)).split("\n")


@pytest.mark.slow
@pytest.mark.parametrize("winners", ["aaa", "rarar"])
@pytest.mark.parametrize("helped", ["Ann", "Bob"])
def test_an_ordinary_conflict_is_fourteen_lines_for_a_bystander_and_twenty_for_a_principal(
    game, winners, helped
):
    cast = {name: game.player(name, "city", "chargen/quick burglar") for name in ("Ann", "Bob", "Cy", "Di")}
    cast["Bob"].does("narrate The last tram pulls out with the ledger aboard.")
    game.load_dice(rounds(winners, 6 + (helped == "Ann"), 6 + (helped == "Bob")))
    for each in cast.values():
        each.read()
    script = [
        ("Ann", "challenge Bob/stealth = I lifted the ledger before the doors closed."),
        ("Ann", "fight"),
        ("Bob", "fight"),
        ("Cy", f"support {helped} = Soft Step"),
        ("Di", "pass"),
    ]
    for name, line in script:
        with game.committing():
            cast[name].session.execute_cmd(line)
    shown = {name: lines(each) for name, each in cast.items()}
    for name, most in (("Ann", 20), ("Bob", 20), ("Cy", 14), ("Di", 14)):
        text = "\n".join(shown[name])
        assert len(shown[name]) <= most, text
        assert "ommitment" not in text and text.count("If Ann wins") == 1
        assert all(
            each in " ".join(text.split()) for each in ("Ann bids", "Cy supports", " margin", "It reads: ")
        )
    assert cast["Ann"].conflict["commitment"] in cast["Ann"].does("verify")


def test_the_opening_odds_are_for_all_that_each_side_could_bid(ann, bob):
    assert "If both bid all they have, 6 dice to 3: Ann wins over 99.9%" in ann.does("attack Bob/stealth")
    assert ann.conflict["if_all_bid"]["dice"] == [6, 3] and "6 dice against 3" in ann.does("odds")
    assert "If Bob bids all they have, 2 dice to 3" in ann.does("bid Soft Step")
    bob.does("ready")
    assert ann.conflict["if_all_bid"] is None


def test_options_are_shown_when_they_change_and_when_asked_for(ann, bob, cy):
    assert "fight [= <how>]" in (screen := ann.does("attack Bob/physical")) and "Also: bid" in screen
    assert "bid <trait>" not in (screen := ann.does("bid Climber")) and "ready" in screen
    assert "bid <trait>" not in ann.does("ready") and "bid <trait>" in ann.does("conflict")
    bob.does("bid Brawler")
    assert "Roll with the dice as they stand" in ann.read()


def test_verbose_brings_back_the_whole_board(ann, bob):
    ann.does("verbose on", "attack Bob/physical")
    assert "Bob: 1 die" in ann.does("bid Climber") and "Bob: 1 die" not in bob.read()
    assert "Bob: 1 die" not in ann.does("verbose off", "bid all")


def test_a_rooms_bonus_is_announced_only_once_it_applies(game, ann, bob):
    game.admin.does(
        "city", 'trigger/add here = on challenge if attribute is stealth then bonus acting 1 "Fog."'
    )
    bob.does("narrate It rains.")
    assert "Fog." not in ann.does("challenge Bob/technological = It does not.")
    bob.does("counter stealth")
    assert "Fog." in ann.does("agree")
