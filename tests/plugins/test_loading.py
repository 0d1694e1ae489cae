"""Plugins that replace things, fail to load or fail in play."""

import pytest
from django.test import Client

from server.site import Problem
from tests.plugins.guide import FILES
from world.models import Flag


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\nimport nonesuch\n", "line 2: ModuleNotFoundError"),
        ("\n\ndef register(app:\n", "line 3: SyntaxError"),
        ("def register(app):\n    app.command('look')\n", "line 2: TypeError: app.command takes a Command"),
        (
            "def register(app):\n    app.help('two words', '')\n",
            "line 2: ValueError: A help topic is one word",
        ),
        (
            "def register(app):\n    app.trigger_word('effect', 'a {b}', print)\n",
            "line 2: ValueError: There is no slot",
        ),
        ("x = 1\n", "defines no register"),
    ],
)
def test_one_that_fails_to_load_is_named_with_its_line(install, source, cause):
    with pytest.raises(Problem) as raised:
        install(faulty=source)
    assert "'faulty'" in str(raised.value) and "faulty.py" in str(raised.value) and cause in str(raised.value)


def test_a_command_replaces_a_built_in_of_its_name_in_a_ruleset_too(install, ann):
    source = """
        from evennia import Command

        def register(app):
            for name in ("time", "narrate"):
                app.command(type("Cmd", (Command,), {"key": name, "func": lambda self: self.msg("Mine.")}))
    """
    install(mine=source)
    assert "Mine." in ann.does("time") and "Mine." in ann.does("narrate It rains.")


def test_an_alias_takes_only_that_alias_from_a_built_in(install, ann, bob):
    source = """
        from evennia import Command

        def register(app):
            app.command(type("Cmd", (Command,), {"key": "rest", "aliases": ["r"], "func": lambda self: self.msg("Zz.")}))
    """
    install(rest=source)
    assert "Zz." in ann.does("r") and "Hi." in ann.does("page Bob = Hi.")


def test_a_room_cannot_take_a_line_from_a_plugins_command(game, install, ann):
    install("weather")
    game.admin.does("city", 'trigger/add here = on command "forecast doom" then emit "Doom."')
    assert "I smell weather" in (seen := ann.does("forecast doom")) and "[Room] Doom." not in seen


def test_one_that_raises_in_play_is_logged_and_breaks_only_itself(game, install, ann, bob, caplog):
    source = """
        from evennia import Command
        from world.models import Flag
        from world.roleplay.events import LineAdded

        def fail(*args):
            Flag.objects.create(room=0, name=f"half done {Flag.objects.count()}", value=1)
            raise RuntimeError("Oops.")

        def register(app):
            app.listener(LineAdded, fail, in_transaction=True)
            app.listener(LineAdded, lambda event: 1 / 0)
            app.job(lambda: 1 / 0, every=0)
            app.trigger_word("condition", "cursed", lambda now: 1 / 0)
            app.route("cursed/", lambda request: 1 / 0)
            app.command(type("Cmd", (Command,), {"key": "curse", "func": lambda self: 1 / 0}))
    """
    install(cursed=source)
    game.expects_errors = True
    game.admin.does("city", 'trigger/add here = on say "hi" if cursed then emit "One."')
    game.admin.does('trigger/add here = on say "hi" then emit "Two."')
    screen = ann.does("say Hi.")
    assert "Hi." in bob.read() and "Two." in screen and "One." not in screen
    assert not Flag.objects.filter(room=0).exists() and "The plugin 'cursed' failed" in caplog.text
    assert "Something went wrong" in ann("curse") and "ZeroDivision" not in ann.last[0].text
    ann.does("narrate It rains.")
    game.wait("30m")
    assert "Fact 1 is written" in bob.read()
    assert Client(raise_request_exception=False).get("/cursed/").status_code == 500
    assert Client().get("/facts/").status_code == 200


def test_a_ruleset_that_raises_does_not_keep_its_players_out(game, install, monkeypatch):
    install("wrestling")
    game.admin.does("city", "ruleset here = wrestle")
    eve = game.player("Eve", "city", "chargen/quick", "grip Sergeant")
    key = eve.id
    eve.leave()
    game.expects_errors = True
    monkeypatch.setattr("plugins.wrestling.Wrestle.settle", lambda *args: 1 / 0)
    eve = game.login("Eve")
    assert "Gantry Square" in eve.greeting and "The Lobby" in eve.does("home")
    assert Client().get(f"/characters/{key}/").status_code == 200
    game.admin.does("conflict/cancel 1 = Its rules are broken.")
    assert "cancelled: Its rules are broken." in eve.read()


def test_a_listener_in_the_transaction_can_refuse_an_action(install, ann, bob):
    source = """
        from game.refusal import Refusal
        from world.roleplay.events import LineAdded

        def check(event):
            if "Voldemort" in event.words:
                raise Refusal("Not that name.")

        def register(app):
            app.listener(LineAdded, check, in_transaction=True)
    """
    install(taboo=source)
    bob.read()
    assert "Not that name." in ann.cannot("say Voldemort!")
    assert bob.read() == "" and "Voldemort" not in bob.does("recap")


def test_the_guide_has_no_example_that_goes_untried():
    names = {"weather", "coffee", "crier", "bell", "census", "singing", "wrestling", "contribs"}
    assert set(FILES) == {f"plugins/{name}.py" for name in names} | {"server/conf/settings.py"}
