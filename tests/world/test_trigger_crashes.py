"""Each effect that an action sets off happens once, wherever the Server is killed."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from world.models import Firing, Flag
from world.triggers import firing

EFFECTS = 'add 1 to count; lock north; emit "Ding."; add 10 to count'


def count():
    return Flag.objects.filter(name="count").values_list("value", flat=True).first() or 0


@pytest.fixture
def killed(monkeypatch):
    """Do something, as a Server would that died after so many effects and is then started again."""

    def killed(action, after):
        run, do, done = firing._run, firing._do, []

        class Killed(BaseException):
            pass

        def dying_do(*arguments):
            if len(done) == after:
                raise Killed
            done.append(do(*arguments))
            return done[-1]

        def dying_run(*arguments):
            with pytest.raises(Killed):
                run(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(firing, "_do", dying_do)
            patch.setattr(firing, "_run", dying_run)
            action()
        assert Firing.objects.count() == 1

    return killed


@pytest.mark.parametrize("after", range(4))
def test_a_kill_at_any_effect_neither_drops_nor_repeats_one(game, bea, killed, after):
    bea.does(f'trigger/add on say "ring" if counter count is 0 then {EFFECTS}')
    killed(lambda: bea.does("say ring"), after)
    heard = sum("Ding." in str(each) for each in bea.last)
    game.tick()
    game.tick()
    assert heard + bea.read().count("Ding.") == 1
    assert count() == 11 and not Firing.objects.exists()
    assert "locked" in bea.cannot("north")


@pytest.mark.parametrize("event", ["challenge", "resolve", "enter", "every 1h", "hour 10"])
def test_every_kind_of_event_is_stored_with_its_cause(game, bea, ann, killed, event):
    ann.does("den")
    bea.does(f"trigger/add on {event} then add 1 to count")
    causes = {
        "challenge": lambda: ann.does("attack Bea/physical"),
        "resolve": lambda: ann.does("attack Bea/physical", "concede"),
        "enter": lambda: ann.does("north", "south"),
    }
    killed(causes.get(event, lambda: game.wait("1h")), 0)
    assert count() == 0
    game.tick()
    assert count() == 1


def test_an_effect_that_keeps_killing_the_server_is_dropped(game, bea, killed):
    bea.does('trigger/add on say "ring" then add 1 to count')
    for action in (lambda: bea.does("say ring"), game.tick, game.tick):
        killed(action, 0)
    game.tick()
    assert count() == 0 and not Firing.objects.exists()


def test_an_action_that_sets_nothing_off_stores_nothing(bea):
    bea.does('trigger/add on say "ring" if flag armed then emit "Ding."')
    with CaptureQueriesContext(connection) as queries:
        bea.does("say Hello.", "say ring")
    assert not [each for each in queries if "world_firing" in each["sql"]]
