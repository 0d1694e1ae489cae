"""Where a line goes, who reads it, and when."""

import pytest

from tests.scenes.conftest import listed


def test_a_scenes_lines_reach_its_members_labelled_and_not_the_room(start, ann, bob, cy):
    key = start(ann, bob)
    assert "Bob is busy in another scene" in cy.read() and "Ann (busy)" in cy.does("look")
    ann.does("say Psst.")
    cy.does("say Anyone?")
    assert bob.read() == f'[Scene {key}] Ann says, "Psst."'
    assert "Psst" not in cy.read() + cy.does("recap")
    assert listed(bob, key) == {
        "id": key,
        "title": "The Vault",
        "pace": "live",
        "private": True,
        "members": ["Ann", "Bob"],
        "unread": 0,
        "awaited": False,
        "ended": False,
    }


def test_someone_focused_elsewhere_is_told_once_and_later_reads_each_line_once(start, ann, bob):
    key = start(ann, bob)
    ann.does("say Zero.")
    bob.does("scene room")
    ann.does("say One.", "say Two.")
    assert bob.read().count("something new") == 1 and listed(bob, key)["unread"] == 2
    assert "2 unread" in bob.does("scenes")
    screen = bob.does(f"scene {key}")
    assert screen.index("One.") < screen.index("Two.") and "Zero." not in screen
    assert "One." not in bob.does(f"scene {key}") and listed(bob, key)["unread"] == 0


def test_a_login_says_where_there_is_news_and_where_words_go(game, start, ann, bob):
    key = start(ann, bob)
    bob.leave()
    ann.does("say One.")
    bob = game.login("Bob")
    assert "1 unread" in bob.greeting and f"Your words go to scene {key}" in bob.greeting
    ann.does("say Two.")
    screen = bob.read()
    assert screen.index("One.") < screen.index("Two.") and "One." not in bob.does(f"scene {key}")


def test_someone_who_joins_reads_from_the_start_a_page_at_a_time(start, ann, bob):
    key = start(ann)
    ann.does(*(f"say Line {number}." for number in range(50)), "scene/invite Bob")
    first = bob.does(f"scene/join {key}")
    assert first.count("Line ") == 40 and "10 lines more" in first
    second = bob.does(f"scene {key}")
    assert second.count("Line ") == 10 and "Line 49." in second and "more" not in second


def test_one_command_goes_elsewhere_without_moving_the_focus(start, ann, bob, cy):
    key = start(ann, bob)
    cy.read()
    ann.does("scene room = say Out loud.", "say In private.")
    assert cy.read() == 'Ann says, "Out loud."' and "Out loud" not in bob.read()
    ann.does("scene room", f"scene {key} = :nods.")
    assert "Ann nods." in bob.read() and "nods" not in cy.read() and ann.state["scenes"]["focus"] is None
    ann.cannot(f"scene {key} = scene room")


def test_walking_returns_the_focus_and_being_moved_does_not(game, start, ann):
    key = start(ann)
    game.admin.does("teleport Ann = The Lobby")
    assert ann.state["scenes"]["focus"] == key
    assert "your words now go to Gantry Square" in ann.does("city") and ann.state["scenes"]["focus"] is None


@pytest.mark.parametrize("typo", ["scene 99", "scene x", "scene/join 99", "scnee 1", "scene/jion 1"])
def test_a_line_typed_ahead_of_a_mistyped_focus_is_held_back(game, start, ann, cy, typo):
    start(ann)
    ann.does("scene room")
    cy.read()
    (ann.mistypes if typo in ("scnee 1", "scene/jion 1") else ann.cannot)(typo)
    with game.committing():
        ann.session.sessionhandler.data_in(ann.session, text=[["say My secret."], {"at": game.time - 0.01}])
    screen = ann.read()
    assert (
        "not sent" in screen and "Gantry Square" in screen and "say My secret." in screen and cy.read() == ""
    )
    ann.does("say Meant for the room.")


@pytest.mark.parametrize("cause", ["scene/end", "scene/remove Bob"])
def test_the_first_line_after_someone_else_moved_the_focus_is_held_back(start, ann, bob, cy, cause):
    start(ann, bob)
    ann.does(cause)
    assert "your words now go to Gantry Square" in bob.read() and bob.state["scenes"]["focus"] is None
    cy.read()
    assert "a long private pose" in bob.cannot(":finishes a long private pose.") and cy.read() == ""
    bob.does(":shrugs.")


def test_a_rooms_triggers_do_not_run_in_a_scene(game, start, ann):
    game.admin.does(
        "city",
        'trigger/add here = on say "boo" then emit "Echo."',
        'trigger/add here = on command "hum sweetly" then emit "Sweet."',
    )
    assert "Sweet." in ann.does("hum sweetly")
    start(ann)
    assert "Echo." not in ann.does("say Boo.") + game.admin.read()


def test_look_order_and_recap_are_of_the_scene(game, start, ann, bob, cy):
    start(ann, bob)
    ann.does("scene/summary A break-in.", "scene/warning Spiders.", ":waits.")
    screen = bob.does("look")
    assert all(
        each in screen for each in ("The Vault", "A break-in.", "Content warning: Spiders.", "Ann (host)")
    )
    bob.does("order")
    assert [row[0] for row in bob.last[1].rows] == ["Bob", "Ann"] and "Ann waits." in bob.does("recap")
