"""Indexes for the queries that read a whole table, and the form in which each subject is filed."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce, Lower


def file_subjects(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    names = apps.get_model("world", "SubjectName").objects
    own = names.filter(subject=OuterRef("pk"), text=OuterRef("name")).values("folded")[:1]
    apps.get_model("world", "Subject").objects.update(
        filed=Coalesce(Subquery(own), Lower("name"), output_field=models.TextField())
    )
    if editor.connection.vendor == "postgresql":  # it changes no table whose checks are pending
        editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0041_search_in_the_database"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="subject",
            name="subject_name",
        ),
        migrations.AddField(
            model_name="subject",
            name="filed",
            field=models.TextField(
                default="", help_text="Its name without case, accents or a leading article."
            ),
        ),
        migrations.AlterField(
            model_name="conflictrow",
            name="appeals",
            field=models.BigIntegerField(help_text="The fact that it denies.", null=True),
        ),
        migrations.AlterField(
            model_name="conflictrow",
            name="claim",
            field=models.BigIntegerField(help_text="The claim that it challenges.", null=True),
        ),
        migrations.AlterField(
            model_name="plotstep",
            name="character",
            field=models.BigIntegerField(db_index=True, null=True),
        ),
        migrations.AlterField(
            model_name="request",
            name="news_for_staff",
            field=models.BooleanField(default=True),
        ),
        migrations.AddIndex(
            model_name="conflictrow",
            index=models.Index(
                condition=models.Q(("claim__isnull", False)), fields=["claim"], name="conflict_over_claim"
            ),
        ),
        migrations.AddIndex(
            model_name="conflictrow",
            index=models.Index(
                condition=models.Q(("appeals__isnull", False)), fields=["appeals"], name="conflict_over_fact"
            ),
        ),
        migrations.AddIndex(
            model_name="member",
            index=models.Index(
                condition=models.Q(("state", "invited")), fields=["invited_by"], name="member_invited"
            ),
        ),
        migrations.AddIndex(
            model_name="request",
            index=models.Index(
                condition=models.Q(("news_for_staff", True)), fields=["id"], name="request_news"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(condition=models.Q(("is_open", True)), fields=["conflict"], name="seat_open"),
        ),
        migrations.AddIndex(
            model_name="subject",
            index=models.Index(fields=["merged_into", "filed", "id"], name="subject_filed"),
        ),
        migrations.RunPython(file_subjects),
    ]
