"""Finishes what staff began under earlier releases, whose voids and purges left some of the words in view."""

import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

from world.migrations.frozen import searching, terms
from world.migrations.frozen.text import squeeze

_REMOVED = "(Removed by staff.)"


def _without(text: str, words: str) -> str:
    """A text without some words, where it is those words or ends by quoting them."""
    for form in (words, squeeze(words)):
        if text == form or text.endswith(f": {form}"):
            return text.removesuffix(form) + _REMOVED
    return text


def _redacted(document: Any, words: str) -> Any:
    if isinstance(document, dict):
        return {name: _redacted(each, words) for name, each in document.items()}
    if isinstance(document, list):
        return [_redacted(each, words) for each in document]
    return _without(document, words) if isinstance(document, str) else document


def withhold_voids(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """0.1.0 left a void fact's text in the ledger, in its conflict and in logs."""
    facts, conflicts, lines, entries, keys = (
        apps.get_model("world", name) for name in ("Fact", "ConflictRow", "Utterance", "FactEntry", "FactKey")
    )
    for fact in facts.objects.filter(withheld=None).exclude(voided=""):
        words = fact.text
        for row in conflicts.objects.filter(pk=fact.conflict_id):
            document = json.loads(row.document)
            for name in document.keys() & {"versions", "verdict", "journal", "aftermath"}:
                document[name] = _redacted(document[name], words)
            conflicts.objects.filter(pk=row.pk).update(document=json.dumps(document, ensure_ascii=False))
        copies = Q(source__in=(f"conflict:{fact.conflict_id}", f"fact:{fact.pk}")) | Q(
            author=fact.author, text=words
        )
        for line in lines.objects.filter(copies):
            kept = "\n".join(_without(each, words) for each in _without(line.text, words).split("\n"))
            lines.objects.filter(pk=line.pk).update(text=kept, original="", words_from=None)
        fact.withheld, fact.text, fact.answers = words, _REMOVED, ""
        fact.words = " " + " ".join(terms.split(_REMOVED))
        fact.save()
        entry = searching.entry(fact)
        entries.objects.filter(fact=fact).update(rank=entry.rank, terms=entry.terms)
        keys.objects.filter(fact=fact).delete()
        keys.objects.bulk_create(keys(fact=fact, key=key, rank=entry.rank) for key in entry.keys)


def clear_copies_of_voids(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """0.2.0 left a void fact's words in waiting notices, in reminders and in the lines that told of corrections."""
    facts, lines, notices = (
        apps.get_model("world", name).objects for name in ("Fact", "Utterance", "Notice")
    )
    for key in facts.exclude(voided="").values_list("pk", flat=True):
        notices.filter(source=f"fact:{key}").exclude(screen__contains="void").delete()
        lines.filter(source=f"fact:{key}", kind="note").update(text=_REMOVED)
    removed = lines.filter(text=_REMOVED).values("pk")
    lines.filter(kind="fix", corrects__in=removed).exclude(text="").update(text=_REMOVED)


def purge_again(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Have the ticker go through the texts of each purged account that is still banned."""
    purges, bans, audit = (apps.get_model("world", name).objects for name in ("Purge", "Ban", "AuditEntry"))
    purges.update(cleared_to=0)
    for entry in audit.filter(action="purge").order_by("id"):
        was_lifted = audit.filter(action="unban", subject=entry.subject, pk__gt=entry.pk).exists()
        if not was_lifted and (ban := bans.filter(name=entry.subject).first()):
            purges.get_or_create(
                {"staff": 0, "staff_name": entry.who, "reason": entry.detail}, account=ban.account
            )
    facts = apps.get_model("world", "Fact").objects
    for purge in purges.all():  # the reason was shown on each voided fact's public page
        facts.filter(account=purge.account, voided=purge.reason).update(
            voided="Staff have removed its author's words."
        )


class Migration(migrations.Migration):
    dependencies = [("world", "0029_find_owners")]

    operations = [
        migrations.RunPython(withhold_voids),
        migrations.RunPython(clear_copies_of_voids),
        migrations.RunPython(purge_again),
    ]
