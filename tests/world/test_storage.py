from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import ConnectionHandler, connection, transaction

from world.core import transactions
from world.roleplay import transcript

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
    with transactions.transaction(), transactions.unsynced_transaction():
        seen.append(syncing())
    with pytest.raises(KeyError), transactions.unsynced_transaction():
        raise KeyError
    assert [*seen, syncing()] == [NORMAL, FULL, FULL, FULL]


def test_a_line_that_is_kept_waits_for_the_disk(game, ann, bob, monkeypatch):
    unsynced = []
    monkeypatch.setattr(
        transcript, "unsynced_transaction", lambda: unsynced.append(1) or transactions.transaction()
    )
    ann.does("pose waves.", "roll 2d6")
    assert len(unsynced) == 2
    ann.does("log/start The Square", "pose bows.", "roll 2d6", "log/stop")
    ann.does("scene/start The Storm", "pose shuts the door.", "say There.", "roll 2d6")
    assert len(unsynced) == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it is about SQLite")
def test_a_sync_reaches_past_the_drives_cache_on_macos(game):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_only_the_reactors_thread_writes():
    with ThreadPoolExecutor() as threads, pytest.raises(AssertionError, match="on_reactor"):
        threads.submit(transactions.transaction()(lambda: None)).result()
