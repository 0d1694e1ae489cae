"""Works out who wrote each stored text, and which text each of the game's own lines and notices repeats."""

import json
import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery

_DESCRIBED = re.compile(r"(.+?) sets the (title|summary|content warning): ")
_NUMBERED = re.compile(r"\b(fact|conflict) (\d+)", re.IGNORECASE)
_CONFLICTS_AT_ONCE = 10


def find_owners(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    facts, statements, conflicts, logs, players = (
        apps.get_model("world", name).objects
        for name in ("Fact", "Statement", "ConflictRow", "SceneLog", "LogPlayer")
    )
    won_in = conflicts.filter(pk=OuterRef("conflict"))
    facts.exclude(answers="").update(answers_account=Subquery(won_in.values("target_account")))
    for statement in statements.exclude(answers=""):
        if row := conflicts.filter(pk=statement.won_in).first():
            statement.answers_account = row.target_account
            statement.answers_author = json.loads(row.document)["resisting"]["id"]
            statement.save()
    logs.update(account=Subquery(players.filter(log=OuterRef("pk")).order_by("id").values("account")[:1]))


def find_scene_writers(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A scene's first member gave it its title, and a note tells of each later change."""
    for scene in apps.get_model("world", "SceneRow").objects.iterator():
        members = list(scene.members.order_by("id"))
        accounts = {each.name: each.account for each in members}
        scene.writers = {"title": members[0].account} if members else {}
        for note in scene.lines.filter(kind="note").order_by("id"):
            if (found := _DESCRIBED.match(note.text)) and found[1] in accounts:
                scene.writers[found[2].removeprefix("content ")] = accounts[found[1]]
                note.source = f"scene:{scene.pk}:{accounts[found[1]]}"
                note.save(update_fields=["source"])
        scene.save(update_fields=["writers"])


def _conflict_told_by(line: Any, conflicts: Any) -> str | None:
    """Of the latest conflicts in a line's place, the one that has most of its sentences."""
    here = (
        conflicts.filter(scene=line.scene_id)
        if line.scene_id
        else conflicts.filter(scene=None, room=line.room)
    )
    latest = here.filter(opened__lte=line.said, sparring=False).order_by("-id")[:_CONFLICTS_AT_ONCE]

    def shared(row: Any) -> int:
        document = json.loads(row.document)
        return sum(
            each in line.text for each in (*document.get("journal", ()), *document.get("aftermath", ()))
        )

    best = max(latest, key=shared, default=None)
    return f"conflict:{best.pk}" if best else None


def _numbered(text: str) -> str | None:
    found = _NUMBERED.search(text)
    return f"{found[1].lower()}:{found[2]}" if found else None


def find_sources(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    lines, conflicts, notices, npcs, profiles = (
        apps.get_model("world", name).objects
        for name in ("Utterance", "ConflictRow", "Notice", "Npc", "Profile")
    )
    for line in lines.filter(kind__in=("conflict", "summary", "news", "note", "fix"), source=None).iterator():
        if line.kind == "fix":
            source: str | None = f"line:{line.corrects}"
        elif line.kind in ("news", "note"):
            source = _numbered(line.text)
        else:
            source = _conflict_told_by(line, conflicts)
        lines.filter(pk=line.pk).update(source=source)
    accounts = dict(profiles.values_list("pk", "account"))
    owners = {name: accounts.get(owner) for name, owner in npcs.values_list("name", "owner")}
    for key, name in lines.exclude(npc="").values_list("pk", "npc").iterator():
        if owners.get(name):
            lines.filter(pk=key).update(source=f"account:{owners[name]}")
    for notice in notices.iterator():
        notices.filter(pk=notice.pk).update(source=_numbered(notice.screen) or "")


class Migration(migrations.Migration):
    dependencies = [("world", "0028_withdraw_private_play")]

    operations = [
        migrations.RunPython(find_owners),
        migrations.RunPython(find_scene_writers),
        migrations.RunPython(find_sources),
    ]
