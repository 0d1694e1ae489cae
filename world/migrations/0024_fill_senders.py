"""Fill in who sent what was stored before caps went by sender."""

from typing import Any

from django.db import migrations
from django.db.models import BigIntegerField, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce


def fill(apps: Any, schema_editor: Any) -> None:
    profiles = apps.get_model("world", "Profile").objects
    account = Subquery(profiles.filter(pk=OuterRef("sender")).values("account"))
    apps.get_model("world", "Letter").objects.update(
        account=Coalesce(account, 0, output_field=BigIntegerField())
    )

    notes = apps.get_model("world", "RequestNote").objects
    notes.filter(Q(is_private=True) | ~Q(author_name=F("request__author_name"))).update(is_by_staff=True)

    # Who invited was not stored, and the host is the likeliest.
    for member in apps.get_model("world", "Member").objects.filter(state="invited").select_related("scene"):
        if host := profiles.filter(pk=member.scene.host).first():
            member.invited_by = host.account
            member.save(update_fields=["invited_by"])

    pages = apps.get_model("world", "PageCopy").objects
    copies = list(pages.only("owner", "sender", "recipients"))
    for copy in copies:
        others = {copy.sender, *copy.recipients} - {copy.owner} or {copy.owner}
        copy.conversation = f",{','.join(map(str, sorted(others)))},"
    pages.bulk_update(copies, ["conversation"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("world", "0023_caps_by_sender")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
