"""A move costs little more in a crowd, and what each bystander is offered stays right."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import engine
from game.registry import RULESETS
from world.characters import sheet_store
from world.conflicts import playing
from world.core import transactions
from world.models import ConflictRow


def test_a_move_reads_and_works_out_no_more_in_a_crowd(game, ann, bob, cy, monkeypatch):
    calls = []
    for module, name in ((engine, "_work_out_options"), (sheet_store, "decode")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, real=real: calls.append(real) or real(*args))

    def cost(player, line):
        calls.clear()
        transactions._changed.clear()  # as a real commit does
        with CaptureQueriesContext(connection) as queries:
            player.does(line)
        return len(queries), len(calls)

    def costs():
        opening, _ = cost(ann, "attack Bob/physical = Down he goes.")
        found = [opening, cost(ann, "bid all"), cost(cy, "pass"), cost(ann, "ready")]
        with game.committing():
            playing.cancel(ConflictRow.objects.get(is_open=True).pk, "that will do.")
        return found

    costs()  # fills the caches
    few = costs()
    crowd = [game.player(name, "city", "chargen/quick burglar") for name in ("Di", "Ed", "Flo", "Gus")]
    costs()
    assert costs() == few
    assert all(each.conflict["phase"] == "closed" for each in crowd)


def test_a_bystander_is_sent_what_working_it_out_afresh_would_give(game, ann, bob, cy, monkeypatch):
    di, ed = game.player("Di", "city"), game.player("Ed", "city", "chargen/quick burglar")

    def check(player, line):
        player.does(line)
        for each in (cy, di, ed):
            sent = each.conflict["options"]
            with monkeypatch.context() as patch:
                patch.setattr(RULESETS["rocket"], "leaves_bystanders_alone", False)
                each.does("conflict")
            assert each.conflict["options"] == sent

    game.wait("1d")
    bob.does("narrate The vault is shut.")
    check(ann, "challenge Bob/physical = The vault is open.")
    check(bob, "agree")
    check(cy, "pass")
    assert cy.conflict["moves"] == ["support", "lend"]
    assert di.conflict["moves"] == []

    di.does("chargen/quick bruiser")
    game.admin.does("sheet/set Cy/physical = Tall, Strong")
    check(ann, "bid Climber")
    assert di.conflict["moves"] == ["support", "lend", "pass"]
    assert cy.conflict["moves"] == ["support"]

    game.admin.does("tune guard.newcomer = 1m")  # the principals' accounts are older than that
    check(bob, "bid Brawler")
    assert "lend" not in di.conflict["moves"]
    game.wait("61s")
    check(bob, "bid Iron Jaw")
    assert "lend" in di.conflict["moves"]

    check(di, "lend Ann = Old Revolver")
    check(cy, "support Bob = Tall")


def test_history_is_paged(ann):
    for _ in range(21):
        ann.does("attack Sergeant/social", "concede")
    assert "history Ann = 2" in ann.does("history")
    assert ann.does("history Ann = 2").count("Sergeant Pike") == 1
