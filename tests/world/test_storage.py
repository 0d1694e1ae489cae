import pytest
from django.db import ConnectionHandler, transaction

from world.core import transactions

NORMAL, FULL = 1, 2


@pytest.fixture
def syncing(tmp_path, monkeypatch, django_db_blocker):
    """How a database of its own, outside any test's transaction, would sync a commit just now."""
    connections = ConnectionHandler(
        {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "db"}}
    )
    monkeypatch.setattr(transaction, "connections", connections)
    with django_db_blocker.unblock():
        yield lambda: connections["default"].cursor().execute("PRAGMA synchronous").fetchone()[0]
        connections.close_all()


def test_only_talk_skips_the_wait_for_the_disk(syncing):
    seen = []
    with transactions.unsynced_transaction():
        seen.append(syncing())
        transactions.on_commit(lambda: seen.append(syncing()))
    with transactions.saving(), transactions.unsynced_transaction():
        seen.append(syncing())
    with pytest.raises(KeyError), transactions.unsynced_transaction():
        raise KeyError
    assert [*seen, syncing()] == [NORMAL, FULL, FULL, FULL]
