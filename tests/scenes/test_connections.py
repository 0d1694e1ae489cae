"""Each connection has its own focus, and nothing that happens elsewhere sends its line to another audience."""

import pytest

from tests.world.test_client_requests import send
from world.presence import arrivals
from world.roleplay import scenes, speech
from world.roleplay.misdirection import Misdirected
from world.stage import connections

pytestmark = pytest.mark.slow

__all__ = ["send"]


@pytest.fixture
def phone(game, bob):
    """Bob's second connection."""
    return game.login("Bob")


def test_two_connections_each_speak_in_and_read_their_own_scene(start, ann, bob, phone, cy):
    key = start(ann, bob)
    assert "busy" not in cy.does("look").replace("Ann (busy)", "")
    assert (bob.state["scenes"]["focus"], phone.state["scenes"]["focus"]) == (key, None)
    phone.read()
    assert phone.does("say Out loud.") == cy.read() == 'Bob says, "Out loud."'
    assert ann.read() == bob.read() == ""
    assert bob.does("say Psst.") == ann.read() == f'[Scene {key}] Bob says, "Psst."'
    assert phone.read() == cy.read() == ""
    ann.does("narrate The vault is open.")
    assert "challenge #" in bob.read() and phone.read() == ""


def test_a_connections_focus_stays_when_the_other_turns_or_walks(start, ann, bob, phone, cy):
    key = start(ann, bob)
    phone.does(f"scene {key}")
    assert "Bob is busy" in cy.read()
    phone.does("scene room", f"scene {key}", "home")
    assert (bob.state["scenes"]["focus"], phone.state["scenes"]["focus"]) == (key, None)
    bob.does(":whispers on.")
    assert "whispers on" in ann.read() and "whispers on" not in phone.read()


def test_one_command_elsewhere_borrows_only_its_own_connection(start, ann, bob, phone):
    key = start(ann, bob)
    phone.read()
    bob.does("scene room = say Aloud.")
    assert "Aloud." in phone.read()
    phone.does(f"scene {key} = say Quietly.")
    assert "Quietly." in bob.read()


@pytest.mark.parametrize("cause", ["scene/leave", "scene/end"])
def test_a_line_comes_back_when_the_other_connection_is_done_with_its_scene(start, bob, phone, cy, cause):
    key = start(bob)
    phone.does(f"scene {key}", cause, "say Fine here.")
    assert "on another connection" in bob.read()
    cy.read()
    assert ":tells a secret." in bob.cannot(":tells a secret.") and cy.read() == ""
    bob.does(":shrugs.")


def test_each_connection_that_lost_its_scene_gets_its_own_line_back(start, ann, bob, phone, cy):
    phone.does(f"scene {start(ann, bob)}")
    ann.does("scene/remove Bob")
    bob.cannot(":tells one secret.")
    bob.does(":shrugs.")
    phone.cannot(":tells another secret.")
    assert "secret" not in cy.read()


@pytest.mark.parametrize(
    ("mover", "line"),
    [
        ("staff", ":tells a secret."),
        ("trigger", "say A secret."),
        ("other device", "emit A secret."),
        ("staff", "ooc A secret."),
        ("trigger", "narrate A secret is told."),
        ("other device", "whisper Cy = A secret."),
        ("staff", "scene room = :tells a secret."),
        ("other device", "challenge Cy/social = A secret."),
        ("other device", "pose/edit waits = tells a secret"),
    ],
)
def test_a_line_for_the_room_that_one_was_moved_from_comes_back(game, ann, bob, phone, cy, mover, line):
    cy.does(":waits.")
    bob.does(":waits.", "home")
    phone.does("look")
    if mover == "staff":
        game.admin.does("teleport Bob = Gantry Square")
    elif mover == "trigger":
        game.admin.does('trigger/add here = on command "shoo" then move actor city')
        phone.does("shoo")
    else:
        phone.does("city")
    assert bob.state["room"]["name"] == "Gantry Square"
    screen = bob.cannot(line)
    assert "not sent" in screen and line.removeprefix("scene room = ") in screen
    assert "secret" not in cy.read()
    bob.does(line)
    assert "secret" in cy.read()


def test_looking_at_the_new_room_settles_where_words_go_but_not_for_lines_typed_ahead(game, bob):
    game.admin.does("teleport Bob = The Lobby")
    bob.does("look")
    with game.committing():
        bob.session.data_in(text=[["say Typed before."], {"at": game.time - 1}])
    assert "not sent" in bob.read()
    bob.does("say Typed after.")


