"""Conflicts and claims in started scenes, live and slow, and in several at once."""

import pytest

from game.clock import DAY
from tests.game.table import rounds
from tests.scenes.conftest import listed
from world.characters.events import Wanted
from world.core.app import _Listener, app
from world.models import Fact


@pytest.fixture
def wanted(monkeypatch):
    heard = []
    monkeypatch.setitem(
        app.listeners, Wanted, [_Listener(lambda event: heard.append((event.character, event.why)), True)]
    )
    return heard


def test_in_a_slow_scene_nobody_need_be_connected_and_each_step_has_a_day(game, start, ann, bob, wanted):
    key, bobs = start(ann, bob, pace="slow"), bob.id
    bob.does("pose takes a seat.")
    bob.leave()
    ann.does("attack Bob/physical", "bid all", "ready")
    assert (ann.conflict["scene"], ann.conflict["pace"], ann.conflict["seconds"]) == (key, "slow", DAY)
    assert (bobs, "move") in wanted
    game.wait("18h")
    bob = game.login("Bob")
    assert "your move" in bob.greeting and listed(bob, key)["awaited"]
    screen = bob.does(f"scene {key}")
    assert "Ann attacks Bob" in screen and "bid <trait>" in screen


def test_in_a_live_scene_a_target_must_be_connected(start, ann, bob):
    start(ann, bob)
    bob.leave()
    assert "not connected" in ann.cannot("attack Bob/physical")


def test_a_slow_roll_waits_for_members_who_could_help_and_for_no_others(game, start, ann, bob, cy):
    sheetless = game.player("Eve", "city")
    key = start(ann, bob, cy, sheetless, pace="slow")
    cy.leave()
    ann.does("attack Bob/physical", "bid all", "ready")
    bob.does("bid Brawler", "ready")
    assert ann.conflict["waiting"] == ["Cy"]  # Ann had nothing left to bid, so she is still ready
    game.login("Cy").does(f"scene {key}", "support Ann = Brawler")
    assert ann.conflict["waiting"] == ["Bob"]


def test_a_loan_makes_its_borrower_unready_even_in_a_slow_scene(start, ann, bob, cy):
    start(ann, bob, cy, pace="slow")
    ann.does("attack Bob/physical", "bid all", "ready")
    cy.does("lend Ann = Old Revolver")
    assert "Ann" in ann.conflict["waiting"] and "Cy's Old Revolver" in ann.read()


def test_a_change_of_pace_never_shortens_a_deadline_and_lengthens_it_once(game, start, ann, bob):
    start(ann, bob)
    bob.does("narrate It rains.")
    ann.does("narrate It snows.", "challenge Bob/social = It does not.", "scene/pace slow")
    assert ann.conflict["seconds"] == DAY
    game.wait("1h")
    bob.does("counter stealth")
    bob.leave()
    game.wait("1h")
    ann.does("scene/pace live", "scene/pace slow", "scene/pace live")
    assert (ann.conflict["pace"], ann.conflict["seconds"]) == ("live", DAY - 3600)
    ann.does("agree")
    assert ann.conflict["seconds"] == DAY  # Bob was away when the pace quickened


def test_a_slow_narration_is_open_for_a_day_even_to_someone_who_joins_later(game, start, ann, bob):
    key = start(ann, pace="slow")
    assert "secret of this scene in 1 day" in ann.does("narrate It rains.", "narrate It snows.")
    game.wait("23h")
    ann.does("scene/invite Bob")
    bob.does(f"scene/join {key}", "challenge Ann/social = It does not.", "concede")
    game.wait("1h")
    assert Fact.with_secrets.count() == 2 and "Fact 2 is written" in bob.read()


def test_a_challenge_to_an_author_who_has_gone_opens_a_slow_scene_of_its_own(game, ann, bob, cy):
    bob.does("narrate The vault is shut.")
    bob.leave()
    ann.does("challenge Bob/physical = It is open.")
    key = ann.conflict["scene"]
    assert ann.conflict["pace"] == "slow" and ann.state["scenes"]["focus"] is None
    assert f"scene/join {key}" in cy.read() and "no host" in ann.cannot(f"scene {key} = scene/pace live")
    cy.does(f"scene/join {key}")
    game.wait("5h")
    bob = game.login("Bob")
    assert "If Ann wins: It is open." in bob.greeting
    bob.does("concede")
    assert "Ann wins" in ann.read() and Fact.objects.get().text == "It is open."
    assert "ended" in ann.does("scenes/all")


