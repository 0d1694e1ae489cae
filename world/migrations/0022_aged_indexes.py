from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("world", "0021_purge"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="conflictrow",
            index=models.Index(condition=models.Q(("is_open", True)), fields=["id"], name="conflict_open"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["board", "parent", "id"], name="posts_on_board"),
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("changes__isnull", False)), fields=["changes"], name="utterance_changing"
            ),
        ),
        migrations.AddIndex(model_name="fact", index=models.Index(fields=["account"], name="fact_account")),
        migrations.AddIndex(model_name="post", index=models.Index(fields=["account"], name="post_account")),
        migrations.AddIndex(
            model_name="conflictrow", index=models.Index(fields=["target_account"], name="conflict_target")
        ),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("author__isnull", False)), fields=["account"], name="utterance_account"
            ),
        ),
        migrations.RemoveIndex(model_name="utterance", name="utterance_in_scene"),
        migrations.AddIndex(
            model_name="utterance",
            index=models.Index(
                condition=models.Q(("scene__isnull", False)),
                fields=["scene", "id", "kind", "author"],
                name="utterance_in_scene",
            ),
        ),
    ]
