"""No room sees or swallows a line that the game would have carried out."""

import json
from pathlib import Path

import pytest

from game import worldfile
from game.triggers.parsing import parse
from server.web.client import dispatch
from tests.stage import PASSWORD
from world.core import settings, ticker
from world.models import RoomReview
from world.triggers import clashes, editing
from world.worldfiles import importing, planning, starter


def stored(game, bea, *verbs):
    """Store triggers without today's checks, as an earlier release would have."""
    with game.committing():
        for verb in verbs:
            source = f'on command "{verb}" then emit "Heard {{words}}"'
            editing.create(bea.session.puppet.person, bea.state["room"]["id"], source)


@pytest.fixture
def ann(ann, bea):
    ann.does("den")
    return ann


def test_a_room_reads_nothing_that_may_have_been_meant_for_the_game(game, bea, ann):
    ann.does("channel/create Guild", "channel/addcom gu = Guild")
    lines = [
        *(f"{verb} {PASSWORD} = short" for verb in ("email", "emial", "@password", "passwd", "anything")),
        *(f"{verb} Ann {PASSWORD}" for verb in ("connect", "conect", "co", "create", "craete", "pasword")),
        *(f"{verb} Nobody hush" for verb in ("whisper", "w", "wisper", "p", "pgae", "pafe", "/msg", "pemit")),
        *(f"{verb} hush" for verb in ("pub", "pbu", "gu", "+guild", "guild", "giuld", "mute", "veto")),
    ]
    stored(game, bea, *{f"{line.split()[0].lstrip('+@')} <words>" for line in lines})
    for line in lines:
        assert "Heard" not in ann.types(line), line
    assert "Heard" not in bea.read()
    assert "Heard dust" in ann.does("anything dust")


@pytest.mark.parametrize("verb", ["rub", "put", "read", "move", "search", "open", "collect", "wave"])
def test_ordinary_verbs_still_take_words(bea, ann, verb):
    assert "Warning" not in bea.does(f'trigger/add on command "{verb} <words>" then emit "Heard {{words}}"')
    assert "Heard the lamp" in ann.does(f"{verb} the lamp")


def test_a_fixed_phrase_is_the_rooms_only_when_the_game_refuses_it(bea):
    for phrase in ("roll barrel", "answer phone", "summon demon", "roll 2d6"):
        said = bea.does(f'trigger/add here = on command "{phrase}" then emit "The room answers."')
        assert f"The game's own '{phrase.split()[0]}' comes first" in said
    for phrase in ("roll barrel", "answer phone", "summon demon"):
        assert "The room answers." in bea.does(phrase)
    assert "The room answers." not in bea.does("roll 2d6")


def test_a_verb_that_could_never_run_is_refused(bea):
    for verb in ("email <words>", "emial <words>", "w <words>", "say friend", "ignore Bea", "pull = <words>"):
        assert "room's own" in bea.cannot(f'trigger/add here = on command "{verb}" then emit "No."'), verb


def test_a_fixed_phrase_hides_no_refusal_that_matters(game, bea, ann):
    stored(game, bea, "roll 2d6", "say hello", "veto #9", "bid wings", "mute nobody", "gag nobody")
    game.admin.does("teleport Den")
    game.admin.cannot("mute nobody")
    ann.does("attack Bea/physical")
    for line in ("veto #9", "bid wings", "gag nobody"):
        ann.cannot(line)
    game.admin.does("mute Ann = 1h")
    for line in ("roll 2d6", "say hello"):
        assert "muted" in ann.cannot(line)
    assert "Heard" not in bea.read()


@pytest.mark.parametrize("line", ["appeal 7", "go nowhere", "burn 1"])
def test_a_button_is_never_the_rooms(game, bea, ann, line):
    def send(**values):
        request = {"id": str(values), "name": "line", "values": {"text": line, "scene": 0, **values}}
        with game.committing():
            dispatch.take(ann.session, json.dumps(request))
        return ann.state["receipt"]

    stored(game, bea, line)
    assert send()["refusal"] and "Heard" not in bea.read()
    assert "refusal" not in send(is_typed=True) and "Heard" in bea.read()


def test_after_the_upgrade_an_author_is_told_once_of_what_is_silenced(game, bea):
    stored(game, bea, "email <words>", "pull lever")
    assert "must type 'go news'" in bea.does("open news = Attic")
    assert bea.does("trigger/list").count("It never runs") == 1
    RoomReview.objects.create(room=bea.state["room"]["id"])
    bea.leave()
    ticker._last_run.clear()
    game.tick()
    told = (bea := game.login("Bea")).greeting
    assert "email <words>" in told and "go news" in told and "pull lever" not in told
    game.wait("2h")
    assert "email <words>" not in bea.read()


def test_a_world_file_with_the_games_verbs_loads_with_warnings(game):
    world = worldfile.read(b"""
        [rooms.hut]
        name = "Hut"
        exits = [{ name = "about", to = "hut" }, { name = "zone", to = "hut" }, { name = "door", to = "hut" }]
        triggers = ['on command "roll <words>" then emit "No."', 'on command "news" then emit "No."']
    """)
    warned = [each.split(": ")[1] for each in planning.plan(world).listing() if each.startswith("Warning")]
    assert warned == [f"rooms.hut.{each}" for each in ("exits[1]", "exits[2]", "triggers[1]", "triggers[2]")]
    with game.committing():
        importing.apply(world)
    assert "Warning: It never runs" in game.admin.does("teleport Hut", "trigger/list")


@pytest.mark.parametrize("path", [starter.WORLD, Path(starter.WORLD).with_name("liner.toml")])
def test_every_verb_of_a_shipped_world_reaches_its_room(game, bea, ann, path):
    world = worldfile.read(path.read_bytes(), settings=settings.declared())
    assert not clashes.in_world(world)
    verbs = {parse(each).verb for room in world.rooms.values() for each in room.triggers} - {""}
    assert verbs
    stored(game, bea, *verbs)
    for verb in verbs:
        assert "Heard" in ann.does(verb.replace("<number>", "7").replace("<words>", "water")), verb
