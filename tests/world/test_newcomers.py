"""With default settings, a throwaway account does no lasting harm, and a new game's first evening is not held back."""

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def no_waiting(game):
    game.admin.does("tune timer.support = 0", "tune guard.idle = 0")


def newcomer(game, name="Di"):
    return game.player(name, "city", "chargen/quick bruiser")


def choices(player, verb):
    (option,) = (each for each in player.conflict["options"] if each["usage"].startswith(verb))
    return [each["command"] for each in option["choices"]]


@pytest.mark.parametrize("spoils", ["steal", "destroy"])
def test_a_new_sheet_can_steal_but_must_wait_to_destroy(game, ann, bob, roll, spoils):
    game.wait("2d")
    ann.does("heist Bob = Old Revolver", "bid all")
    roll("aaa", ann, bob)
    assert {each.split()[1] for each in choices(ann, "spoils")} == {"disable", "steal"}
    assert "can destroy in 1 day" in ann.cannot("spoils destroy")
    if spoils == "destroy":
        game.admin.does("tune guard.newcomer = 1d")
    assert f"Ann chooses to {spoils} Old Revolver" in ann.does(f"spoils {spoils}")


def test_a_new_sheet_cannot_finish(ann, bob, roll):
    ann.does("attack/lethal Bob/stealth")
    bob.does("agree")
    ann.does("bid all")
    roll("aaa", bob, ann)
    assert "can finish someone in 3 days" in ann.cannot("finish")


def test_a_new_account_cannot_answer_a_question(game, ann, bob):
    game.admin.does("fact/add The north bridge has collapsed.")
    di = newcomer(game)
    game.wait("2d 23h")
    bob.does("narrate A cart crosses the north bridge.")
    ann.does("cite Bob = 1")
    assert "account is new" in di.cannot("answer 1 = yes")
    game.wait("2h")
    di.does("answer 1 = yes")


def test_on_the_first_evening_everyone_can_lend(ann, bob, cy):
    ann.does("attack Bob/physical", "bid all")
    assert "Cy lends Old Revolver to Ann" in cy.does("lend Ann = Old Revolver")


def test_a_new_sheet_lends_only_against_a_new_account(game, ann, bob, monkeypatch):
    game.wait("4d")
    di, ed = newcomer(game), newcomer(game, "Ed")
    old = (ann.session.uid, bob.session.uid)
    monkeypatch.setattr("world.stage.accounts.created", lambda key: 0 if key in old else game.time)
    ann.does("attack Di/physical", "bid all")
    assert choices(ed, "lend") == ["lend Ann = Old Revolver"]
    assert "against an older account in 3 days" in ed.cannot("lend Di = Old Revolver")
    ed.does("lend Ann = Old Revolver")
    bob.does("lend Di = Old Revolver")
    assert di.conflict["phase"] != "closed"


def test_on_the_first_evening_everyone_has_a_second_look(cy, contest):
    cy.does("home")
    contest("aaa")
    cy.does("appeal 1")


def test_a_new_sheet_cannot_appeal_against_an_older_account(game, contest):
    game.wait("4d")
    contest("aaa")
    assert "deny the fact of an older account in 3 days" in newcomer(game).cannot("appeal 1")
