"""Corrections, whispers and NPCs."""

from tests.scenes.conftest import listed
from world.models import Fact


def test_a_pose_is_corrected_or_taken_back_and_shows_that_it_was(game, ann, bob):
    ann.does(":draws her sowrd.", "say Rude.")
    bob.read()
    ann.does("pose/edit sowrd = sword", "pose/undo")
    assert "Ann draws her sword." in (told := bob.read()) and "Ann withdraws" in told
    recap = bob.does("recap")
    assert "edited] Ann draws her sword." in recap and "took back a line" in recap and "Rude" not in recap
    bob.does("report Ann = Rude.")
    assert all(
        each in game.admin.does("request 1") for each in ("sowrd", 'Ann says, "Rude."', "(taken back)")
    )


def test_a_correction_cannot_touch_the_name_or_leave_nothing(ann):
    ann.does(":waves.")
    ann.cannot("pose/edit Ann = Bob")
    assert "pose/undo" in ann.cannot("pose/edit waves. =")


def test_a_corrected_claims_window_starts_again_and_a_fact_stands(game, ann, bob):
    ann.does("narrate It rains.")
    game.wait("29m")
    bob.does("home")
    ann.does("pose/edit rains = pours")
    game.wait("29m")
    assert "It pours." in bob.read() and not Fact.objects.exists()
    game.wait("1m")
    assert Fact.objects.get().text == "It pours."
    assert "in the record" in ann.cannot("pose/edit pours = snows") and "in the record" in ann.cannot(
        "pose/undo"
    )


def test_a_contested_line_stands(ann, bob):
    ann.does(":is rich.")
    bob.does("challenge Ann/social = She is not.")
    assert "contested" in ann.cannot("pose/edit rich = poor") and "contested" in ann.cannot("pose/undo")


def test_in_a_scene_only_those_who_read_a_line_are_told_of_its_correction(start, ann, bob, cy):
    key = start(ann, bob, cy)
    cy.does("scene room")
    ann.does(":draws her sowrd.")
    bob.does("scene room")
    ann.does("pose/edit sowrd = sword")
    assert "Ann edited" in bob.does(f"scene {key}")
    assert (screen := cy.does(f"scene {key}")).count("sword") == 1 and "sowrd" not in screen


def test_a_whisper_reaches_only_those_named_now_or_later(game, start, ann, bob, cy):
    cy.read()
    ann.does("whisper Bob = In the room.")
    assert 'Ann whispers to Bob, "In the room."' in bob.read() and "In the room" not in cy.read() + cy.does(
        "recap"
    )
    key = start(ann, bob, cy)
    for each in (bob, cy):
        each.does("scene room")
    ann.does("whisper Bob = In the scene.")
    assert (listed(bob, key)["unread"], listed(cy, key)["unread"]) == (1, 0)
    assert "In the scene." in bob.does(f"scene {key}")
    assert "In the scene" not in cy.does(f"scene {key}") + cy.does("recap") + cy.does("scene/read")
    assert "busy" in cy.cannot("scene room = whisper Ann = Psst.")
    bob.does("block Ann")
    assert "block" in ann.cannot("whisper Bob = Psst.")


def test_an_npc_is_made_described_voiced_and_shared_and_always_labelled(game, ann, bob):
    ann.does("npc/create Old Malone", "npc/desc Malone = Stooped.")
    bob.cannot("look Old Malone")
    ann.does("npc Malone = What will it be?")
    assert '[by Ann] Old Malone says, "What will it be?"' in bob.read()
    assert "Stooped." in bob.does("look Old Malone") and "not yours" in bob.cannot("npc Old Malone = Hi.")
    ann.does("npc/share Malone = Bob")
    assert "[by Bob] Old Malone owns the bank." in bob.does("npc Malone = :owns the bank.")
    ann.does("challenge Bob/social = He does not.")
    bob.cannot("npc/delete Old Malone")
    ann.does("npc/unshare Malone = Bob")
    bob.cannot("npc Malone = Hi.")


def test_an_npc_and_a_character_cannot_share_a_name(game, ann, bob):
    assert "is taken" in ann.cannot("npc/create Bob")
    ann.does("npc/create Malone")
    assert "is taken" in bob.cannot("alts/new Malone") and "too like" in bob.cannot("npc/create malone")
    ann.cannot("sheet Malone")
