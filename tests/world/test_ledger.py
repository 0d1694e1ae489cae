import pytest
from django.test import Client

from game import worldfile
from game.clock import DAY
from game.refusal import Refusal
from tests.world.conftest import stands
from world.core import clock
from world.models import Fact
from world.worldfiles import exporting, importing


def texts():
    return list(Fact.objects.order_by("id").values_list("text", flat=True))


def latest():
    return Fact.objects.latest("id").pk


def test_an_unchallenged_narration_becomes_a_fact_with_no_lock_and_a_pose_does_not(game, ann, bob):
    bob.does("narrate The vault is shut.", "pose is rich.", "emit It rains.")
    game.wait("29m")
    assert texts() == []
    game.wait("1m")
    assert texts() == ["The vault is shut."]
    assert ann.state["fact"]["locked_until"] is None
    assert "nothing from Bob" in ann.cannot("challenge Bob/social = No.")


def test_only_those_who_saw_it_can_object_even_after_the_author_has_gone(game, ann, bob):
    bob.does("narrate Bob is rich.")
    late = game.player("Late", "city", "chargen/quick")
    bob.leave()
    late.cannot("challenge Bob/social = No.")
    assert "If Bob wins: Bob is rich." in ann.does("challenge Bob/social = No.")


def test_posing_without_a_sheet_is_no_way_to_escape_objection(game, ann, roll):
    eve = game.player("Eve", "city", "pose owns the bank.")
    ann.does("challenge Eve/physical = She does not.")
    eve.does("chargen/quick bruiser", "bid Brawler")
    ann.does("bid all")
    assert "Eve loses Brawler" in roll("aaa", ann, eve)


def test_an_earlier_narration_is_challenged_by_its_number(ann, bob):
    number = bob.does("narrate First.").partition("#")[2].partition("]")[0]
    bob.does("narrate Second.")
    assert "If Bob wins: First." in ann.does(f"challenge #{number}/social = No.")


def test_the_window_pauses_during_a_conflict_and_survives_one_called_off(game, ann, bob):
    game.admin.does("tune timer.step = 1d")
    bob.does("narrate First.", "narrate Second.")
    game.wait("20m")
    ann.does("challenge Bob/social = No.")
    game.wait("2h")
    ann.does("concede")
    game.wait("9m")
    assert texts() == []
    game.wait("1m")
    assert sorted(texts()) == ["First.", "Second."]


def test_a_locked_fact_changes_only_after_its_lock_and_stays_in_its_history(game, contest, ann, bob):
    contest("arara")
    old = latest()
    assert ann.state["fact"]["locked_until"] == pytest.approx(clock.now() + 2 * DAY)
    assert "is locked" in bob.cannot(f"narrate/change {old} = I weld it shut.")
    game.admin.does("tune rocket.lock.basic = 9d", "clock/advance 2d")
    assert f"lock on fact {old} has ended" in ann.read()
    bob.does(f"narrate/change {old} = I weld the vault shut.")
    assert "already change" in ann.cannot(f"narrate/change {old} = I melt it.")
    game.wait("30m")
    assert "The vault is open." in ann.does(f"fact {latest()}")
    assert "is open" not in ann.does("facts vault")
    assert "changed since" in ann.does("facts/all vault")


@pytest.mark.parametrize(("answer", "is_changed"), [("agree", True), ("refuse", False)])
def test_a_version_that_beats_a_change_changes_the_same_fact_and_a_denial_does_not(
    ann, bob, settled, roll, answer, is_changed
):
    settled(bob, "The bridge stands.")
    bob.does("narrate/change 1 = The bridge falls.")
    assert "would change fact 1" in ann.does("challenge Bob/physical = The bridge burns.")
    bob.does(answer, "bid Brawler")
    ann.does("bid Climber")
    roll("aaa", ann, bob)
    assert ("The bridge stands." in ann.does("facts bridge")) is not is_changed


def test_a_cited_narration_is_withdrawn_or_marked_as_disputed(game, contest, ann, bob):
    contest("aaa")
    locked, admin = latest(), game.admin
    bob.does("narrate It was never open.")
    ann.does(f"cite Bob = {locked}")
    assert "cites fact" in bob.read()
    bob.does("withdraw", "narrate It is still shut.")
    ann.does(f"cite Bob = {locked}")
    game.wait("30m")
    assert texts() == ["The vault is open.", "It is still shut."]
    assert "is disputed" in admin.read()
    assert "still shut" in admin.does("facts/disputed")
    game.wait("3d")
    assert "still shut" not in admin.does("facts/disputed")