def test_a_claim_whose_challenge_was_called_off_elsewhere_still_becomes_a_fact(game, ann, bob):
    bob.does("narrate The vault is shut.")
    bob.leave()
    ann.does("challenge Bob/physical = It is open.", "concede")
    game.wait("30m")
    assert Fact.objects.get().text == "The vault is shut."


def test_one_conflict_a_scene_and_a_staked_trait_serves_only_to_resist(game, start, ann, bob, cy):
    key = start(ann, bob, pace="slow")
    ann.does("attack Bob/physical", "bid Climber")
    first = ann.conflict["id"]
    assert "which must end first" in ann.cannot("attack Bob/social")
    ann.does("scene room")
    assert f"scene {key}" in ann.cannot("bid all")
    assert f"staked in conflict {first}" in ann("attack Cy/physical", "bid Climber")
    ann.does("concede", f"scene {key}")
    cy.does("attack Ann/physical", "bid all")
    assert "[Gantry Square] Conflict" in (told := ann.read()) and "scene room = fight" in told
    game.load_dice(rounds("aaa", 6, 2))
    ann.does("scene room = bid Climber", "scene room = ready")
    cy.does("ready")
    assert "Ann takes a wound: Climber is out of use" in ann.read()


def test_a_claims_window_stands_still_only_for_a_conflict_in_its_own_scene(game, start, ann, bob):
    ann.does("narrate It rains.")
    start(ann, bob, pace="slow")
    ann.does("attack Bob/physical")
    game.wait("30m")
    assert Fact.objects.get().text == "It rains."


def test_leaving_or_ending_a_scene_escapes_nothing(game, start, ann, bob):
    key = start(ann, bob)
    ann.does("attack Bob/physical", "bid all")
    assert "must end first" in ann.cannot("scene/end") and "must end first" in ann.cannot("scene/remove Bob")
    bob.does("scene/leave", "bid Brawler")
    bob.cannot(f"scene {key} = recap")
    game.load_dice(rounds("aaa", 4, 2))
    game.wait("10m")
    assert "Bob loses Brawler" in bob.read()


def test_a_host_cannot_get_a_narration_past_a_witness_by_ending_the_scene_or_removing_them(
    game, start, ann, bob
):
    key = start(ann, bob)
    ann.does("narrate I own the bank.", "scene/end")
    bob.does(f"scene {key} = challenge Ann/social = She does not.", f"scene {key} = concede")
    ann.does(f"scene {key} = scene/remove Bob")
    game.wait("30m")
    assert not Fact.objects.exists()


def test_a_sheet_that_retires_plays_out_its_other_conflicts(game, start, roll, ann, bob, cy):
    game.admin.does("tune rocket.lethal = open", "tune guard.newcomer = 0")
    start(cy, bob, pace="slow")
    cy.does("attack Bob/social", "bid all")
    bob.does("scene room")
    ann.does("attack/lethal Bob/stealth", "bid all")
    roll("aaa", ann, bob)
    ann.does("finish")
    bob.does("scene 1", "fight")
    game.load_dice(rounds("aaa", *(side["dice"] for side in cy.conflict["sides"])))
    assert "Rounds: " in cy.does("ready")


@pytest.mark.slow
def test_office_and_feegle_play_in_slow_scenes(game, start):
    meg, eve = (
        game.player(name, "office", f"chargen/quick {role}")
        for name, role in (("Meg", "manager"), ("Eve", "employee"))
    )
    first, second = start(meg, eve, pace="slow"), start(meg, eve, pace="slow")
    meg.does("challenge Eve/productivity")
    assert "in use in conflict" in meg.cannot(f"scene {first} = challenge Eve/productivity")
    eve.does("concede")
    meg.does("inflict 1")
    assert (meg.conflict["scene"], meg.conflict["phase"]) == (second, "closed")

    rob, dee = (game.player(name, "chalk", "chargen/quick brawler") for name in ("Rob", "Dee"))
    start(dee, rob, pace="slow")
    game.load_dice([6] * 3 + [1] * 6)
    dee.does("wailey Rob/6 = The dog wakes.")
    rob.does("ready")
    assert (
        dee.conflict["seconds"] == DAY
        and "consequence" in dee.read()
        and "Flee" not in str(dee.conflict["options"])
    )
