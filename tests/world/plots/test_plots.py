"""Plots that players narrate forward."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.crawl import browser, whole_site
from tests.game.table import rounds
from tests.world.plots.conftest import at
from world.models import Fact, Plot

pytestmark = pytest.mark.slow

BOAT = "plot/start The Lifeboat = The lifeboat is launched."


def short(player, *fields):
    player.does("plot/draft The Lifeboat = The lifeboat is launched.")
    number = Plot.objects.latest("id").pk
    player.does(*(f"plot/set {number}/{each}" for each in ("steps = 2", *fields)), f"plot/start {number}")


def test_a_push_moves_the_track_once_it_is_a_fact_and_only_at_the_plots_pace(game, ann, bob):
    ann.does(BOAT)
    assert "Ann starts a plot" in bob.read()
    assert "will move plot 1 on" in bob.does("plot/push 1 = I find a keel.")
    assert at() == 0
    game.wait("30m")
    assert at() == 1 and "Bob moves it on" in ann.read()
    assert "will not move the track" in ann.does("plot/push lifeboat = I plane it.")
    game.wait("30m")
    assert at() == 1 and "I plane it." in ann.does("plot 1")
    assert ann.state["plot"] == {
        "id": 1,
        "title": "The Lifeboat",
        "ending": "The lifeboat is launched.",
        "steps": 6,
        "at": 1,
        "status": "open",
        "fact": None,
        "prize": None,
    }
    ann.does("fact 2")
    assert ann.state["fact"]["plot"] == 1


def test_a_full_track_writes_the_ending_locked_for_as_long_as_the_plot_was_open(game, ann, bob):
    short(ann)
    for _ in range(2):
        game.wait("2d")
        ann.does("plot/push 1 = I hammer.")
        game.wait("30m")
    ending = Plot.objects.get().fact
    assert at() == "ended" and "The lifeboat is launched." in bob.read()
    assert ending.locked_until - ending.made == pytest.approx(4 * 86400 + 3600, abs=5)
    assert "is over" in bob.cannot("plot/push 1 = More.")


@pytest.mark.parametrize(("winners", "moved"), [("aaa", 0), ("rrr", 1)])
def test_a_challenged_step_moves_the_track_only_if_it_wins(ann, bob, contest, winners, moved):
    bob.does(BOAT)
    contest(winners, "plot/push 1 = I find a keel.")
    assert at() == moved


def test_a_second_look_moves_the_track_back_and_reopens_the_plot_and_its_rival(game, ann, bob, settled, push):
    bob.leave()
    settled(ann, "The slip is empty.")
    short(ann, "changes = 1")
    short(ann, "changes = 1")
    push(ann)
    ann.does("plot/push 1 = I launch it.")
    game.wait("30m")
    assert (at(1), at(2)) == ("ended", "failed")
    bob = game.login("Bob")
    bob.does("challenge fact 3/physical", "fight")
    ann.does(f"scene {bob.conflict['scene']}", "fight")
    game.load_dice(rounds("aaa", *(side["dice"] for side in bob.conflict["sides"])))
    game.wait("4d")
    game.tick()
    assert (at(1), at(2)) == (1, 0)
    assert dict(Fact.objects.values_list("pk", "status")) == {
        1: "stands",
        2: "stands",
        3: "overturned",
        4: "overturned",
    }


def test_an_ending_waits_for_the_lock_of_the_fact_that_it_changes(game, ann, bob, contest):
    game.admin.does("tune plot.pace = 0", "tune rocket.lock.total = 5d")
    contest("aaa")
    short(bob, "changes = 1")
    assert "would change fact 1" in ann.read()
    for _ in range(2):
        bob.does("plot/push 1 = I hammer.")
        game.wait("30m")
    assert at() == 2 and "waits for the lock" in bob.cannot("plot/push 1 = More.")
    game.wait("5d")
    assert at() == "ended" and Fact.objects.get(pk=1).status == "changed"


def test_a_veto_ends_a_plot_and_takes_its_words_off_the_site_until_staff_undo_it(game, ann, bob):
    ann.does("plot/start The Gallows = Bob hangs by a silken rope.")
    assert "veto plot 1" in bob.read()
    bob.does("veto plot 1")
    assert at() == "dropped" and "silken" not in whole_site(browser()) + ann.does("plots/past")
    game.admin.does("veto/undo plot 1")
    assert at() == 0 and "silken" in whole_site(browser())


def test_a_plot_cannot_name_someone_across_a_block(ann, bob):
    bob.does("block Ann")
    assert "across a block" in ann.cannot("plot/start The Gallows = Bob hangs.")
    ann.does(BOAT)
    assert "Lifeboat" not in bob.read()


def test_a_character_owns_three_and_one_that_does_not_move_lapses(game, ann, push):
    ann.does(BOAT, BOAT, BOAT)
    assert "3 open plots" in ann.cannot(BOAT)
    game.wait("20d")
    push(ann, 2)
    game.wait("9d")
    assert [at(each) for each in (1, 2, 3)] == ["lapsed", 1, "lapsed"]
    game.admin.does("tune plot.lapse = 5d")
    game.tick()
    assert at(2) == "lapsed"


def test_a_step_is_public_and_is_made_in_its_own_ruleset(ann):
    ann.does(BOAT, "scene/start Hush")
    assert "private" in ann.cannot("plot/push 1 = Quietly.")
    ann.does("scene/end", "home", "office", "chargen/quick")
    assert "only where rocket is played" in ann.cannot("plot/push 1 = A memo.")


def test_a_draft_is_its_authors_alone_and_a_bad_field_is_named(ann, bob):
    ann.does("plot/draft Whisper = It is done.")
    assert "no plot 1" in bob.cannot("plot 1") and "no plot 1" in bob.cannot("plot/start 1")
    assert "Whisper" not in whole_site(browser())
    for field, said in (
        ("steps = 13", "steps:"),
        ("sealed = yes", "Only builders"),
        ("pace = 0", "set 'dice' first"),
        ("every = soon", "every:"),
        ("changes = 99", "no fact 99"),
        ("next = 7", "your own drafts"),
        ("group = Nobody", "group:"),
    ):
        assert said in ann.cannot(f"plot/set 1/{field}")
    ann.does("plot/set 1/steps = 3", "plot/set 1/prize = Mayor")
    assert "needs 6 steps" in ann.cannot("plot/start 1")


def test_the_next_plot_starts_when_one_ends(ann, push):
    ann.does("plot/draft The Voyage = They land.")
    short(ann, "next = 1")
    push(ann, 2, times=2)
    assert (at(1), at(2)) == (0, "ended")


def test_only_its_owner_or_staff_can_end_it(game, ann, bob):
    ann.does(BOAT, BOAT)
    assert "not yours" in bob.cannot("plot/drop 1") and "for staff" in bob.cannot("plot/end 1 = No.")
    ann.does("plot/drop 1")
    game.admin.does("plot/end 2 = Off theme.")
    assert "Off theme." in ann.read() and (at(1), at(2)) == ("dropped", "dropped")


def test_a_thousand_open_plots_cost_an_idle_tick_no_more_queries(game, ann, load):
    def queries():
        game.wait("1s")
        with CaptureQueriesContext(connection) as made:
            game.wait("1s")
        return len(made)

    before = queries()
    ann.does(BOAT)
    plot = Plot.objects.get()
    fields = {
        name: getattr(plot, name) for name in ("ruleset", "title", "ending", "status", "due", "started")
    }
    Plot.objects.bulk_create(Plot(**fields) for _ in range(1000))
    assert queries() == before
    assert "plots 2" in ann.does("plots")
