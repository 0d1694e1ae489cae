"""Erasing and purging find the words that were copied, and leave other players' alone."""

import pytest

from tests.crawl import whole_site
from tests.texts import columns
from tests.texts.columns import MARK
from world.models import ConflictRow, Fact

pytestmark = pytest.mark.slow


def left_in_view():
    return columns.holding_the_mark() - columns.FOR_STAFF


@pytest.fixture
def purge(game):
    game.admin.does("tune timer.support = 0", "tune guard.newcomer = 0")

    def purge(name):
        game.admin.does(f"purge/confirm {name} = Spam.")
        game.wait("2s")

    return purge


def test_erasing_a_denial_erases_the_claim_that_it_quotes(game, purge, roll, ann, bob):
    ann.does("log/start Heist")
    bob.does(f"narrate {MARK} is king.")
    ann.does("challenge Bob/physical = Somebody else is.")
    bob.does("refuse", "agree")
    ann.does("bid Climber")
    roll("aaa", ann, bob)
    assert Fact.objects.get().text == f"Not so: {MARK} is king."
    game.admin.does("fact/erase 1")
    assert not columns.holding_the_mark()


def test_erasing_finds_corrections_and_waiting_notices(game, ann, bob):
    ann.does("scene/start Dusk", "scene/open")
    bob.does("scene/join 1")
    ann.does("narrate Bob is tall.", f"pose/edit tall = {MARK}")
    bob.leave()
    ann.leave()
    game.wait("31m")
    assert "Utterance.text" in columns.holding_the_mark()
    game.admin.does("fact/erase 1")
    assert not columns.holding_the_mark()
    assert MARK not in game.login("Bob").greeting


def test_voiding_one_of_two_identical_facts_leaves_the_other_narration(game, ann, settled):
    settled(ann, "It rains.")
    settled(ann, "It rains.")
    game.admin.does("fact/void 1 = Twice.")
    assert ann.does("recap").count("It rains.") == 1


def test_a_purge_takes_trait_names_off_a_thiefs_sheet_and_out_of_logs(game, purge, roll, ann, bob):
    game.admin.does(f"sheet/set Bob/mechanical = {MARK} Gun (gear)")
    ann.does("log/start Heist", f"heist Bob = {MARK} Gun", "bid all")
    roll("aaa", ann, bob)
    ann.does("spoils steal")
    assert MARK in ann.does("sheet")
    purge("Bob")
    assert not left_in_view() and "Removed 1" in ann.does("sheet")


def test_a_purge_takes_a_rewording_that_was_never_agreed(purge, roll, ann, bob):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = The vault is open.")
    bob.does(f"stakes {MARK} is shut.", "agree")
    ann.does("bid Climber")
    roll("aaa", ann, bob)
    assert MARK in whole_site()
    purge("Bob")
    assert not left_in_view() and "The vault is open." in whole_site()


def test_a_purge_clears_a_scene_that_was_handed_on_a_channel_an_npc_and_an_alias(purge, ann, bob):
    bob.does(
        f"channel/create {MARK} = All about {MARK}.", f"finger/alias {MARK}y", f"npc/create {MARK} Junior"
    )
    ann.does(f"channel/join {MARK}")
    bob.does(
        f"npc/share {MARK} Junior = Ann", f"scene/start {MARK}", f"scene/summary {MARK}!", "scene/invite Ann"
    )
    ann.does("scene/join 1", f"npc {MARK} Junior = Hello.")
    bob.does("scene/host Ann")
    purge("Bob")
    assert not left_in_view()


def test_a_purge_takes_the_name_from_before_a_rename(game, purge, settled, ann):
    troll = game.player(MARK, "city", "chargen/quick bruiser")
    ann.does("log/start Tea", "pose pours.")
    settled(troll, "It rains.")
    game.admin.does(f"rename {MARK} = Plain")
    purge("Plain")
    assert MARK not in whole_site() + ann.does("recap") + ann.does("facts/all")


def test_a_purge_leaves_a_conflict_that_they_only_supported(purge, roll, ann, bob, cy):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = The vault is open.")
    bob.does("agree")
    cy.does("support Ann = Brawler")
    ann.does("bid Climber")
    roll("aaa", ann, bob)
    purge("Cy")
    site = whole_site()
    assert "The vault is shut." in site and "The vault is open." in site


def test_the_reason_for_a_purge_is_on_no_page(game, settled, bob):
    settled(bob, "It rains.")
    game.admin.does(f"purge/confirm Bob = {MARK} reported him.")
    assert Fact.objects.get().is_void and MARK not in whole_site()


def test_only_the_latest_bouts_are_kept(game, ann, monkeypatch):
    monkeypatch.setattr("world.conflicts.opening._BOUTS_KEPT", 2)
    for _ in range(6):
        ann.does("attack Sergeant/social", "concede")
    assert ConflictRow.objects.count() == 3
