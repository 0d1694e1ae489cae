"""What an Evennia developer does without thinking."""

import pytest
from django.test import Client
from evennia import CmdSet, Command, DefaultExit, create_object

from game.refusal import Refusal
from game.registry import RULESETS
from world.stage import rooms


def command(key, answer, doc=None):
    return type(
        "Cmd", (Command,), {"key": key, "__doc__": doc, "func": lambda self: self.msg(answer + self.args)}
    )


def cmdset(*commands):
    return type(
        "Set", (CmdSet,), {"key": "habit", "at_cmdset_creation": lambda self: self.add(list(commands))}
    )


def character(player):
    return rooms.lookup(player.id)


def test_the_dice_contrib_plays_and_leaves_help_whole(install, ann, bob):
    install("contribs")
    assert "Total result is" in ann.does("dice 2d6 + 1") and "Total result is" in bob.read()
    assert "dice" in ann.does("help all") and "dice[/switch] <nr>d<sides>" in ann.does("help dice")
    assert "roll dice" in Client().get("/help/").text


def test_the_multidescer_contrib_sets_the_description_that_others_see(install, ann, bob):
    install("contribs")
    ann.does("+desc rain = Wet through.", "+desc/set rain")
    assert "Wet through." in bob.does("look Ann")
    assert "Dry." in ann.does("desc me = Dry.", "look me")


def test_the_red_button_contrib_can_be_seen_and_pushed(ann):
    path = "evennia.contrib.tutorials.red_button.RedButton"
    create_object(path, "red button", location=character(ann).location, nohome=True)
    assert "You see: tower, red button" in ann.does("look") and "glass lid" in ann.does("look red")
    assert "glass lid" in ann.does("push button")


@pytest.mark.parametrize(
    "doc", [None, "", "One line.", "Usage: x <y>", "Do it.\n\nUsage:\n  |wx|n <y>\n\nSwitches:\n  a - b"]
)
def test_any_docstring_is_help(ann, doc):
    character(ann).cmdset.add(cmdset(command("xyzzy", "", doc)))
    assert "xyzzy" in ann.does("help all")
    assert "Help: xyzzy" in (screen := ann.does("help xyzzy")) and "|w" not in screen


def test_keys_with_a_prefix_or_a_space_are_reached_and_the_longest_wins(ann):
    character(ann).cmdset.add(
        cmdset(command("@foo", "Foo", "Foos."), command("look under", "Dust"), command("@who", "Us"))
    )
    assert "Foo x" in ann.does("@foo x") and "Foo" in ann.does("foo") and "Foos." in ann.does("help @foo")
    assert "Dust bed" in ann.does("look under bed") and "Gantry Square" in ann.does("look")
    assert "Us" in ann.does("@who") and "Who is on" in ann.does("who")


@pytest.mark.parametrize("holder", ["room", "object", "carried", "account"])
def test_a_command_set_works_wherever_it_is_put(ann, bob, holder):
    me = character(ann)
    holders = {
        "room": lambda: me.location,
        "object": lambda: create_object(key="lever", location=me.location, nohome=True),
        "carried": lambda: create_object(key="wand", location=me, nohome=True),
        "account": lambda: me.account,
    }
    holders[holder]().cmdset.add(cmdset(command("push button", "Click."), command("time", "Late.")))
    assert "Click." in ann.does("push button") and "Late." in ann.does("time")
    ann.does("home")
    if holder in ("carried", "account"):
        assert "Click." in ann.does("push button")
    else:
        ann.mistypes("push button")


def test_setting_the_key_renames_a_character_everywhere(game, ann, bob):
    ann.does("attack Bob/physical")
    with game.committing():
        character(ann).key = "Annabel"
    assert all("Annabel" in bob.does(line) for line in ("finger Ann", "sheet Ann", "conflict", "look"))
    with pytest.raises(Refusal, match="is taken"):
        character(ann).key = "Bob"
    assert "Annabel says" in ann.does("say Still me.")


def test_db_desc_is_the_description(ann, bob):
    character(ann).db.desc = "Tall."
    assert "Tall." in bob.does("look Ann") and "Tall." in bob.does("finger Ann")
    ann.does("desc me = Short.")
    assert character(ann).db.desc == "Short."
    del character(ann).db.desc
    assert "No description yet" in bob.does("look Ann")


def test_an_exits_lock_shows_to_those_whom_it_stops(game, ann, bob):
    door = rooms.lookup(rooms.exits_by_name(character(ann).location.id)["north"].id)
    door.locks.add(f"traverse:id({bob.id})")
    door.db.err_traverse = "Members only."
    assert "north (locked)" in ann.does("look") and "Members only." in ann.cannot("north")
    assert "north (locked)" not in bob.does("look") and "locked" in game.admin.does("examine Gantry")
    bob.does("north")


def test_a_plain_evennia_exit_is_an_exit(game, ann):
    create_object(
        DefaultExit,
        key="gap",
        location=character(ann).location,
        destination=rooms.lookup(rooms.lobby()),
        nohome=True,
    )
    assert "gap (The Lobby)" in ann.does("look") and "is locked" in game.admin.does("city", "lock gap")
    game.admin.does("unlock gap")
    assert "The Lobby" in ann.does("gap")


def test_the_sheet_handler_reads_copies_and_edits_in_a_transaction(game, ann):
    sheets, rocket = character(ann).sheets, RULESETS["rocket"]
    sheets.get(rocket).orders = 1
    with pytest.raises(KeyError), sheets.edit(rocket) as sheet:
        sheet.orders = 2
        raise KeyError
    assert sheets.get("rocket").orders is None and sheets.get("office") is None
    with game.committing(), sheets.edit(rocket) as sheet:
        sheet.orders = 3
    assert character(ann).sheets.get("rocket").orders == ann.state["sheet"]["orders"] == 3