def test_a_line_that_one_command_hands_to_another_keeps_its_time(game, bob):
    bob.cannot("scene 99")
    with game.committing():
        bob.session.data_in(text=[["who"], {"at": game.time - 1}])
        with connections.acting(bob.session):
            bob.session.execute_cmd("say Typed before.")
    assert "not sent" in bob.read()


def test_a_plugin_that_speaks_in_the_scene_is_held_back_too(game, start, ann, bob, cy):
    start(ann, bob)
    ann.does("scene/end")
    who = bob.session.puppet.person
    with game.committing(), connections.acting(bob.session), pytest.raises(Misdirected):
        speech.say(who, scenes.current(who.id), "A secret.")
    assert "secret" not in cy.read()


def test_a_client_that_drops_and_comes_back_to_another_focus_gets_its_line_back(
    game, start, ann, bob, phone, cy
):
    start(ann, bob)
    phone.does("scene room")
    bob.leave()
    assert "not sent" in game.login("Bob").cannot(":tells a secret.") and "secret" not in cy.read()


def test_switching_character_takes_up_that_characters_focus(start, ann, bob):
    key = start(ann, bob)
    bob.does("alts/new Robin", "switch Robin", "say In the lobby.")
    assert bob.state["scenes"]["focus"] is None and "lobby" not in ann.read()
    bob.does("switch Bob", "say Back.")
    assert bob.state["scenes"]["focus"] == key and "Back." in ann.read()


def test_a_focus_that_a_crash_left_on_a_lost_scene_is_sent_back(game, start, ann, bob, cy):
    start(ann, bob)
    in_the_portal = bob.session.get_sync_data()["remembered"]
    ann.does("scene/remove Bob")
    bob.session.load_sync_data({"remembered": in_the_portal})
    with game.committing():
        arrivals.resumed(bob.session.puppet.person, bob.session)
    assert "not sent" in bob.cannot(":tells a secret.") and "secret" not in cy.read()


@pytest.mark.parametrize("request_", [{"name": "speak", "way": "pose"}, {"name": "line"}])
def test_a_browsers_line_goes_to_the_scene_that_it_names_or_comes_back(
    game, send, start, ann, bob, cy, request_
):
    key, square = start(ann, bob), bob.state["room"]["id"]
    bob.does("scene room")
    assert "refusal" not in send(bob, **request_, text=":tells a secret.", scene=key, room=square)
    assert "a secret" in ann.read()
    ann.does("scene/end")
    assert "not sent" in send(bob, **request_, text=":tells a secret.", scene=key, room=square)["refusal"]
    bob.does("home")
    assert "not sent" in send(bob, **request_, text=":tells a secret.", scene=0, room=square)["refusal"]
    assert "secret" not in cy.read() + ann.read() + game.admin.does("recap")


def test_a_line_typed_ahead_of_a_door_that_was_locked_comes_back(game, bob, cy):
    game.admin.does("city", "lock east")
    bob.cannot("east")
    with game.committing():
        bob.session.data_in(text=[["say A secret."], {"at": game.time - 0.01}])
    assert "not sent" in bob.read() and "secret" not in cy.read()


def test_a_bare_page_goes_to_whom_its_own_connection_last_paged(game, ann, bob, phone, cy):
    bob.does("page Ann = Listen.")
    game.wait("1m")
    phone.does("page Cy = Hello.")
    game.wait("1m")
    bob.does("page A secret.")
    assert "secret" in ann.read() and "secret" not in cy.read()


@pytest.mark.parametrize(
    ("verb", "by_the_phone"), [("reply", False), ("page/reply", False), ("page", False), ("page", True)]
)
def test_an_answer_comes_back_if_another_page_came_while_it_was_typed(
    game, ann, bob, phone, cy, verb, by_the_phone
):
    ann.does("page Bob = Well?")
    game.wait("1m")
    phone.does("page Cy = Hello.") if by_the_phone else cy.does("page Bob = Hello.", "page Bob = Hello?")
    game.wait("2m")
    assert f"{verb} A secret." in bob.cannot(f"{verb} A secret.")
    assert "secret" not in ann.read() + cy.read()
    bob.does(f"{verb} For the latest.")
    assert "For the latest." in cy.read()


def test_a_reply_to_a_new_page_is_sent_once_the_last_exchange_is_over(game, ann, bob, cy):
    ann.does("page Bob = Well?")
    bob.does("reply Yes.")
    game.wait("1h")
    cy.does("page Bob = Hello.")
    game.wait("1m")
    bob.does("reply Hello, Cy.")
    assert "Hello, Cy." in cy.read()
