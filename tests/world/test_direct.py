"""Which lines go round Evennia's command handler."""

import pytest
from evennia.commands.cmdset import CmdSet

from commands import talk
from commands.base import Command
from server import inputs


@pytest.fixture
def handled(bob, monkeypatch):
    """The lines that reach Evennia's handler."""
    lines, handler = [], inputs.cmdhandler

    def noting(caller, line, **more):
        lines.append(line)
        return handler(caller, line, **more)

    monkeypatch.setattr(inputs, "cmdhandler", noting)
    return lines


class CmdQuietPose(Command):
    key = "pose"

    def run(self):
        self.reply("Hush.")


class Quiet(CmdSet):
    key = "quiet"

    def at_cmdset_creation(self):
        self.add(CmdQuietPose)


def test_the_games_own_verbs_need_no_handler_and_an_unknown_one_does(bob, handled):
    assert "Bob waves." in bob.does("look", "sheet", "pose waves.")
    bob.mistypes("xyzzy")
    assert handled == ["xyzzy"]


@pytest.mark.parametrize("holder", ["session", "account", "puppet", "room"])
def test_a_foreign_command_set_is_obeyed_wherever_it_is(bob, holder):
    session = bob.session
    holders = {
        "session": session,
        "account": session.account,
        "puppet": session.puppet,
        "room": session.puppet.location,
    }
    holders[holder].cmdset.add(Quiet)
    assert "Hush." in bob("pose waves.")
    holders[holder].cmdset.remove(Quiet)
    assert "Bob waves." in bob("pose waves.")


def test_a_set_that_a_hook_adds_counts_at_once(bob, monkeypatch):
    monkeypatch.setattr(type(bob.session.puppet), "at_cmdset_get", lambda self, **_: self.cmdset.add(Quiet))
    assert "Hush." in bob("pose waves.")


def test_hooks_on_one_of_the_games_own_commands_are_called(bob, monkeypatch):
    after = []
    monkeypatch.setattr(talk.CmdPose, "at_pre_cmd", lambda self: True)
    monkeypatch.setattr(talk.CmdSay, "at_post_cmd", lambda self: after.append(self.args))
    assert "waves" not in bob("pose waves.", "say Hello.")
    assert after == [" Hello."]


def test_a_command_that_another_runs_goes_to_the_handler(bob, handled, monkeypatch):
    monkeypatch.setattr(talk.CmdPose, "run", lambda self: self.session.execute_cmd("say Inner."))
    assert "Inner." in bob("pose waves.")
    assert handled == ["say Inner."]
