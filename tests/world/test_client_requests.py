"""What the web client sends is done once, and to the state that its player saw."""

import itertools
import json

import pytest

from server.web.client import dispatch, receipts
from world.core.transactions import transaction
from world.models import Profile

_ids = itertools.count()


@pytest.fixture
def send(game):
    def send(player, name, key=None, **values):
        with game.committing():
            dispatch.take(
                player.session, json.dumps({"id": key or str(next(_ids)), "name": name, "values": values})
            )
        return player.state["receipt"]

    return send


def test_a_request_is_done_once_unless_it_was_refused(send, ann, bob):
    assert "Write something" in send(ann, "send_page", "same", to="Bob", text=" ")["refusal"]
    for _ in range(2):
        assert send(ann, "send_page", "same", to="Bob", text="Psst.") == {"id": "same"}
    assert bob.read().count("Psst.") == 1


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("\ufdfa" * 9990, "the most is 48,000"),
        ("a" + "\u0316\x01" * 31, "over 30 accents"),
        ([{"deep": "a" + "\u0316" * 31}], "over 30 accents"),
    ],
    ids=["ligatures", "marks", "nested"],
)
def test_a_request_that_would_be_slow_to_fold_is_refused(send, ann, bob, text, limit):
    assert limit in send(ann, "page_by_name", to=text, text="Psst.")["refusal"]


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


class Crash(BaseException):
    """Stands for the Server being killed."""


def _note(character):
    with transaction():
        Profile.objects.filter(pk=character).update(doing="noting")


def _save_as_evennia_does(character):
    Profile.objects.filter(pk=character).update(doing="walking")


@pytest.mark.parametrize("first_write", [_note, _save_as_evennia_does])
def test_a_command_cut_short_after_a_write_is_neither_confirmed_nor_run_again(send, ann, bob, first_write):
    def cut_short():
        first_write(ann.id)
        raise Crash

    with pytest.raises(Crash):
        receipts.do_command(ann.id, "same", cut_short)
    assert send(ann, "line", "same", text="say Hello.", scene=0)["refusal"] == receipts.INTERRUPTED
    assert "Hello." not in bob.read()


def test_a_command_cut_short_after_its_line_is_confirmed(game, send, ann, bob):
    def cut_short():
        ann.does("say Hello.")
        raise Crash

    with pytest.raises(Crash):
        receipts.do_command(ann.id, "same", cut_short)
    assert send(ann, "line", "same", text="say Hello.", scene=0) == {"id": "same"}
    assert bob.read().count("Hello.") == 1


def test_an_action_cut_short_between_two_saves_is_done_whole_when_sent_again(send, ann, bob):
    def cut_short():
        _note(ann.id)
        raise Crash

    with pytest.raises(Crash):
        receipts.do_action(ann.id, "same", cut_short)
    assert Profile.objects.get(pk=ann.id).doing == ""
    assert send(ann, "send_page", "same", to="Bob", text="Psst.") == {"id": "same"}
    assert "Psst." in bob.read()


def test_a_walk_that_is_sent_again_answers_with_the_same_place(send, ann):
    first = send(ann, "line", "same", text="home", scene=0)
    assert first["answer"] == {"scene": 0, "room": ann.state["room"]["id"]}
    assert send(ann, "line", "same", text="home", scene=0) == first
