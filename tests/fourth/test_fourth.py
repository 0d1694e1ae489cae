import sys

from game.registry import RULESETS
from tests import fourth
from world.core import transactions


def test_a_fourth_ruleset_needs_only_its_rules_its_verbs_and_a_line_in_the_registry(game, monkeypatch):
    monkeypatch.setitem(RULESETS, "wrestle", fourth.RULES)
    monkeypatch.setitem(sys.modules, "commands.wrestle", fourth)
    monkeypatch.setattr(sys.modules["commands"], "wrestle", fourth, raising=False)
    transactions.clear_caches()
    game.admin.does("city", "ruleset here = wrestle", "tune wrestle.rest = 2h")
    ann = game.player("Ann", "city", "chargen/quick")
    bob = game.player("Bob", "city", "chargen/set muscle = 1", "chargen/done")
    assert "grunt" in ann.does("grip Bob")
    assert "One grunt each" in ann("grunt", "grunt")
    assert [side["dice"] for side in ann.conflict["sides"]] == [4, 1]
    game.wait("10m")
    loser = bob if ann.conflict["winner"] == "Ann" else ann
    assert "tired" in loser.does("sheet") and "Verified" in ann.does("verify")
    game.wait("2h")
    assert "Your arm is rested." in loser.read()
    assert "Add a die." in ann.does("help grunt")
    ann.does("grip Sergeant", "ready")
    assert ann.conflict["phase"] == "closed"
