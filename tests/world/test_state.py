"""Structured state is sent whenever it changes, so that a client never draws what is out of date."""

import pytest


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("name here = Lair", "name", "Lair"),
        ("ruleset here = office", "ruleset", "office"),
        ("partner/add Old Tom = bruiser", "partners", ["Old Tom"]),
        ("dig Cellar = down, up", "exits", ["out", "north", "down"]),
        ("open chute = The Lobby", "exits", ["out", "north", "chute"]),
        ("name north = ladder", "exits", ["out", "ladder"]),
        ("destroy north", "exits", ["out"]),
        ("lock north", "locked", ["north"]),
    ],
)
def test_a_builders_change_reaches_everyone_in_the_room(bea, ann, line, field, value):
    ann.does("den")
    bea.does(line)
    assert ann.state["room"][field] == value


def test_a_change_made_from_another_room_reaches_them_too(bea, ann):
    ann.does("den")
    bea.does("north", "open slide, stairs = Den")
    assert ann.state["room"]["exits"] == ["out", "north", "stairs"]
    bea.does("destroy/force here")
    assert ann.state["room"]["exits"] == ["out"]


def test_a_triggers_lock_reaches_the_room(ann):
    ann.does("north")
    assert ann.state["room"]["locked"] == ["down"]
    ann.does("pull lever")
    assert ann.state["room"]["locked"] == []


def test_a_rooms_new_ruleset_brings_its_sheet(bea, ann):
    ann.does("home", "office", "chargen/quick", "home", "city", "den")
    bea.does("ruleset here = office")
    assert ann.state["sheet"]["ruleset"] == "office"


def test_a_successors_new_name_reaches_their_client_and_the_room(game):
    rob, dee = game.player("Rob", "chalk", "chargen/quick brawler"), game.player("Dee", "chalk")
    game.admin.does("sheet/set Rob/drunkenness = 5")
    game.load_dice([1, 1, 1, 6, 6, 6, 6, 6, 4])
    dee.does("wailey Rob/1 = A dog.")
    rob.does("ready", "chargen/name Hamish")
    assert rob.state["room"]["you"] == "Hamish"
    assert sorted(dee.state["people"]["names"]) == ["Dee", "Hamish"]


def test_a_conflict_takes_up_a_name_that_changes_in_mid_play(game, ann, bob, cy):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/stealth = It is open.")
    bob.does("counter physical")
    game.load_dice([2])
    ann.does("insist")
    game.admin.does("rename Bob = Robert")
    assert "Bob is now called Robert." in ann.read()
    assert bob.state["room"]["you"] == "Robert"
    assert bob.conflict["waiting"] == ["Ann", "Robert", "Cy"]
    assert [each["side"] for each in bob.conflict["rolls"]] == ["Robert"]
    assert "Cy supports Robert" in cy.does("support Robert = Brawler")
    cy.leave()
    game.admin.does("rename Cy = Cyrus")
    cy = game.login("Cyrus")
    assert "Cyrus lends" in cy.does("lend Robert = Old Revolver")
    assert "Cyrus's Old Revolver" in bob.does("conflict")


def test_the_end_of_the_wait_for_bystanders_is_sent_without_a_word(game, ann, bob, cy):
    ann.does("attack Bob/physical")
    assert (cy.conflict["seconds"], cy.conflict["seconds_to_help"]) == (600, 90)
    cy.read()
    game.wait("90s")
    assert cy.conflict["waiting"] == ann.conflict["waiting"] == ["Ann", "Bob"]
    assert cy.read() == ""


def test_someone_who_gets_a_sheet_in_mid_conflict_is_offered_a_part(game, ann, bob):
    ann.does("attack Bob/physical")
    eve = game.player("Eve", "city")
    assert "support <name>" in eve.does("chargen/quick bruiser")
    game.tick()
    assert ann.conflict["waiting"] == ["Ann", "Bob", "Eve"]


def test_a_bystanders_pass_goes_to_the_conflict_that_offered_it(game, ann, bob, cy):
    dee = game.player("Dee", "city", "chargen/quick bruiser")
    eve = game.player("Eve", "city", "chargen/quick bruiser")
    ann.does("attack Bob/physical")
    cy.does("attack Dee/physical")
    eve.does(eve.conflict["options"][-1]["choices"][0]["command"])
    assert "Eve may help" not in dee.does("conflict") and "Eve may help" in ann.does("conflict")


def test_a_roll_does_not_wait_for_a_bystander_who_has_joined_another_conflict(game, ann, bob, cy):
    game.player("Dee", "city", "chargen/quick bruiser")
    eve = game.player("Eve", "city", "chargen/quick bruiser")
    cy.does("attack Dee/physical")
    ann.does("attack Bob/physical", "bid all", "ready")
    assert "Waiting for Eve" in bob.does("ready")
    eve.does("support Cy = Brawler")
    game.tick()
    assert "Ann against Bob. It is still open" not in ann.does("history")
