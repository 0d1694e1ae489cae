"""What the web client sends is done once, and to the state that its player saw."""

import itertools
import json

import pytest

from server.client import requests

_ids = itertools.count()


@pytest.fixture
def send(game):
    def send(player, name, key=None, **values):
        with game.committing():
            requests.take(
                player.session, json.dumps({"id": key or str(next(_ids)), "name": name, "values": values})
            )
        return player.state["receipt"]

    return send


def test_a_request_is_done_once_unless_it_was_refused(send, ann, bob):
    assert "Write something" in send(ann, "page_by_name", "same", to="Bob", text=" ")["refusal"]
    for _ in range(2):
        assert send(ann, "page_by_name", "same", to="Bob", text="Psst.") == {"id": "same"}
    assert bob.read().count("Psst.") == 1


def test_a_stale_move_is_refused(send, ann, bob):
    ann.does("attack Bob/physical")
    seen = ann.state["conflict"]
    move = {
        "text": "bid all",
        "scene": 0,
        "conflict": seen["id"],
        "version": f"{seen['events']} {seen['phase']}",
    }
    bob.does("bid all")
    assert "moved on" in send(ann, "line", **move)["refusal"]
    assert ann.state["conflict"]["sides"][0]["dice"] == 1


def test_nobody_reads_or_changes_what_is_not_theirs(send, ann, bob):
    ann.does("scene/start Secret", ":hides the key.")
    scene = ann.state["scenes"]["focus"]
    number = send(ann, "story", scene=scene)["answer"]["lines"][-1]["number"]
    bob.does("scene/start Other")
    for name in (
        "story",
        "scene_details",
        "turn_to",
        "one_line",
        "offers",
        "rewrite",
        "take_back",
        "nothing",
    ):
        receipt = send(bob, name, scene=scene, number=number, text="x", joins=True)
        assert receipt["refusal"] and "key" not in str(receipt), name
    assert "out of date" in send(bob, "letter", number="one")["refusal"]


def test_home_says_whose_move_it_is_in_the_room(send, ann, bob):
    bob.does("narrate The vault is shut.")
    ann.does("challenge Bob/physical = It is open.")
    assert "your move" in str(send(bob, "home")) and "in a conflict" in str(send(ann, "home"))
