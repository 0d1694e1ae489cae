"""The roster."""

import pytest

from game import worldfile
from tests.crawl import browser, logged_in, whole_site
from world.characters import lookup
from world.worldfiles import importing, starter

pytestmark = pytest.mark.slow


@pytest.fixture
def season(game):
    def load():
        with game.committing():
            return importing.apply(worldfile.read(starter.WORLD.read_bytes()))

    load()
    return load


def test_a_claim_brings_the_sheet_groups_title_and_secrets_and_only_one_claim_wins(game, season, ann, bob):
    assert "Widow Vale" in ann.does("roster") and "husband's pay" not in ann.does(
        "roster widow"
    ) + whole_site(browser())
    ann.does("roster/claim widow")
    assert ann.sheet["name"] == "Widow Vale" and ann.sheet["titles"] == ["Voice of the Widows"]
    assert "husband's pay" in ann.does("facts/secret") and "Widow Vale" in ann.does("group Tower")
    assert "not on the roster" in bob.cannot("roster/claim Widow Vale")
    assert game.login('"Widow Vale"') and season() == importing.UNCHANGED


def test_nobody_can_log_in_as_a_character_on_the_roster(game, season):
    assert "do not match" in game.connect().cannot('connect "Widow Vale" !')


def test_the_next_player_gets_the_story_and_nothing_of_the_last_players(game, ann, bob, cy, settled):
    old = ann.id
    settled(ann, "Ann owns a boat.")
    bob.does(
        "mail Ann = Hush/Privately.", "page Ann = Privately.", "scene/start Privately", "scene/invite Ann"
    )
    ann.does("scene/join 1", "pose speaks privately.", "narrate It was done privately.")
    game.wait("30m")
    ann.does(
        "scene room",
        "narrate/secret I sank it.",
        "note Mine = Privately.",
        "request Help = Privately.",
        "block Cy",
    )
    ann.does("finger/set limits = Privately.", "finger/set about = A sailor.", "alts/new Mary", "switch Mary")
    assert "cannot be undone" in ann.cannot("roster/give Ann")
    ann.does("roster/give Ann = Ann")
    dee = game.player("Dee", "roster/claim Ann")
    looked = (
        "mail",
        "pages",
        "scenes",
        "scene/read 1",
        "recap",
        "notes",
        "request",
        "facts/secret",
        "finger",
        "block",
        "about me",
    )
    seen = "".join(str(dee.types(each)) for each in looked) + whole_site(logged_in("Ann"))
    assert "privately" not in seen.lower() and "Cy" not in dee.does("block")
    assert all(each in seen for each in ("owns a boat", "I sank it.", "A sailor.")) and "Climber" in dee.does(
        "sheet"
    )
    assert browser().get(f"/characters/{old}/").url == f"/characters/{dee.id}/"


def test_with_approval_on_a_claim_waits_for_staff(game, season, ann, bob):
    game.admin.does("tune game.approval = on")
    ann.does("roster/claim Marta = I like levees.")
    assert "waiting for staff" in bob.cannot("roster/claim Marta") and "levees" in game.admin.does(
        "approve/read Marta Brack"
    )
    game.admin.does("approve/return Marta Brack = Not yet.")
    assert "turned down" in ann.read()
    bob.does("roster/claim Marta")
    game.admin.does("approve Marta Brack")
    bob.does("switch Marta", "city", "narrate I am back.")


def test_staff_see_who_is_long_away_and_offer_them(game, ann, bob):
    ann.leave()
    game.wait("61d")
    away = game.admin.does("roster/away")
    assert "Ann" in away and "Bob" not in away and "for staff" in bob.cannot("roster/add Ann")
    game.admin.does("roster/add Ann")
    assert "Ann" in browser().get("/roster/").content.decode()


def test_a_purge_deletes_a_character_whom_the_troll_gave_up(game, ann):
    ann.does("desc me = Vileness.", "alts/new Mary", "switch Mary", "roster/give Ann = Ann")
    game.admin.does("purge/confirm Mary = Spam.")
    game.wait("5s")
    assert lookup.exactly("Ann") is None and "Vileness" not in whole_site(browser())


def test_a_plot_goes_with_its_author_and_a_private_scenes_secret_does_not(game, ann, bob):
    ann.does("plot/start The Boat = It floats.", "scene/start Affair", "narrate/secret I poisoned the well.")
    ann.does("scene/end", "alts/new Mary", "switch Mary", "roster/give Ann = Ann")
    for line in ("mail Ann = Plan/At dawn.", "page Ann = Psst."):
        assert "on the roster" in bob.cannot(line)
    bob.does("roster/claim Ann")
    assert "poisoned" not in bob.does("facts/secret") and "not yours" in ann.cannot("plot/drop 1")
    bob.does("plot/drop 1")


def test_a_purge_takes_only_what_that_account_wrote_of_a_character(game, season, ann, bob):
    ann.does("roster/claim Widow", "desc me = A slur.", "switch Ann", "roster/give Widow Vale = Widow Vale")
    game.admin.does("purge/confirm Ann = Trolling.")
    game.wait("1m")
    assert "Widow Vale" in bob.does("roster") and "slur" not in bob.does("roster widow")
    bob.does("roster/claim Widow")
    assert bob.sheet["titles"] == ["Voice of the Widows"]
