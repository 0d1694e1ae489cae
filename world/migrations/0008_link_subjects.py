"""Gives an existing game its subjects, and links its facts and closed conflicts to them."""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import batched
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

from world.migrations.frozen import subjects

STANDS, LOCKED, DISPUTED, CHANGED, REMOVED = range(5)
BATCH = 2000


def make_subjects(apps: Apps, editor: Any) -> None:
    """One for each room, character and NPC. That of a deleted character is dropped later if nothing names it."""
    model = {
        name: apps.get_model("world", name).objects
        for name in ("Subject", "SubjectName", "Profile", "Npc", "DeletedName", "Fact")
    }

    def make(kind: str, source: int | None, account: int | None, name: str, *former: str) -> None:
        subject = model["Subject"].create(kind=kind, source=source, account=account, name=name[:80])
        for text in dict.fromkeys((name, *former)):
            model["SubjectName"].create(
                subject=subject, text=text[:80], is_personal=kind != "room", **subjects.forms(text[:80])
            )

    for room, name in rooms(editor.connection):
        make("room", room, None, name)
    accounts = {}
    for each in model["Profile"].prefetch_related("names").order_by("pk"):
        accounts[each.pk] = each.account
        make("character", each.pk, each.account, each.name, *(name.text for name in each.names.all()))
    for each in model["Npc"].order_by("pk"):
        make("npc", each.pk, accounts.get(each.owner), each.name)
    for each in model["DeletedName"].order_by("pk"):
        if not model["SubjectName"].filter(folded=subjects.forms(each.text)["folded"]).exists():
            make("character", None, each.account, each.text)


def rooms(connection: Any) -> list[tuple[int, str]]:
    """Read with SQL, since these migrations also run where Evennia is not installed as an app."""
    if "objects_objectdb" not in connection.introspection.table_names():
        return []
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT id, db_key FROM objects_objectdb WHERE db_location_id IS NULL AND db_destination_id IS NULL "
            "AND LOWER(db_typeclass_path) LIKE %s ORDER BY id",
            ["%room%"],
        )
        return list(cursor.fetchall())


def link_the_record(apps: Apps, _: object) -> None:
    model = {
        name: apps.get_model("world", name)
        for name in ("Subject", "SubjectName", "Fact", "Mention", "ConflictRow", "Appearance")
    }
    names = defaultdict(list)
    for name in model["SubjectName"].objects.all():
        names[name.head].append(name)
    everything = list(model["Subject"].objects.all())
    of = {(each.kind, each.source): each.pk for each in everything}
    rooms_called = defaultdict(list)
    for each in everything:
        if each.kind == "room":
            rooms_called[each.name].append(each.source)
    facts = model["Fact"].objects
    for name, (room, *namesakes) in rooms_called.items():
        if not namesakes:
            facts.filter(room=None, room_name=name).update(room=room)

    def about(text: str, room: int | None, *characters: int) -> set[int]:
        keys = [("room", room), *(("character", each) for each in characters)]
        named = {each.subject_id for each in subjects.Reading(text).uses(names)}
        return named | {of[each] for each in keys if each[1] and each in of}

    def mentions() -> Iterator[Any]:
        for fact in facts.iterator(BATCH):
            for subject in about(f"{fact.text}\n{fact.answers}", fact.room):
                yield model["Mention"](subject_id=subject, fact_id=fact.pk, state=state(fact))

    # When a conflict closed was not kept, so it follows the last fact that came of an earlier conflict.
    won = list(facts.exclude(conflict=None).order_by("conflict").values_list("conflict", "pk"))

    def appearances() -> Iterator[Any]:
        rows = model["ConflictRow"].objects.filter(is_open=False, sparring=False)
        for row in (
            rows.exclude(kind="narrative").exclude(winner="").exclude(outcome="cancelled").iterator(BATCH)
        ):
            conflict = json.loads(row.document)
            people = [conflict["acting"], conflict["resisting"], *conflict["helpers"], *conflict["freed"]]
            stakes = [
                *conflict.get("versions", {}).values(),
                conflict.get("issue", ""),
                conflict.get("goal", ""),
            ]
            after = won[place - 1][1] if (place := bisect_left(won, (row.pk, 0))) else 0
            for subject in about(
                "\n".join(stakes), row.room, *(each["id"] for each in people if each["account"])
            ):
                yield model["Appearance"](subject_id=subject, conflict_id=row.pk, after=after)

    for name, rows in (("Mention", mentions()), ("Appearance", appearances())):
        for batch in batched(rows, BATCH):
            model[name].objects.bulk_create(batch)
    model["Subject"].objects.filter(
        ~models.Exists(model["Mention"].objects.filter(subject=models.OuterRef("pk"))),
        ~models.Exists(model["Appearance"].objects.filter(subject=models.OuterRef("pk"))),
        source=None,
    ).delete()


def state(fact: Any) -> int:
    if fact.voided or fact.set_aside:
        return REMOVED
    if fact.superseded:
        return CHANGED
    if fact.disputes_id:
        return DISPUTED
    return LOCKED if fact.is_canon or fact.due is not None else STANDS


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0007_subjects"),
    ]

    operations = [
        migrations.RunPython(make_subjects),
        migrations.RunPython(link_the_record),
    ]