def test_voiding_a_change_brings_back_the_fact_it_changed(game, ann, bob):
    bob.does("narrate The bridge stands.")
    game.wait("30m")
    bob.does(f"narrate/change {latest()} = The bridge falls.")
    game.wait("30m")
    game.admin.does(f"fact/void {latest()} = Against the theme.")
    assert "Against the theme." in bob.read()
    assert ("stands" in ann.does("facts bridge"), "falls" in ann.does("facts bridge")) == (True, False)


@pytest.mark.parametrize("order", [(2, 3), (3, 2)])
def test_the_first_fact_stands_again_once_every_change_is_void_in_any_order(game, ann, bob, settled, order):
    settled(bob, "The bridge stands.")
    for number in (1, 2):
        bob.does(f"narrate/change {number} = The bridge is rebuilt, take {number}.")
        game.wait("30m")
    game.admin.does(*(f"fact/void {number} = No." for number in order))
    assert [stands(ann, number) for number in (1, 2, 3)] == [True, False, False]


def test_a_name_means_the_latest_narration_and_the_offer_names_it_by_number(ann, bob):
    bob.does("narrate The vault is shut.")
    assert "challenge #1/<attribute>" in ann.read()
    bob.does("pose yawns.")
    assert "If Bob wins: The vault is shut." in ann.does("challenge Bob/social = No.")


def test_a_fact_keeps_the_claim_that_it_answered(contest, ann):
    contest("aaa")
    assert "In answer to: The vault is shut." in ann.does("fact 1")


def test_pages_say_what_has_become_of_a_fact(game, contest, ann, bob, cy, settled):
    game.admin.does("tune timer.support = 0")
    contest("aaa")
    settled(bob, "It rains.")
    cy.does("fact/cite 2 = 1")
    web = Client(headers={"host": "localhost"})
    assert "Nobody objecting" not in web.get("/facts/2/").text
    game.admin.does("fact/void 1 = No.")
    assert "Nobody objecting" in web.get("/facts/2/").text
    assert "which is now void" in web.get("/conflicts/1/").text
    assert "which is now void" in ann.does("conflict 1")


def test_a_narration_and_a_version_bring_reminders_that_are_ready_to_cite(game, ann, bob, cy):
    game.admin.does("fact/add The north bridge has collapsed.", "fact/add The trams stop at midnight.")
    assert "Fact 1, locked as canon: The north" in bob.does("narrate A cart crosses the north bridge.")
    assert "cite #1 = 1" in cy.read() and cy.state["related"] == {"facts": [1]}
    ann.does("challenge Bob/social = The trams run long past midnight.")
    assert "cite Ann #1 = 2" in cy.read() and ann.state["related"] == {"facts": [2]}
    assert "against Ann's version of #1" in cy.does("cite Ann #1 = 2")
    cy.does("narrate A dog barks.")
    assert cy.state["related"] == {"facts": []}


def test_canon_is_locked_until_staff_unlock_it(game, ann, bob):
    assert "for staff" in ann.cannot("fact/add Mine.")
    game.admin.does("fact/add It never rains.")
    assert game.admin.state["fact"].items() >= {"canon": True, "stands": True}.items()
    game.wait("1y")
    assert "canon" in bob.cannot("narrate/change 1 = It rains.") and "canon" in bob.cannot("appeal 1")
    game.admin.does("fact/unlock 1")
    bob.does("narrate/change 1 = It rains at last.")
    game.admin.does("fact/lock 1")
    game.wait("30m")
    assert stands(ann, 1)


def test_a_world_file_writes_canon_once_and_exports_it(game, ann):
    def load():
        with game.committing():
            return importing.apply(worldfile.read(b'facts = ["It never rains."]'))

    assert "with 1 thing added" in load() and "Nothing changed" in load()
    assert worldfile.read(worldfile.write(exporting.export()).encode()).facts == ["It never rains."]
    game.admin.does("fact/unlock 1")
    assert "Nothing changed" in load()
    with pytest.raises(Refusal, match="facts: This should be a list"):
        worldfile.read(b'facts = "It never rains."')
