from itertools import batched

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from world.migrations.frozen import searching, terms


def index_facts(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Index every fact that has no entry. The keys run to millions, so they are written without making models."""
    facts, entries = (apps.get_model("world", name) for name in ("Fact", "FactEntry"))
    for ids in batched(list(facts.objects.filter(entry=None).values_list("pk", flat=True)), 500):
        made = {fact: searching.entry(fact) for fact in facts.objects.filter(pk__in=ids)}
        entries.objects.bulk_create(
            entries(fact=fact, rank=entry.rank, terms=entry.terms) for fact, entry in made.items()
        )
        for fact in made:
            if (words := " " + " ".join(terms.split(fact.text))) != fact.words:
                facts.objects.filter(pk=fact.pk).update(words=words)
        rows = [(fact.pk, key, entry.rank) for fact, entry in made.items() for key in entry.keys]
        with editor.connection.cursor() as cursor:
            if editor.connection.vendor == "sqlite":
                cursor.executemany("INSERT INTO world_factkey (fact_id, key, rank) VALUES (%s, %s, %s)", rows)
            else:
                with cursor.copy("COPY world_factkey (fact_id, key, rank) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
    if editor.connection.vendor == "postgresql":  # or it would sort whole lists until its next vacuum
        editor.execute("ANALYZE world_factkey, world_factentry")


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0005_search"),
    ]

    operations = [migrations.RunPython(index_facts)]
