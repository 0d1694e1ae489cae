"""What staff have removed stays removed when the database goes back to a backup."""

from contextlib import contextmanager

import pytest
from django.db import transaction

from server import removals
from tests.stage import forget_everything
from world.models import Ban, ConflictRow, Fact, Statement, Utterance

pytestmark = pytest.mark.slow

SLUR = "The mayor is a zzyzx."


@pytest.fixture(autouse=True)
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(removals, "_file", lambda: tmp_path / "removals")
    return tmp_path / "removals"


@pytest.fixture
def bob(game):
    return game.player("Bob", "city", "chargen/quick bruiser")


@contextmanager
def lost_to_a_restore(game):
    """The database goes back to where this block began, and the file does not."""
    game.admin.does("look")
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    forget_everything()


def start(game):
    game.time += 1
    with game.committing():
        return removals.reconcile()


def copies():
    """Where the words are, other than a void fact's copy for staff."""
    return [
        *(
            each
            for model in (Fact, Utterance, Statement)
            for each in model.objects.filter(text__contains="zzyzx")
        ),
        *ConflictRow.objects.filter(document__contains="zzyzx"),
    ]


@pytest.mark.parametrize("line, for_staff", [("fact/erase 1", ""), ("fact/void 1 = Rude.", SLUR)])
@pytest.mark.parametrize("before, after", [("30m", "1s"), ("1s", "30m")], ids=["a fact", "a narration"])
def test_a_text_is_removed_again_once(game, bob, file, line, for_staff, before, after):
    bob.does(f"narrate {SLUR}")
    game.wait(before)
    with lost_to_a_restore(game):
        game.wait(after)
        game.admin.does(line)
    assert copies() and "zzyzx" not in file.read_text()
    assert start(game) and not copies() and Fact.objects.get().withheld == for_staff
    game.wait("1h")
    assert not start(game) and not copies()


def test_a_conflict_over_the_text_is_cancelled(game, bob):
    ann = game.player("Ann", "city", "chargen/quick burglar")
    bob.does(f"narrate {SLUR}")
    ann.does("challenge Bob/physical = He is not.")
    with lost_to_a_restore(game):
        ann.does("concede")
        game.wait("30m")
        game.admin.does("fact/erase 1")
    assert start(game) and not copies() and not ConflictRow.objects.get().is_open


def test_a_purge_is_done_again_once_and_can_then_be_lifted(game, bob):
    bob.does(f"narrate {SLUR}")
    game.wait("30m")
    with lost_to_a_restore(game):
        game.admin.does("rename Bob = Robert", "purge/confirm Robert = Spam.")
    assert start(game) and not copies() and Ban.objects.get().reason == "Spam."
    Ban.objects.all().delete()
    assert not start(game) and not Ban.objects.exists()


def test_what_has_been_given_the_same_id_is_left_alone(game, bob):
    with lost_to_a_restore(game):
        game.player("Troll")
        bob.does(f"narrate {SLUR}")
        game.wait("30m")
        game.admin.does("fact/erase 1", "purge/confirm Troll = Spam.")
    game.wait("1m")
    game.player("Troll")
    game.login("Bob").does("narrate The well is dry.")
    game.wait("30m")
    assert not start(game) and not Ban.objects.exists() and Fact.objects.get().text == "The well is dry."


def test_removals_from_before_the_file_are_noted_at_a_start_and_a_torn_line_does_no_harm(game, file):
    game.admin.does(f"fact/add {SLUR}")
    with lost_to_a_restore(game):
        game.admin.does("fact/erase 1")
        file.write_text('\n{"action":"pur')
        assert not start(game)
    assert start(game) and not copies()
