from django.db import connection
from django.test.utils import CaptureQueriesContext
from evennia.objects.models import ObjectDB

from tests.server.patches.unpatched import run
from world.core import audit
from world.models import AuditEntry


def test_unpatched_evennia_listens_for_the_deletion_of_rows_that_are_not_its_own():
    program = """
import django
django.setup()
from django.db.models.signals import pre_delete
from world.models import AuditEntry
print(pre_delete.has_listeners(AuditEntry))
"""
    assert run(program) == "True"


def test_rows_are_deleted_without_being_read(game):
    for number in range(3):
        audit.record("admin", "test", str(number))
    with CaptureQueriesContext(connection) as queries:
        AuditEntry.objects.filter(action="test").delete()
    assert [each["sql"].split()[0] for each in queries] == ["BEGIN", "DELETE", "COMMIT"]


def test_evennia_still_forgets_a_deleted_object(game):
    game.admin.does("dig Attic")
    attic = ObjectDB.objects.get(db_key="Attic")
    key = attic.pk
    assert ObjectDB.get_cached_instance(key) is attic
    ObjectDB.objects.filter(pk=key).delete()
    assert ObjectDB.get_cached_instance(key) is None
