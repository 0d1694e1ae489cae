"""Moves a game to the second look: ends its appeals, lets held narrations go ahead, and withholds vetoed words."""

import json
import re
from itertools import batched
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Q, Subquery

from world.migrations.frozen import searching, terms

_DAY = 86_400
_VETOED = "(Vetoed.)"
_FIRST_PERSON = re.compile(r"\b(?:I|me|my|myself|(?<!the )(?<!\ba )mine)\b", re.IGNORECASE)
_MENTION_STATES = {"stands": 0, "locked": 1, "disputed": 2, "changed": 3}
_REMOVED_STATE = 4


def _rows(apps: Apps, name: str) -> Any:
    return apps.get_model("world", name).objects


def _tuned(apps: Apps, name: str, default: int) -> int:
    return int(next(iter(_rows(apps, "Tuned").filter(name=name).values_list("value", flat=True)), default))


def note_rulesets(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    facts = _rows(apps, "Fact")
    facts.exclude(room_name="").update(ruleset="rocket")
    ruleset = _rows(apps, "ConflictRow").filter(pk=OuterRef("conflict")).values("ruleset")
    facts.exclude(conflict=None).update(ruleset=Subquery(ruleset))
    _rows(apps, "Statement").filter(fact=None).update(ruleset="rocket")


def end_appeals(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Cancel open appeals and late challenges, tell their players, and give those facts a second look from now."""
    facts, appeals, clock = _rows(apps, "Fact"), _rows(apps, "Appeal"), _rows(apps, "ClockRow").first()
    now, window = clock.seen - clock.downtime if clock else 0, _tuned(apps, "rocket.appeal", 3 * _DAY)
    shortest = _tuned(apps, "rocket.lock.minimum", _DAY)
    # A lock that no appeal could have shortened was past appeal. The extra second allows for rounding.
    has_short_lock = Q(locked_until=None) | Q(locked_until__lte=F("made") + shortest + 1)
    facts.exclude(conflict=None).filter(has_short_lock).update(open_until=None)
    waiting = appeals.filter(is_waiting=True)
    for fact in facts.filter(Q(contested_in__isnull=False) | Q(pk__in=waiting.values("fact"))):
        players = set(waiting.filter(fact=fact).values_list("character", flat=True))
        for row in _rows(apps, "ConflictRow").filter(pk=fact.contested_in or 0, is_open=True):
            players |= _cancel(apps, row, now)
        if fact.conflict_id is None:  # these were the late challenge's
            _rows(apps, "Statement").filter(fact=fact).update(parties=[])
        until = now + window if window and not fact.is_canon else None
        facts.filter(pk=fact.pk).update(contested_in=None, open_until=until)
        said = f"Appeals have given way to the second look, so the one over fact {fact.pk} is cancelled, at no cost."
        screen = [
            {"type": "line", "text": said, "style": "notice"},
            {"type": "hint", "command": f"fact {fact.pk}", "meaning": "See what can be done about it now."},
        ]
        for each in players:
            _rows(apps, "Notice").create(character=each, screen=json.dumps(screen))


def _cancel(apps: Apps, row: Any, now: float) -> set[int]:
    """Close a conflict and its scene, and return its players. The ticker gives back what was staked."""
    document = json.loads(row.document)
    document |= {"phase": "closed", "outcome": "cancelled", "unreleased": True, "offered": {}}
    document["journal"].append("The conflict is cancelled: appeals have given way to the second look.")
    row.document = json.dumps(document, ensure_ascii=False)
    row.is_open, row.outcome, row.waiting, row.due = False, "cancelled", [], 0
    row.save()
    seats = _rows(apps, "Seat").filter(conflict=row)
    seats.update(is_open=False)
    _rows(apps, "Statement").filter(version_in=row.pk).update(state="dropped")
    _rows(apps, "Naming").filter(statement__version_in=row.pk).delete()
    _rows(apps, "Question").filter(statement__version_in=row.pk).delete()
    paused = _rows(apps, "Utterance").filter(scene=row.scene or 0, claim="open", closes=None)
    paused.update(closes=F("left") + now)
    if not _rows(apps, "ConflictRow").filter(scene=row.scene, is_open=True).exists():
        _rows(apps, "SceneRow").filter(pk=row.scene or 0, host=None).update(is_ended=True)
    return set(seats.values_list("character", flat=True))


def release_what_was_held(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A questioned veto stands. The ticker writes each statement that only a question was holding back."""
    questions = _rows(apps, "Question")
    questions.filter(cited=None).delete()
    questions.filter(is_superseded=True).update(outcome="moot")
    _rows(apps, "Statement").filter(state="held").exclude(namings__veto="cast").update(due=0)


def withhold_vetoed_words(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    keys = apps.get_model("world", "FactKey")
    for fact in _rows(apps, "Fact").filter(status="hearsay", withheld=None):
        fact.withheld, fact.text, fact.words = fact.text, _VETOED, " " + " ".join(terms.split(_VETOED))
        fact.save()
        _rows(apps, "ConflictRow").filter(Q(pk=fact.conflict_id or 0) | Q(appeals=fact.pk)).update(
            is_vetoed=True
        )
        fact.superseded, fact.voided, fact.set_aside = (
            False,
            "",
            "hearsay",
        )  # as the frozen index reads a fact
        entry = searching.entry(fact)
        _rows(apps, "FactEntry").filter(fact=fact).update(rank=entry.rank, terms=entry.terms)
        keys.objects.filter(fact=fact).delete()
        keys.objects.bulk_create(keys(fact=fact, key=key, rank=entry.rank) for key in entry.keys)


def link_people(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Link each fact to both sides of its conflict, and to its author if it says I, me, my or mine."""
    mention = apps.get_model("world", "Mention")
    people = _rows(apps, "Subject").filter(kind="character", source__isnull=False)
    subjects = {each.source: each.merged_into_id or each.pk for each in people}
    facts = _rows(apps, "Fact").filter(is_secret=False).exclude(ruleset="").exclude(status="void")
    for batch in batched(facts.values_list("pk", flat=True), 500):
        links: list[Any] = []
        for fact in facts.filter(pk__in=batch).select_related("conflict"):
            document = json.loads(fact.conflict.document) if fact.conflict else {}
            about = {document[side]["id"] for side in ("acting", "resisting") if side in document}
            if _FIRST_PERSON.search(fact.text):
                about.add(fact.author)
            links += (
                mention(subject_id=subjects[each], fact=fact, state=_mention_state(fact))
                for each in about & subjects.keys()
            )
        mention.objects.bulk_create(links, ignore_conflicts=True)


def _mention_state(fact: Any) -> int:
    state = fact.status
    if state == "stands" and fact.disputes_id:
        state = "disputed"
    elif state == "stands" and (fact.is_canon or fact.due is not None):
        state = "locked"
    return _MENTION_STATES.get(state, _REMOVED_STATE)


class Migration(migrations.Migration):
    dependencies = [("world", "0033_second_look")]

    operations = [
        migrations.RunPython(each)
        for each in (note_rulesets, end_appeals, release_what_was_held, withhold_vetoed_words, link_people)
    ]
