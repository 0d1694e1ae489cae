"""Threats, mysteries and raids."""

from hashlib import sha256

import pytest

from tests.crawl import browser, whole_site
from tests.game.table import rounds
from tests.world.plots.conftest import at
from world.models import Fact, Plot, Title

pytestmark = pytest.mark.slow

FLOOD = """
[plots.flood]
ruleset = "rocket"
title = "The River Rises"
ending = "The low town is under water."
averted = "The levee holds."
steps = 4
every = "3d"
dice = 2
beats = ["Rain.", "The cellars fill.", "The bridge closes."]
"""
MYSTERY = """
[plots.who]
title = "Who Did It"
ending = "The butler did it, as {winner} showed."
sealed = true
steps = 2
dice = 1
beats = ["A waxed glove.", "A silver tray."]
"""


def test_a_threat_starts_halfway_and_advances_by_one_however_long_the_gap(game, ann, load):
    load(FLOOD + 'next = "fever"\n[plots.fever]\ntitle = "Fever"\nending = "Fever spreads."')
    assert (at(1), at(2)) == (2, "draft") and "only be resisted" in ann.cannot("plot/push 1 = Rain on.")
    game.wait("20d")
    assert at() == 3 and "The bridge closes." in ann.read()
    game.tick()
    assert at() == 3
    game.wait("3d")
    assert (at(1), at(2)) == ("ended", 0) and Fact.objects.get().text == "The low town is under water."


def test_a_threat_waits_while_nobody_plays(game, ann, load):
    load(FLOOD)
    ann.leave()
    game.wait("8d")
    game.wait("30d")
    assert at() == 2


def test_each_account_has_the_pace_and_each_step_a_new_attribute(game, ann, bob, load, step):
    load(FLOOD)
    assert "pushes it back" in step(ann, "plot/resist 1/physical = I fill sandbags.")
    assert at() == 1 and "tried it lately" in ann.cannot("plot/resist 1/social = More.")
    assert "has used Physical" in bob.cannot("plot/resist 1/physical = Me too.")
    step(bob, "plot/resist 1 = I call the union out.")
    assert at() == "averted" and Plot.objects.get().fact.text == "The levee holds."


def test_a_loss_costs_the_try_and_a_cancelled_one_does_not(game, ann, load, step):
    load(FLOOD)
    ann.does("plot/resist 1 = I dig.")
    game.admin.does("conflict/cancel 1 = Stuck.")
    step(ann, "plot/resist 1 = I dig.", wins=False)
    assert at() == 2 and not Fact.objects.exists() and ann.cannot("plot/resist 1 = Again.")
    game.wait("2d")
    ann.does("plot/resist 1 = Again.")


def test_the_weekly_preset_slows_threats_and_default_undoes_it(game, ann, load):
    load(FLOOD)
    assert "plot.pace from 2 days to 6 days" in game.admin.does("tune/preset weekly")
    assert game.admin.does("tune/history").count("preset weekly") == 1
    game.wait("5d")
    assert at() == 2
    game.admin.does("tune/preset default")
    game.tick()
    assert at() == 3 and "as default has them" in game.admin.does("tune/preset default")


def test_a_mystery_tells_its_clues_as_secrets_and_keeps_to_its_commitment(game, ann, bob, cy, load, step):
    load(MYSTERY)
    cy.does("north")
    before = cy.does("plot 1")
    assert cy.state["plot"]["ending"] is None
    assert "A waxed glove." in step(ann, "plot/push 1 = I search.") and "A waxed glove." in bob.read()
    elsewhere = cy.read() + cy.does("plot 1") + cy.does("facts glove") + whole_site(browser())
    assert not any(word in elsewhere for word in ("waxed", "silver", "butler"))
    assert browser().get("/plots/1/seal.txt").status_code == 404
    step(bob, "plot/push 1 = I ask about.")
    assert Plot.objects.get().fact.text == "The butler did it, as Ann showed."
    assert sha256(browser().get("/plots/1/seal.txt").content).hexdigest() in before


def test_the_author_of_a_sealed_plot_takes_no_part(ann, bea):
    bea.does(
        "plot/draft Who = The butler.",
        "plot/set 1/sealed = yes",
        "plot/set 1/dice = 1",
        "plot/start 1",
        "out",
    )
    assert "take no part" in bea.cannot("plot/push 1 = I know.")
    ann.does("plot/push 1/stealth = I look.")
    assert "take no part" in bea.cannot("support Ann = Light Fingers")


@pytest.fixture
def rob(game):
    return game.player("Rob", "chalk", "chargen/quick brawler")


def raid(player, steps):
    player.does("plot/draft The Jug = The jug is ours.", "plot/set 1/dice = 1", "plot/set 1/pace = 0")
    player.does(f"plot/set 1/steps = {steps}", "plot/start 1")


def test_a_raid_is_over_in_an_evening_and_a_brother_can_help(game, rob):
    dee = game.player("Dee", "chalk", "chargen/quick brawler")
    raid(rob, 2)
    for _ in range(2):
        rob.does("plot/push 1 = I heave.")
        alone = rob.conflict["sides"][0]["dice"]
        dee.does("support Rob")
        mine = rob.conflict["sides"][0]["dice"]
        game.load_dice([6] + [1] * (mine - 1) + [4] * 9)
        rob.does("fight")
        game.wait("10m")
        assert mine > alone
    assert at() == "ended"


def test_a_raid_moves_back_with_a_loss_and_fails_after_half_its_steps_in_losses(game, ann, step):
    raid(ann, 4)
    step(ann, "plot/push 1 = I climb.")
    step(ann, "plot/push 1 = I slip.", wins=False)
    assert at() == 0
    step(ann, "plot/push 1 = I fall.", wins=False)
    assert at() == "failed" and Plot.objects.get().fact is None


def test_an_office_step_is_never_doubled_and_the_prize_goes_to_the_most_steps(game, load):
    load(
        '[plots.desk]\nruleset = "office"\ntitle = "Desk"\nending = "{winner} has it."\ndice = 3\npace = 0\nprize = "Desk"'
    )
    eve, joe = (game.player(name, "office", "chargen/quick employee") for name in ("Eve", "Joe"))
    for player in (joe, eve, eve, joe, eve, joe):
        player.does("plot/push 1 = I tidy.")
        mine, theirs = (side["dice"] for side in player.conflict["sides"])
        game.load_dice([6] * mine + [1] * theirs)
        player.does("fight")
        game.wait("10m")
        assert theirs == 3
    assert Title.objects.get().holder == joe.id and "Titles" in joe.does("sheet")


def test_a_step_stays_public_though_its_scene_is_made_private(game, ann, load):
    load(FLOOD)
    ann.does("scene/start Digging", "scene/open", "plot/resist 1 = I dig.", "scene/private", "bid all")
    game.load_dice(rounds("aaa", *(side["dice"] for side in ann.conflict["sides"])))
    ann.does("ready")
    assert at() == 1 and Fact.objects.get().text == "I dig."


def test_a_players_raid_changes_no_fact(ann, bob, settled):
    settled(bob, "The door is shut.")
    ann.does("plot/draft Raid = It is open.", "plot/set 1/dice = 1")
    assert "steps can be challenged" in ann.cannot("plot/set 1/changes = 1")
