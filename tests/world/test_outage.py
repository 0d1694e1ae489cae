"""While the database refuses every write."""

import sqlite3
from contextlib import contextmanager

from django.db import OperationalError, connection

from tests.stage import PASSWORD
from world.characters import lookup
from world.core import storage
from world.models import BrowserLogin, ConflictRow, Letter
from world.pages import pages
from world.presence import logins
from world.roleplay import membership, scenes, transcript
from world.stage import rooms


@contextmanager
def locked():
    def refuse(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            cause = sqlite3.OperationalError()
            cause.sqlite_errorname = "SQLITE_BUSY"
            raise OperationalError("database is locked") from cause
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse):
        yield


def test_deadlines_wait_for_the_database_and_the_log_says_so_once(game, ann, bob, caplog):
    ann.does("attack Bob/physical")
    before = ConflictRow.objects.values().get()
    with locked():
        assert "could not save" in ann.cannot("say Hello.")
        for _ in range(3):
            game.wait("1 day")
        assert "locked" in storage.why_not_saving()
    game.tick()
    assert not storage.why_not_saving() and ConflictRow.objects.values().get() == before
    assert caplog.text.count("cannot save") == 1
    game.wait("1 day")
    assert ConflictRow.objects.values().get() != before


def test_only_staff_get_in_and_their_logins_are_saved_afterwards(game, ann):
    with locked():
        assert "could not save" in game.connect().cannot(f"connect Ann {PASSWORD}")
        game.tick()
        admin = game.login("admin")
        assert "another program has locked the database" in admin.greeting
        key = logins.begin(admin.session.uid)
        assert logins.is_good(key, admin.session.uid)
    game.wait("1m")
    assert "can save again" in admin.read() and BrowserLogin.objects.get().key == key
    stored = type(rooms.lookup(admin.id)).objects.filter(pk=admin.id)
    assert stored.values_list("db_location", "db_account").get() == (rooms.lobby(), admin.session.uid)
    admin.leave()
    assert stored.values_list("db_location", "db_account").get() == (None, None)


def test_what_only_needs_a_read_mark_can_be_read_and_stays_unread(game, ann, bob):
    bob.does("mail Ann = Plans/At dawn.", "bbpost general = Lost/One hat.")
    game.admin.does("bbpost announcements = Rules/Be kind.")
    ann.does("request Help = I am stuck.")
    with locked():
        for line, text in {
            "mail 1": "At dawn.",
            "mail/next": "At dawn.",
            "bb general/1": "One hat.",
            "news": "Rules",
            "request/read 1": "I am stuck.",
        }.items():
            assert text in ann.does(line)
        assert "could not save" in ann.cannot("bb/catchup")
    assert not Letter.objects.get().is_read


def test_a_scene_and_waiting_pages_can_be_read(game, ann, bob):
    ann.does("scene/start The Storm", "scene/invite Bob")
    bob.does("scene/join 1")
    bob.leave()
    ann.does("pose shuts the door.", "page Bob = Come back.")
    scene, who = scenes.started(1), lookup.find("Bob")
    with locked():
        assert "Come back." in pages.take_waiting(who)[0][0].text
        assert "shuts the door" in transcript.take_unread(scene, membership.of(scene, who.id))[-1].text
    assert membership.of(scene, who.id).unread == 1
