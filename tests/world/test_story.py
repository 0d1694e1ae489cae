"""The chronicle, the hooks, one search, and thanks."""

import pytest

from game import worldfile
from server.portal.rendering import Display, Rendering
from tests.crawl import browser, whole_site
from world.story import issues
from world.worldfiles import importing, starter

pytestmark = pytest.mark.slow


@pytest.fixture
def season(game):
    with game.committing():
        importing.apply(worldfile.read(starter.WORLD.read_bytes()))


@pytest.fixture
def played(game, season, ann, bob, contest, settled):
    """Ann is Harbourmaster, has won a conflict and keeps a secret, and Bob has written a great deal."""
    game.admin.does("tune limit.narrations = 0")
    for number in range(6):
        ann.does(f"plot/push harbourmaster = I shake hand {number}.")
        game.wait("30m")
        game.wait("2h")
    contest("aaa")
    ann.does("narrate/secret I bought the votes.")
    for number in range(12):
        settled(bob, f"Bob moves crate {number}.")


def test_the_story_so_far_leads_with_power_and_danger_and_fits_a_screen(game, played):
    eve = game.player("Eve")
    story = eve.does("story")
    order = [
        story.index(each)
        for each in ("Ann is Harbourmaster", "The River Rises", "sworn in", "The vault is open.")
    ]
    assert order == sorted(order) and "more facts" in story and "votes" not in story
    assert len(Rendering(eve.last).text(Display(width=78)).splitlines()) <= 24


def test_it_then_covers_the_time_since_and_shows_a_secret_only_to_those_who_know(
    game, played, ann, bob, settled
):
    assert "bought the votes" in ann.does("story")
    settled(bob, "A ship comes in.")
    since = ann.does("story")
    assert "A ship comes in." in since and "sworn in" not in since
    assert "crate 11" in ann.does("story Bob") and "shake hand 5" in ann.does("story Harbour Election")
    assert "votes" not in whole_site(browser()).replace("votes for the election", "")


def test_each_week_has_a_page_and_a_feed_entry_and_is_sent_out_once(game, played, monkeypatch):
    sent = []
    monkeypatch.setattr(issues, "publish", sent.append)
    for _ in range(3):
        game.wait("3d")
    assert [each.week for each in sent] == [1]
    site = browser()
    assert all(
        "sworn in" in site.get(each).content.decode() for each in ("/", "/story/1/", "/story/feed.atom")
    )
    assert site.get("/story/9/").status_code == 404


def test_a_newcomer_is_two_commands_from_a_step_and_a_lone_player_always_has_a_hook(game, season):
    eve = game.connect()
    greeting = eve.does("create Eve quiet-harbour-77")
    first = eve.state["hooks"]["hooks"][0]["command"]
    assert len(eve.state["hooks"]["hooks"]) == 3 and first in greeting
    assert len(Rendering(eve.last).text(Display(width=78)).splitlines()) <= 24
    assert "dealt" in eve.does(first)
    assert "takes on plot" in eve.does("plot/push last-rocket = I look under the paint.")


def test_with_no_plots_there_is_still_something_to_do(game):
    assert "plot/start" in game.player("Eve").does("hooks")


def test_hooks_prefer_strangers_and_leave_out_the_private_and_the_blocked(game, ann, bob, cy):
    bob.does("scene/start Old Friends", "scene/invite Ann")
    ann.does("scene/join 1", "scene/leave")
    ann.does("scene/start Ours", "scene/invite Bob", "scene room")
    bob.does("scene/join 2", "scene/start With Bob", "scene/open")
    cy.does("scene/start With Cy", "scene/open", "scene/start Hush")
    hooks = ann.does("hooks")
    assert hooks.index("With Cy") < hooks.index("With Bob") and "Hush" not in hooks
    cy.does("block Ann")
    assert "With Cy" not in ann.does("hooks")


def test_one_search_covers_every_kind_but_not_what_is_sealed(season, ann, settled):
    settled(ann, "The engine is warm.")
    found = ann.does("search engine")
    assert all(
        each in found
        for each in ("the rocket engine", "Three Deeds", "The Tower Society", "is warm", "help setting")
    )
    assert "Nothing has" in ann.does("lookup Varga")
    assert "Three Deeds" in browser().get("/search/?q=engine").content.decode()


def test_thanks_are_for_someone_played_with_once_a_day_and_name_nobody(game, ann, bob, cy):
    assert "lately had a scene" in ann.cannot("thank Bob")
    bob.does("pose waves.")
    ann.does("thank Bob")
    assert "Ann thanks you" in bob.read() and "within the day" in ann.cannot("thank Bob")
    profile = cy.does("finger Bob")
    assert "1 time, by 1 player" in profile and "Ann" not in profile


def test_a_login_shows_a_few_notices_and_the_rest_wait(game, ann, bob):
    bob.does("plot/start The Bridge = It stands.")
    ann.does("plot/watch 1")
    ann.leave()
    for number in range(8):
        bob.does(f"plot/push 1 = Plank {number}.")
    game.wait("30m")
    for _ in range(8):
        game.tick()
    ann = game.login("Ann")
    assert "2 more notices" in ann.greeting and "with fact 8" in ann.does("missed")


def test_a_muted_players_scene_is_no_hook(game, ann, bob):
    bob.does("scene/start Abuse", "scene/open")
    assert "Abuse" in ann.does("hooks")
    game.admin.does("mute Bob = 1h")
    assert "Abuse" not in ann.does("hooks")
