"""Seeded random play with the record's verbs. Nothing may be logged as an error, and nothing may be left open."""

import json
import random

import pytest
from django.db.models import Max

from game.redaction import VETOED
from world.models import ConflictRow, Fact, Question, SheetRow, Statement, Utterance

NAMES = ["Ann", "Bob", "Cy", "Di"]
LINES = [
    *["narrate {text}", "challenge #{claim}/physical = {text}", "agree", "bid all", "ready", "fight"] * 4,
    *["cite #{claim} = {fact}", "appeal {fact}", "challenge fact {fact}/physical = {text}"] * 2,
    *["answer {question} = yes", "answer {question} = no", "veto #{claim}", "stakes {text}"] * 2,
    *["emit {text}", "narrate/change {fact} = {text}", "cite {name} = {fact}", "fact/cite {fact} = {other}"],
    *["fact/veto {fact}", "fact/withdraw {fact}", "cite/withdraw", "object #{claim}", "object"],
    *["refuse", "concede", "withdraw", "pose/edit bridge = {name}", "support {name} = Brawler", "veto"],
    *["questions", "fact {fact}", "block {name}", "unblock {name}", "unblock {name}", "scene room"],
]
STAFF_LINES = [
    "fact/add {text}",
    "fact/lock {fact}",
    "veto/undo fact {fact}",
    "veto/undo #{claim}",
    "fact/unlock {fact}",
    "fact/void {fact} = No.",
    "conflict/cancel {conflict} = No.",
    "answer {question} = yes",
    "answer {question} = no",
]


def fill(luck, line):
    def recent(rows):
        return max(1, (rows.aggregate(last=Max("pk"))["last"] or 1) - luck.choice([0, 0, 1, 2]))

    return line.format(
        name=luck.choice(NAMES),
        text=f"{luck.choice([*NAMES, 'A cart'])} crosses bridge {luck.randrange(3)}.",
        claim=recent(Utterance.objects.filter(kind__in=("narrate", "emit"))),
        fact=recent(Fact.objects),
        other=luck.randint(1, recent(Fact.objects)),
        question=recent(Question.objects),
        conflict=recent(ConflictRow.objects),
    )


def check_each_fact_has_one_state():
    standing = Fact.objects.standing()
    assert not standing.filter(statement__namings__veto="cast").exists()
    assert not standing.filter(statement__questions__outcome="yes").exists()
    histories = [each.origin or each.pk for each in standing]
    assert len(histories) == len(set(histories))
    looked_at = ConflictRow.objects.filter(is_open=True, appeals__isnull=False).values_list("appeals", "pk")
    contested = Fact.objects.exclude(contested_in=None)
    assert sorted(looked_at) == sorted(contested.values_list("pk", "contested_in"))
    assert all(each.was_ever_true and not each.is_canon for each in contested)
    for fact in Fact.objects.all():
        assert (fact.text == VETOED) == (fact.status == "hearsay")
        assert bool(fact.disputes_id) == Question.objects.filter(statement__fact=fact, settled=None).exists()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_random_play_leaves_the_record_sound(game, seed):
    luck = random.Random(seed)
    players = {name: game.player(name, "city", "chargen/quick bruiser") for name in NAMES}
    game.admin.does("tune timer.support = 0", "tune guard.idle = 0", "fact/add The bridge is shut.")
    game.admin.does("tune guard.newcomer = 0")
    for _ in range(600):
        name, chance = luck.choice(NAMES), luck.random()
        if chance < 0.05:
            game.wait(luck.choice(["5m", "30m", "30m", "1d"]))
        elif chance < 0.09:
            game.admin(fill(luck, luck.choice(STAFF_LINES)))
        elif name not in players:
            players[name] = game.login(name)
        elif chance < 0.11:
            players.pop(name).leave()
        else:
            players[name](fill(luck, luck.choice(LINES)))
        check_each_fact_has_one_state()
    game.admin.does(f"destroy/force {luck.choice(NAMES)}")
    for _ in range(12):
        game.wait("4d")
    assert not ConflictRow.objects.filter(is_open=True).exists()
    assert not Question.objects.filter(settled=None).exists()
    assert not Statement.objects.filter(fact=None).exists()
    assert not Fact.objects.exclude(contested_in=None).exists()
    check_each_fact_has_one_state()
    for row in SheetRow.objects.filter(ruleset="rocket"):
        assert not any(trait.get("use") for trait in json.loads(row.document)["traits"]), row.document
