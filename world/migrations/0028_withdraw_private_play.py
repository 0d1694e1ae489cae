"""Takes what was made in private scenes off the public pages. Facts stay public, with their conflicts."""

import json

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef, Q


def mark_conflicts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    conflicts, facts, scenes, lines, appearances = (
        apps.get_model("world", name)
        for name in ("ConflictRow", "Fact", "SceneRow", "Utterance", "Appearance")
    )
    private = set(scenes.objects.filter(is_private=True, is_published=False).values_list("pk", flat=True))
    with_facts = set(facts.objects.exclude(conflict=None).values_list("conflict", flat=True))
    for row in conflicts.objects.iterator():
        document = json.loads(row.document)
        was_rolled = bool(row.winner) and row.outcome != "conceded" and bool(document.get("rolls"))
        earlier = lines.objects.filter(scene=row.scene, said__lt=row.opened).order_by("-id")
        conflicts.objects.filter(pk=row.pk).update(
            has_result=was_rolled or row.pk in with_facts,
            is_private=row.scene in private and row.pk not in with_facts,
            appeals=document.get("appeals"),
            after_line=(earlier.values_list("pk", flat=True).first() or 0) if row.scene else 0,
        )
    appearances.objects.filter(conflict__is_private=True).delete()


def mark_statements(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """A private scene's narration that is not a fact yet will be a secret, unless a public question has shown it."""
    scenes = apps.get_model("world", "SceneRow").objects.filter(is_private=True, is_published=False)
    statements = apps.get_model("world", "Statement").objects
    shown = statements.filter(Q(fact__isnull=False) | Q(questions__isnull=False), claim__isnull=False)
    statements.filter(scene__in=scenes.values("pk"), fact=None).exclude(
        claim__in=shown.values("claim")
    ).update(is_secret=True)


def hide_subjects(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Hide each NPC and room that has not been used in public. A room on the map is shown regardless."""
    npcs, subjects, lines, mentions, appearances = (
        apps.get_model("world", name) for name in ("Npc", "Subject", "Utterance", "Mention", "Appearance")
    )
    in_the_record = Exists(mentions.objects.filter(subject=OuterRef("pk"))) | Exists(
        appearances.objects.filter(subject=OuterRef("pk"))
    )
    public_lines = lines.objects.filter(
        Q(scene=None) | Q(scene__is_private=False) | Q(scene__is_published=True)
    )
    recorded = subjects.objects.filter(in_the_record | Q(merged_into__isnull=False), kind="npc")
    npcs.objects.filter(
        Q(name__in=public_lines.exclude(npc="").values("npc")) | Q(pk__in=recorded.values("source"))
    ).update(is_public=True)
    subjects.objects.filter(kind="npc", source__in=npcs.objects.filter(is_public=False).values("pk")).update(
        is_hidden=True
    )
    subjects.objects.filter(~in_the_record, kind="room", source__isnull=False).update(is_hidden=True)


class Migration(migrations.Migration):
    dependencies = [("world", "0027_secrets_and_texts")]

    operations = [
        migrations.RunPython(mark_conflicts),
        migrations.RunPython(mark_statements),
        migrations.RunPython(hide_subjects),
    ]
