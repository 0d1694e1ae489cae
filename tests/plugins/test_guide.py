"""The examples in docs/extending.md, as they are and as the last release showed them."""

import pytest
from django.test import Client

from game import worldfile
from tests.plugins.guide import FILES, RELEASED
from world.conflicts import playing
from world.models import SheetRow
from world.worldfiles import exporting

pytestmark = pytest.mark.slow


@pytest.fixture(params=[FILES, RELEASED], ids=["today", "0.2.0"])
def install(install, request):
    install.guide = request.param
    return install


def test_a_command_and_a_help_page(install, ann, bob):
    install("weather")
    ann.does("forecast Rain.")
    assert 'Ann says, "I smell weather. Rain."' in bob.read()
    assert "forecast" in ann.does("help all") and "It is said aloud." in ann.does("help forecast")
    assert "whatever you" in ann.does("help weather")
    assert "whatever you <code>forecast" in Client().get("/help/weather/").text


def test_a_sheet_is_edited_through_the_character(game, install, ann):
    install("coffee")
    eve = game.player("Eve", "office", "chargen/quick employee")
    soul = eve.sheet["soul"]
    game.admin.does("sheet/set Eve/soul = 1")
    assert soul > 2 and "Your soul is 2." in eve.does("coffee") and eve.state["sheet"]["soul"] == 2
    assert "no office sheet" in ann.cannot("coffee")


def test_a_listener_a_job_and_a_setting(game, install, ann):
    install("crier")
    game.admin.does("tune crier.cry = Oyez!")
    ann.does("narrate It rains.")
    game.wait("30m")
    assert "Oyez! It rains." in (heard := ann.read()) and "All is well" not in heard
    game.wait("30m")
    assert ann.read().count("Oyez! All is well.") == 1


def test_trigger_words_and_what_becomes_of_them_when_the_plugin_goes(game, install, ann):
    install("bell")
    game.admin.does("city", 'trigger/add here = on bell then shout "{actor} rings."')
    assert "[Room] ANN RINGS." in ann.does("ring")
    install.remove_all()
    game.expects_errors = True
    ann.does("say Still here.")
    assert "It no longer runs" in game.admin.does("trigger/list")
    assert "on bell" not in worldfile.write(exporting.export()) and exporting.astray() == ["Gantry Square"]


def test_a_web_route(install, ann, bob):
    install("census")
    assert Client().get("/census/").json() == {"online": 2}


def wrestlers(game):
    game.admin.does("city", "ruleset here = wrestle", "tune wrestle.rest = 2h")
    return game.player("Ann", "city", "chargen/quick"), game.player(
        "Bob", "city", "chargen/set muscle = 1", "chargen/done"
    )


def test_a_whole_ruleset(game, install):
    install("wrestling")
    ann, bob = wrestlers(game)
    assert "grunt" in ann.does("grip Bob")
    assert "One grunt each" in ann("grunt", "grunt")
    assert [side["dice"] for side in ann.conflict["sides"]] == [4, 1]
    game.load_dice([2, 2, 2, 2, 6, 1])
    game.wait("10m")
    assert "tired" in bob.does("sheet") and "Ann wins" in bob.does("conflict")
    game.wait("2h")
    assert "Your arm is rested." in bob.read()
    assert "Add a die." in ann.does("help grunt") and "Arm-wrestling" in ann.does("help wrestle")
    ann.does("grip Sergeant", "ready")
    assert ann.conflict["phase"] == "closed"


def test_a_removed_ruleset_leaves_its_history_readable_and_its_sheets_for_its_return(game, install):
    install("wrestling")
    ann, bob = wrestlers(game)
    ann.does("grip Bob", "ready")
    bob.does("ready")
    finished, loser = ann.conflict["id"], bob if ann.conflict["winner"] == "Ann" else ann
    ann.does("grip Bob")
    sheets = list(SheetRow.objects.values_list("document"))

    install.remove_all()
    with game.committing():
        playing.cancel_those_of_removed_rulesets()
    assert "no longer plays wrestle" in ann.read() and ann.conflict["outcome"] == "cancelled"
    game.wait("3h")
    assert " wins" in ann.does(f"conflict {finished}") and "Verified" in ann.does(f"verify {finished}")
    assert "cancelled" in bob.does("history")
    game.admin.does("recoveries", "look", "where", "tune")
    for path in (
        f"/conflicts/{finished}/",
        f"/conflicts/{finished + 1}/record.json",
        f"/characters/{ann.id}/",
    ):
        assert Client().get(path).status_code == 200
    assert list(SheetRow.objects.values_list("document")) == sheets
    game.admin.does("rename Bob = Robert")

    install("wrestling")
    game.tick()
    assert "Your arm is rested." in loser.read()
    assert "Robert: wrestle sheet" in bob.does("sheet") and bob.sheet["muscle"] == 1
    ann.does("grip Robert")


def test_what_was_staked_comes_back_with_its_ruleset(game, install, ann, bob, monkeypatch):
    ann.does("attack Bob/physical", "bid all")
    game.expects_errors = True  # the starter world's triggers name rocket's Attributes
    with monkeypatch.context() as patch, game.committing():
        patch.delitem(playing.RULESETS, "rocket")
        playing.cancel_those_of_removed_rulesets()
    assert len(ann.traits("staked")) == 3
    game.tick()
    assert len(ann.traits("ready")) == 17
