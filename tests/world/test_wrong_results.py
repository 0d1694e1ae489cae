"""Small things that once came out wrong in play."""

import pytest
from django.test import Client

from tests.stage import PASSWORD
from world.models import Application, ConflictRow, ImportRequest, Profile
from world.presence import accounts


def test_an_hour_that_is_struck_late_is_judged_by_its_own_date(game, bea):
    game.admin.does("tune clock.calendar = 18 June 1926", "clock/advance 11h")
    game.tick()
    bea.does('trigger/add on hour 20 if date is 20 June then emit "BELL"')
    rings = []
    for step in ("30h", "19h"):
        game.admin.does(f"clock/advance {step}")
        game.tick()
        rings.append(bea.read().count("BELL"))
    assert rings == [0, 1]


def test_a_trigger_can_ask_what_the_target_holds(bea, ann):
    bea.does(
        'trigger/add on command "take charm" then give actor "Charm"',
        'trigger/add on challenge if target holds "Charm" then forbid "The charm wards you off."',
        "take charm",
    )
    ann.does("den")
    assert "wards you off" in ann.cannot("attack Bea/physical")
    bea.does("attack Ann/physical")


@pytest.mark.parametrize(
    "line", ["challenge Bob/stealth = No.", "attack Bob/stealth", "heist Bob = Old Revolver"]
)
def test_no_conflict_opens_where_its_starter_has_nothing_to_bid(game, ann, bob, cy, roll, line):
    game.admin.does("tune timer.support = 0")
    ann.does("attack Cy/stealth", "bid all")
    cy.does("bid all")
    roll("rrr", ann, cy)
    bob.does("narrate The vault is shut.")
    refusal = ann.cannot(line)
    assert "no Stealth Trait ready" in refusal and "You have some in Physical" in refusal
    assert ConflictRow.objects.count() == 1
    ann.does("challenge Bob/physical = The vault is open.")


def test_a_staff_rename_does_not_use_up_a_successors_name_and_the_dead_are_not_safe(game, ann, bob, roll):
    game.admin.does("tune guard.newcomer = 0", "rename Bob = Bert")
    ann.does("attack/lethal Bert/stealth")
    bob.does("agree")
    ann.does("bid all")
    roll("aaa", bob, ann)
    ann.does("finish")
    sheet = ann.does("sheet Bert")
    assert "Finished by Ann" in sheet and "Safe from" not in sheet
    bob.does("chargen/quick hacker", "chargen/name Robert")
    assert "taken yours" in bob.cannot("chargen/name Bobby")


def test_with_approval_on_a_deleted_character_in_a_published_log_keeps_their_page(game):
    di = game.player("Di", "city", "log/start Tea", "pose pours.", "log/stop", "log/publish", "alts/new Dora")
    game.admin.does("tune game.approval = on")
    zed = game.player("Zed", "city", "chargen/quick bruiser", "attack Sergeant/social", "concede")
    keys = di.id, zed.id
    with game.committing():
        for key in keys:
            accounts.forget_character(key, Profile.objects.get(pk=key).name)
    assert f"/characters/{keys[0]}/" in Client().get("/logs/1/").text
    assert [Client().get(f"/characters/{key}/").status_code for key in keys] == [200, 404]


def test_applicants_are_told_when_approval_is_turned_off(game):
    game.admin.does("tune game.approval = on")
    zed = game.player("Zed")
    game.player("Yan").leave()
    game.admin.does("tune game.approval = off")
    assert "play in full" in zed.read() and "play in full" in game.login("Yan").greeting


def test_importing_a_file_that_keeps_approval_on_approves_nobody(game):
    game.admin.does("tune game.approval = on")
    game.player("Zed")
    request = ImportRequest.objects.create(
        prune=False, data=b'[settings]\ngame.approval = "on"', expires=game.time + 60
    )
    game.wait("2s")
    request.refresh_from_db()
    assert request.answer and not request.is_refused
    assert Application.objects.count() == 1


def test_a_staff_page_hides_no_built_in_help(game, ann):
    before = ann.does("help rules two clocks")
    for topic in ("rules", "report", "theme"):
        game.admin.does(f"help/set {topic} = Ours.")
    assert "help rules built-in" in ann.does("help rules")
    assert "help rules built-in two clocks" in ann.does("help rules built-in")
    assert ann.does("help rules two clocks") == ann.does("help rules built-in two clocks") == before
    assert "Ours." in (report := ann.does("help report")) and "report <" in report
    assert "Ours." in (theme := game.admin.does("help theme")) and "help theme built-in" in theme
    assert 'href="?built-in"' in Client().get("/help/rules/").text
    assert "Two clocks" in Client().get("/help/rules/?built-in").text


def test_a_talent_does_not_run_into_the_odds(game):
    jock = game.player("Jock")
    game.admin.does("ruleset here = feegle")
    jock.does("chargen/quick", "try to lift the ram")
    talent = jock.sheet["drunk_talent"].rstrip(".")
    assert f"Talent: {talent}. " in jock.does("drink")


@pytest.mark.parametrize(
    "typed",
    [
        "Wes CorrectHorse CorrectHorse",
        "Wes Swordfishes Swordfishes",
        "Wes Swordfishes Swordfihses9!",
        "Wes Tr0ub4dor other-password-7",
        "Wes Swordfishes wes@example.org",
        'Wes CorrectHorse "CorrectHorse"',
        '"Wes CorrectHorse" CorrectHorse',
        '"Wes" CorrectHorse CorrectHorse',
    ],
)
def test_no_password_becomes_part_of_a_name(game, caplog, typed):
    game.connect().cannot(f"create {typed}")
    assert not Profile.objects.filter(name__startswith="Wes").exists() and "Wes" not in caplog.text


@pytest.mark.parametrize(
    "name", ["Mary Jane", "Mary Robinson", "Ian McAllister", "Jo O'Sullivan", "Al Smith-Jones"]
)
def test_a_name_of_two_words_needs_no_quotes(game, name):
    game.connect().does(f"create {name} {PASSWORD}")
    assert Profile.objects.filter(name=name).exists()


def test_an_alt_is_not_named_after_a_password(ann):
    assert "only a name" in ann.cannot(f"alts/new Wes {PASSWORD}")
    assert "Unit 73829100 is ready" in ann.does('alts/new "Unit 73829100"')
