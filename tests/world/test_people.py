"""Finding people, meeting them, and what they say of themselves."""

import re

from world.characters import notes, profiles


def test_friends_hear_of_a_login_unless_it_is_hidden_or_blocked(game, ann, bob, cy):
    ann.does("+watch Bob")
    cy.does("+watch Bob")
    bob.does("block Cy", "home")
    bob.leave()
    ann.read(), cy.read()
    assert "last on" in ann.does("+finger Bob") and "last on" not in cy("finger Bob") + cy("watch")
    bob = game.login("Bob")
    assert "Bob" in ann.read() and "Bob" not in cy.read()
    bob.does("watch/hide")
    bob.leave()
    assert "Bob" not in ann.read() and "last on" not in ann.does("finger Bob") + ann.does("watch")


def test_doing_afk_and_looking_show_except_across_a_block(ann, bob, cy):
    cy.does("block Ann")
    ann.does("@doing me=Plotting", "afk Lunch", "looking a heist")
    assert "Plotting" in bob.does("+who") and "a heist" in bob.does("+where")
    assert "Lunch" in bob.does("page Ann = There?")
    assert not re.search("Plotting|Lunch|heist", cy("who") + cy("where") + cy("finger Ann"))
    ann.does(":is back.")
    assert "Lunch" not in bob.does("page Ann = There?")


def test_meetme_needs_consent_and_passes_no_lock_or_block(game, ann, bea, cy):
    assert "Nobody" in ann.cannot("meetme/bring Bea")
    bea.does("lock north")
    game.admin.does("teleport Attic", "meetme Ann")
    assert "behind a lock" in ann.cannot("+join admin")
    bea.does("+meetme Ann", "+meetme Cy")
    assert "block" in cy.does("block Bea") + cy.cannot("meetme Bea")
    cy.cannot("meetme/join")
    ann.does("+summon Bea")
    assert "Gantry Square" in bea.read() and "Bea" in ann.does("look")
    game.wait("16m")
    assert "Nobody" in ann.cannot("meetme/bring")


def test_a_profile_has_an_alias_relationships_and_capped_fields_of_its_own(ann, bob, cy, monkeypatch):
    monkeypatch.setattr(profiles, "_MOST_OWN", 1)
    monkeypatch.setattr(profiles, "_MOST_RELATIONSHIPS", 1)
    ann.does("@alias me=Az", "finger/set full name = Ann Vane", "profile/set age=30", "profile/set Age=31")
    ann.does("relationship/add Bob=A friend.", "relation Bob=My brother.")
    for line in (
        "finger/set height = Tall",
        "relation Cy = Nobody.",
        "finger/set status = Staff",
        "alias Bob",
    ):
        ann.cannot(line)
    bob.cannot("@alias me=Az")
    shown = cy.does("finger az")
    assert all(each in shown for each in ("Full name: Ann Vane", "Age: 31", "My brother."))
    bob.does("block Ann")
    assert "brother" not in cy.does("finger Ann")


def test_notes_are_private_and_capped(ann, bob, monkeypatch):
    monkeypatch.setattr(notes, "_MOST", 1)
    assert "Owes me.\nTwice." in ann.does("notes Malone = Owes me.", "notes malone = Twice.", "notes mal")
    assert "Owes" not in bob("notes Malone") + bob("finger Ann")
    assert "the most" in ann.cannot("notes Pike = No.") and "whole title" in ann.cannot("notes/delete mal")


def test_casual_dice_are_the_games_own_line(ann, bob):
    ann.does("+roll 2d6+1")
    one, other, total = map(int, re.search(r"%% Ann rolls 2d6\+1: (\d) (\d), for (\d+)", bob.read()).groups())
    assert total == one + other + 1 and "1 to 30 dice" in ann.cannot("roll 31d6")
